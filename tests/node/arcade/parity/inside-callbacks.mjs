// What games read and change from inside a callback, or between two steps.
import { sides } from '../support/describe.mjs';
import { same } from '../support/compare.mjs';

const falling = { arcade: { gravity: { y: 600 } } };

same(
  'a collider can be renamed, retargeted and turned into an overlap',
  ({ physics, world, box, wall, note, spy, run }) => {
    const mover = box(11, 4, 24).setVelocityX(250).setBounce(1);
    const collider = physics.add.collider(mover, wall(64, 0)).setName('walls');
    run(12);
    note(
      'found',
      world.colliders.getActive().map(({ name }) => name),
    );
    collider.object2 = wall(-60, 0);
    collider.collideCallback = spy('later');
    run(20);
    collider.object2 = wall(64, 0);
    collider.overlapOnly = true;
    run(25);
  },
);

same(
  'a removed collider can be added again, and all can be destroyed',
  ({ physics, world, box, wall, run }) => {
    const mover = box(12, 4, 24).setVelocityX(250).setBounce(1);
    const collider = physics.add.collider(mover, [wall(64, 0, 8, 32), wall(160, 0, 8, 32)]);
    run(1);
    world.removeCollider(collider);
    run(22);
    world.colliders.add(collider);
    run(25);
    world.colliders.destroy();
    run(30);
  },
);

same(
  'a callback may switch off a collider that comes later in the step',
  ({ physics, box, wall, note, run }) => {
    const movers = [4, 104].map((y) => box(11, y, 24).setVelocityX(130));
    physics.add.collider(movers[0], wall(64, 0), () => (later.active = false));
    const later = physics.add.overlap(movers[1], wall(64, 100), () => note('later'));
    run(20);
  },
);

same('a callback may respawn the player', falling, ({ physics, box, wall, spy, writesSprites, run }) => {
  writesSprites();
  const lava = wall(0, 200, 800, 32);
  const ways = [
    (player) => player.setPosition(player.x, 100),
    (player) => player.body.reset(player.x, 100),
    (player) => player.enableBody(true, player.x, 100, true, true),
    (player) => player.body.position.set(player.body.x, 100),
  ];
  ways.forEach((respawn, i) => {
    physics.add.collider(box(200 * i, 130), lava, spy(`collide ${i}`, respawn));
    physics.add.overlap(box(200 * i + 100, 130), lava, spy(`overlap ${i}`, respawn));
  });
  run(60);
});

same('a callback may pause the world, as at game over', falling, ({ physics, box, wall, spy, run }) => {
  const players = [box(0, 130), box(100, 130)];
  physics.add.collider(
    players,
    wall(0, 200, 800, 32),
    spy('land', () => physics.pause()),
  );
  run(30);
  physics.resume();
  run(3);
});

same(
  'a callback may restart the scene',
  falling,
  ({ scene, physics, box, wall, ignore, spy, onCreate, run }) => {
    onCreate(() => {
      ignore();
      const group = physics.add.group([box(0, 150), box(50, 150)]);
      physics.add.collider(
        group,
        wall(0, 200, 800, 32),
        spy('die', () => scene.scene.restart()),
      );
    });
    scene.scene.restart();
    run(50);
  },
);

same('a callback may ask about other pairs', ({ physics, box, wall, note, run }) => {
  const [bomb, near, far] = [box(11, 4, 24).setVelocityX(130), box(30, 20), box(300, 20)];
  physics.add.collider(bomb, wall(64, 0), () => {
    note('overlaps', [physics.overlap(bomb, near), physics.overlap(bomb, far)]);
    note('in range', physics.overlapCirc(bomb.x, bomb.y, 60).length);
  });
  run(16);
});

same('a callback may clear the group it is called for', ({ physics, box, wall, note, run }) => {
  const wave = physics.add.group([box(11, 4, 24), box(0, 44, 24)]).setVelocityX(130);
  physics.add.collider(wave, wall(64, 0, 32, 100), () => wave.clear(true, true));
  run(24, () => note('left', wave.getLength()));
});

same('what a callback spawns starts to move in the next step', falling, ({ physics, box, wall, run }) => {
  const rocks = physics.add.group([box(100, 150)]);
  physics.add.collider(rocks, wall(0, 200, 800, 32), (_, rock) => {
    if (rock.width < 32) return;
    for (const speed of [-90, 90]) {
      const shard = box(rock.x, 170, 12);
      rocks.add(shard);
      shard.setVelocity(speed, -110);
    }
    rock.destroy();
  });
  run(60);
});

same(
  'a stomp and a side hit are told apart by touching',
  falling,
  ({ physics, box, wall, note, ignore, run }) => {
    const floor = wall(0, 200, 800, 32);
    for (const [i, verb] of ['collider', 'overlap'].entries()) {
      const players = [box(400 * i, 100), box(400 * i + 150, 168).setVelocityX(130)];
      const enemies = [box(400 * i + 5, 168).setVelocityX(-20), box(400 * i + 230, 168).setVelocityX(-20)];
      physics.add.collider([...players, ...enemies], floor);
      physics.add[verb](players, enemies, (player, enemy) => {
        note(verb, [player, sides(player.body.touching), sides(enemy.body.touching)]);
        enemy.destroy();
      });
    }
    ignore();
    run(40);
  },
);

same(
  'a zone is entered and left by touching, wasTouching and embedded',
  ({ scene, physics, box, note, run }) => {
    const zone = physics.add.existing(scene.add.zone(100, 16, 40, 40));
    zone.body.moves = false;
    const player = box(11, 4, 24);
    physics.add.overlap(player, zone);
    for (const speed of [250, 0, 250]) {
      player.setVelocityX(speed);
      run(16, () =>
        note('zone', [sides(zone.body.touching), sides(zone.body.wasTouching), zone.body.embedded]),
      );
    }
  },
);

same(
  'callbacks can read the overlap and the motion of the step',
  { tolerance: 1e-6 },
  ({ physics, box, wall, platform, tiles, note, run }) => {
    const solids = [tiles(['..#']), wall(64, 100), platform(64, 200), box(64, 300)];
    solids.forEach((solid, i) => {
      const mover = box(11, 100 * i + 4, 24)
        .setVelocity(130, 5)
        .setBounce(1);
      physics.add.collider(mover, solid, ({ body }) => {
        const { overlapX, overlapY, prev, speed, center, newVelocity, embedded } = body;
        note(`hit ${i}`, {
          overlapX,
          overlapY,
          prev,
          speed,
          center,
          newVelocity,
          embedded,
          deltaX: body.deltaX(),
        });
      });
    });
    run(18);
  },
);

same(
  'flags hold through frames without a step, and add up over two',
  falling,
  ({ physics, box, wall, tiles, run }) => {
    const players = [box(10, 150), box(400, 150)].map((player) => player.setBounceY(0));
    physics.add.collider(players, [wall(0, 200, 300, 32), tiles(['###'], { x: 380, y: 200 })]);
    run(60, undefined, 144);
    players.forEach((player) => player.setVelocityY(-130));
    run(20, undefined, 25);
  },
);

same(
  'a brick that its process callback breaks still returns the ball',
  ({ physics, box, wall, tiles, run }) => {
    const balls = [4, 104, 204].map((y) => box(12, y, 24).setVelocityX(130).setBounce(1));
    const layer = tiles(['..#']);
    physics.add.collider(balls[0], layer, null, (_, { x, y }) => layer.removeTileAt(x, y));
    physics.add.collider(balls[1], wall(64, 100), null, (_, brick) => brick.disableBody(true, true));
    physics.add.collider(balls[2], wall(64, 200), null, (_, brick) => brick.destroy());
    run(20);
  },
);

same('flags that a game sets outlast a later overlap', ({ physics, box, wall, tiles, spy, run }) => {
  const climber = box(10, 10, 8);
  const standOnLadder = ({ body }) => (body.blocked.down = body.touching.down = true);
  physics.add.overlap(climber, tiles(['x']), spy('ladder', standOnLadder));
  physics.add.overlap(climber, wall(0, 0, 64));
  run(3);
});

same('what a last `worldbounds` listener moves is met in that step', ({ physics, world, box, spy, run }) => {
  const [player, coin, ball] = [box(100, 100), box(140, 100), box(785, 300, 10)];
  physics.add.overlap(player, coin, spy('coin'));
  ball.setCollideWorldBounds(true).setVelocityX(120).body.onWorldBounds = true;
  world.once('worldbounds', () => (player.body.x += 20));
  run(5);
});

same('callbacks that a collider is given just before its turn are called', ({ physics, box, spy, run }) => {
  const [player, lever] = [box(10, 10), box(10, 10)];
  physics.add.overlap(player, lever, () => {
    trap.processCallback = spy('disarmed', () => false);
    door.collideCallback = spy('door');
  });
  const trap = physics.add.overlap(player, box(20, 10), () => player.setVelocityY(-100));
  const door = physics.add.overlap(player, box(30, 10));
  run(2);
});

const COLLIDER_CHANGES = {
  'first object': ({ collider, spare }) => (collider.object1 = spare),
  'second object': ({ collider, ledge }) => (collider.object2 = ledge),
  overlapOnly: ({ collider }) => (collider.overlapOnly = true),
  "group's category": ({ floors }) => floors.setCollisionCategory(0),
};

for (const [name, change] of Object.entries(COLLIDER_CHANGES)) {
  same(
    `a collider's ${name} counts if it is changed just before its turn`,
    ({ physics, box, wall, note, run }) => {
      const [player, spare] = [100, 130].map((x) => box(x, 100, 20).setVelocityY(180));
      const [floors, ledge] = [physics.add.staticGroup([wall(90, 122, 90, 30)]), wall(90, 121, 30, 20)];
      physics.add.overlap(box(300, 0), box(300, 0), () => change({ collider, spare, ledge, floors }));
      const collider = physics.add.collider(player, floors, (...met) => note('met', met));
      run(2);
    },
  );
}
