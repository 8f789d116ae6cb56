// collide() and overlap() called by the game, and games that step the world themselves.
import { same } from '../support/compare.mjs';

const gravity = { y: 600 };
const falling = { arcade: { gravity } };

for (const hertz of [60, 30, 144]) {
  same(
    `a platformer collided in update() at ${hertz} Hz`,
    falling,
    ({ physics, box, tiles, wall, note, onUpdate, run }) => {
      const players = [box(40, 100, 20), box(240, 100, 20)];
      const layer = tiles(['#...#', '#...#', '#...#', '#...#', '#####']);
      const walls = physics.add.staticGroup([wall(200, 128, 160, 32), wall(328, 0, 32, 128)]);
      onUpdate(() => {
        note('answers', [physics.collide(players[0], layer), physics.collide(players[1], walls)]);
        for (const player of players) player.setVelocityX(130);
      });
      run(hertz, undefined, hertz);
      players.forEach((player) => player.setVelocityY(-190));
      run(hertz, undefined, hertz);
    },
  );
}

same('collide() by hand beside a registered floor', falling, ({ physics, box, wall, spy, onUpdate, run }) => {
  const [player, door] = [box(11, 160, 24), wall(100, 100, 16, 100)];
  physics.add.collider(player, wall(0, 200, 400, 32), spy('floor'));
  let locked = true;
  onUpdate(() => {
    if (locked) physics.collide(player, door, spy('door'));
    player.setVelocityX(130);
  });
  run(40);
  locked = false;
  run(20);
});

same('a velocity set before collide() is what rebounds', falling, ({ physics, box, wall, onUpdate, run }) => {
  const [player, floor] = [box(11, 160, 24), wall(0, 200, 400, 32)];
  const post = wall(100, 100, 16, 100);
  onUpdate(() => {
    player.setVelocityX(130);
    physics.collide(player, [floor, post]);
  });
  run(45);
});

same('collide() twice reports once', ({ physics, box, wall, note, onUpdate, run }) => {
  const [mover, post] = [box(11, 4, 24).setVelocityX(130), wall(64, 0)];
  onUpdate(() => note('answers', [physics.collide(mover, post), physics.collide(mover, post)]));
  run(16);
});

same(
  'collide() for a pair that a collider has resolved says no',
  falling,
  ({ physics, box, wall, note, onUpdate, run }) => {
    const [player, floor] = [box(11, 160, 24), wall(0, 200, 400, 32)];
    physics.add.collider(player, floor);
    onUpdate(() => note('answers', [physics.collide(player, floor), physics.overlap(player, floor)]));
    run(20);
  },
);

same(
  'collide() works from a worldstep listener and from another callback',
  falling,
  ({ physics, world, box, wall, spy, run }) => {
    const [first, second, floor] = [box(0, 160, 24), box(100, 160, 24), wall(0, 200, 400, 32)];
    world.on('worldstep', () => physics.collide(first, floor, spy('in worldstep')));
    physics.add.overlap(second, floor, () => physics.collide(second, floor, spy('in a callback')));
    run(12, undefined, 30);
  },
);

same(
  'overlap() answers before the first step, and after a move by reset',
  ({ physics, box, wall, tiles, note, run }) => {
    const [probe, walls, layer] = [box(0, 0), physics.add.staticGroup([wall(100, 100)]), tiles(['.......#'])];
    const isWall = (_, tile) => tile.collides;
    const ask = () =>
      note('free', [physics.overlap(probe, walls), physics.overlap(probe, layer, null, isWall)]);
    for (const [x, y] of [
      [16, 16],
      [110, 110],
      [230, 16],
      [84, 116],
    ]) {
      probe.body.reset(x, y);
      ask();
    }
    run(1);
    ask();
  },
);

same(
  'overlap() sees a body where it was last stepped, not where its sprite was put',
  ({ physics, box, note, run }) => {
    const [probe, coin] = [box(0, 0), box(100, 100)];
    run(1);
    probe.setPosition(110, 110);
    note('before', physics.overlap(probe, coin));
    probe.body.updateFromGameObject();
    note('after', physics.overlap(probe, coin));
  },
);

same('overlap() by hand collects from groups', ({ physics, box, spy, onUpdate, run }) => {
  const player = box(0, 0).setVelocityX(250);
  const coins = physics.add.group([60, 100, 140].map((x) => box(x, 8, 12)));
  onUpdate(() =>
    physics.overlap(
      player,
      coins,
      spy('coin', (_, coin) => coin.destroy()),
    ),
  );
  run(35);
});

same('collide() and overlap() work while the world is paused', ({ physics, box, wall, note, run }) => {
  const [mover, post] = [box(11, 4, 24).setVelocityX(130), wall(64, 0)];
  run(14);
  physics.pause();
  run(2);
  note('answers', [physics.overlap(mover, post), physics.collide(mover, post), mover.body.x]);
});

same('Collider.update() runs one collider by hand', falling, ({ physics, box, wall, spy, onUpdate, run }) => {
  const collider = physics.add.collider(box(0, 160, 24), wall(0, 200, 400, 32), spy('land'));
  collider.active = false;
  onUpdate(() => collider.update());
  run(20);
});

const STEPPERS = {
  update: (world) => world.update(0, 17),
  'update and then step'(world) {
    world.update(0, 17);
    world.step(1 / 50);
  },
  singleStep: (world) => world.singleStep(),
  'update and postUpdate in a loop': (world) => {
    for (let i = 0; i < 3; i++) {
      world.update(0, 17);
      world.postUpdate();
    }
  },
};

for (const [name, advance] of Object.entries(STEPPERS)) {
  same(
    `a world driven by ${name}`,
    { arcade: { gravity, customUpdate: true } },
    ({ physics, world, box, wall, spy, onUpdate, run }) => {
      physics.add.collider(box(0, 150, 24).setVelocityX(70), wall(0, 200, 400, 32), spy('land'));
      onUpdate(() => advance(world));
      run(30);
    },
  );
}

same(
  'disableUpdate, enableUpdate, setFPS and a pause from the start',
  { arcade: { gravity, isPaused: true } },
  ({ physics, world, box, run }) => {
    box(0, 0).setVelocityX(70);
    const actions = [
      () => physics.resume(),
      () => physics.disableUpdate(),
      () => physics.enableUpdate(),
      () => world.setFPS(200),
      () => (world.fixedStep = false),
      () => (world.isPaused = true),
      () => {},
    ];
    for (const act of actions) {
      run(5, undefined, 50);
      act();
    }
  },
);

same(
  'a frame of no time, and a long one',
  { arcade: { gravity, fixedStep: false } },
  ({ physics, box, wall, run }) => {
    physics.add.collider(box(0, 150, 24).setVelocityX(70), wall(0, 200, 400, 32));
    run(3);
    run(2, undefined, Infinity);
    run(2, undefined, 5);
  },
);

same('a scene that sleeps and wakes goes on where it was', falling, ({ scene, physics, box, wall, run }) => {
  physics.add.collider(box(0, 150, 24).setVelocityX(70), wall(0, 200, 400, 32));
  run(5);
  scene.scene.sleep();
  run(5);
  scene.scene.wake();
  run(20);
});

same('two scenes have worlds of their own', falling, ({ scene, physics, box, wall, watch, run }) => {
  physics.add.collider(box(0, 150, 24), wall(0, 200, 400, 32));
  const other = scene.scene.add('other', { physics: { arcade: { gravity: { y: -100 } } } }, true);
  watch(other.physics.add.image(12, 210, '__DEFAULT'));
  run(20);
  scene.scene.remove('other');
  run(5);
});

same('sprites may be destroyed, and physics used, at shutdown', ({ scene, physics, box, note, run }) => {
  const [sprite, group] = [box(0, 0).setVelocityX(70), physics.add.group([box(50, 0)])];
  const { body } = sprite;
  run(3);
  scene.events.once('shutdown', () => {
    group.destroy(true);
    note('late', [body.x, body.setVelocityY(5).velocity, physics.world]);
  });
  scene.scene.restart();
  run(2);
});

same('a game may extend Body and World methods', ({ Phaser, scene, world, physics, watch, note, run }) => {
  class Heavy extends Phaser.Physics.Arcade.Body {
    constructor(...values) {
      super(...values);
      this.fuel = 3;
    }
    setVelocityX(speed) {
      return super.setVelocityX(speed / 2);
    }
  }
  const crate = watch(scene.add.rectangle(20, 20, 24, 24));
  crate.body = new Heavy(world, crate);
  world.add(crate.body).setVelocityX(260).label = 'mine';
  const post = watch(scene.add.rectangle(80, 20, 24, 24));
  post.body = world.add(new Phaser.Physics.Arcade.StaticBody(world, post));
  physics.add.collider(crate, post);
  run(25);
  note('own fields', [crate.body.fuel, crate.body.label, world instanceof Phaser.Physics.Arcade.World]);
});

same('a second World can be made by hand', ({ Phaser, scene, watch, run }) => {
  const world = new Phaser.Physics.Arcade.World(scene, { gravity: { y: 600 } });
  const factory = new Phaser.Physics.Arcade.Factory(world);
  factory.collider(watch(factory.image(50, 50, '__DEFAULT')), factory.staticImage(50, 100, '__DEFAULT'));
  run(20, () => world.singleStep());
  world.destroy();
});

same(
  'a callback that throws leaves the world running',
  { arcade: { gravity, customUpdate: true } },
  ({ physics, world, box, wall, note, ignore, run }) => {
    const player = box(0, 160, 24);
    let failures = 2;
    physics.add.collider(player, wall(0, 200, 400, 32), () => {
      if (failures-- > 0) throw new Error('in the game');
    });
    ignore();
    run(25, () => {
      try {
        world.singleStep();
      } catch (error) {
        note('caught', error.message);
      }
    });
    note('rests at', player.body.bottom);
  },
);

same(
  'a later call leaves alone a body that an earlier one has lifted onto a lip',
  { arcade: { gravity: { y: 900 } } },
  ({ physics, box, wall, onUpdate, run }) => {
    const walker = box(3, 170, 20, 30).setVelocityX(140);
    const [floor, far] = [[wall(0, 200, 60, 20), wall(60, 197, 200, 20)], wall(500, 0)];
    onUpdate(() => {
      physics.collide(walker, floor);
      physics.collide(walker, far);
    });
    run(40);
  },
);

same('tiles that grow between two calls are met at once', ({ physics, box, tiles, spy, onUpdate, run }) => {
  const [player, layer] = [box(110, 10, 8), tiles(['#....'])];
  onUpdate(() => {
    physics.overlap(player, layer, spy('before'));
    layer.tilemap.setLayerTileSize(128, 32, layer);
    physics.overlap(player, layer, spy('after'));
  });
  run(1);
});
