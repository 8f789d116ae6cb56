// The life of a body: groups and pools, changes of shape, and the liberties that games take.
import { listOf } from '../support/describe.mjs';
import { same } from '../support/compare.mjs';

const falling = { arcade: { gravity: { y: 600 } } };

same('leaving a group, and joining another', ({ physics, world, box, wall, note, run }) => {
  const [first, second] = [physics.add.group(), physics.add.group({ velocityX: 250 })];
  physics.add.collider(first, wall(64, 0, 8, 32));
  physics.add.collider(second, wall(160, 0, 8, 32));
  const mover = box(0, 4, 24);
  first.add(mover).setVelocityX(130);
  run(5);
  first.remove(mover);
  run(5);
  second.add(mover);
  world.enable(mover);
  run(40, () => note('bodies', listOf(world.bodies)));
});

same(
  'a pool may hide its members and leave their bodies on',
  ({ physics, texture, watch, wall, spy, run }) => {
    const pool = physics.add.group({ key: texture(8), quantity: 3, active: false, visible: false });
    pool.getChildren().forEach((bullet) => watch(bullet));
    physics.add.collider(
      pool,
      wall(200, 50, 32, 200),
      spy('hit', (_, bullet) => pool.killAndHide(bullet)),
    );
    for (const y of [100, 150, 200]) {
      pool.get(101, y).setActive(true).setVelocityX(400);
      run(20);
    }
  },
);

same(
  'a static group is laid out by its configuration and by refresh()',
  ({ Phaser, physics, texture, box, watch, spy, run }) => {
    const gridAlign = { width: 3, height: 2, cellWidth: 40, cellHeight: 30, x: 100, y: 100 };
    const bricks = physics.add.staticGroup({ key: texture(36, 20), frameQuantity: 6, gridAlign });
    bricks.getChildren().forEach((brick) => watch(brick));
    const ball = box(150, 201, 8).setVelocityY(-250).setBounce(1);
    physics.add.collider(ball, bricks, spy('hit'));
    run(20);
    Phaser.Actions.IncY(bricks.getChildren(), 200);
    bricks.refresh();
    run(25);
  },
);

same('a static body can be resized, offset, moved and switched', ({ physics, box, wall, onUpdate, run }) => {
  const [walker, door] = [box(0, 100, 24), wall(64, 80, 32, 64)];
  physics.add.collider(walker, door);
  onUpdate(() => walker.setVelocityX(250));
  const changes = [
    () => door.body.setSize(10, 64),
    () => door.body.setOffset(30, 0),
    () => (door.body.x += 20),
    () => door.body.reset(170, 112),
    () => door.setX(240).refreshBody(),
    () => door.disableBody(),
    () => door.enableBody(true, 400, 112),
  ];
  for (const change of changes) {
    change();
    run(17);
  }
});

same(
  'crouching and standing up keep the feet on the floor',
  falling,
  ({ physics, box, tiles, wall, run }) => {
    const players = [box(10, 150, 20, 40), box(210, 150, 20, 40)];
    physics.add.collider(players, [tiles(['####'], { y: 200 }), wall(200, 200, 128, 32)]);
    run(20);
    for (const height of [24, 40, 24, 40]) {
      players.forEach(({ body }) => body.setSize(20, height, false).setOffset(0, 40 - height));
      run(5);
    }
  },
);

same('setSize in every update() leaves a walker alone', falling, ({ physics, box, tiles, onUpdate, run }) => {
  const player = box(10, 150, 32, 40).setBodySize(20, 30);
  physics.add.collider(player, tiles(['....#', '....#', '#####'], { y: 136 }));
  onUpdate(() => player.setVelocityX(130).setBodySize(20, 30));
  run(60);
});

same(
  'turning by a negative scale and an offset keeps the body in place',
  falling,
  ({ physics, box, tiles, run }) => {
    const player = box(60, 150, 32, 40).setBodySize(20, 40);
    physics.add.collider(player, tiles(['#...#', '#...#', '#####'], { y: 136 }));
    for (const way of [1, -1, 1]) {
      player.setScale(way, 1).setOffset(way > 0 ? 6 : 26, 0);
      run(40, () => player.setVelocityX(130 * way));
    }
  },
);

same(
  'a container with a body carries its children and lands',
  falling,
  ({ scene, physics, wall, watch, run }) => {
    const hero = watch(scene.add.container(100, 150, [scene.add.rectangle(0, 0, 20, 20)]).setSize(20, 30));
    physics.world.enable(hero);
    hero.body.setVelocityX(70);
    physics.add.collider(hero, wall(0, 200, 400, 32));
    run(30);
  },
);

same(
  'a sword zone that follows the player hits what it covers',
  ({ scene, physics, box, watch, spy, writesSprites, onUpdate, run }) => {
    writesSprites();
    const player = box(0, 0).setVelocityX(130);
    const sword = physics.add.existing(watch(scene.add.zone(0, 0, 20, 10)));
    physics.add.overlap(sword, box(100, 0), spy('cut'));
    onUpdate(() => sword.setPosition(player.x + 30, player.y));
    run(50, (frame) => (sword.body.enable = frame % 10 < 5));
  },
);

same('a body of size 0 and a destroyed body take any call', falling, ({ physics, box, wall, note, run }) => {
  const [point, gone] = [box(10, 100), box(100, 100)];
  point.body.width = point.body.height = 0;
  const { body } = gone;
  physics.add.collider([point, gone], wall(400, 200));
  run(2);
  gone.destroy();
  run(2);
  const successor = box(300, 100);
  body.setVelocity(50, 60).setBounce(1).setSize(5, 5).stop();
  body.x = 7;
  body.destroy();
  run(2);
  note('after', [body.x, body.y, body.enable, body.world, successor.body.bounce]);
});

same('a kept vector keeps its value when its body is destroyed', ({ box, note, run }) => {
  const bullet = box(10, 10).setVelocity(100, 50);
  const { velocity, position, center } = bullet.body;
  run(3);
  bullet.destroy();
  run(2);
  box(300, 300).setVelocity(-1, -1);
  run(2);
  note('kept', { velocity, position, center });
});

same('two bodies may share one vector', ({ Phaser, box, run }) => {
  const [wind, leader, follower] = [new Phaser.Math.Vector2(40, 0), box(0, 0), box(0, 100)];
  leader.body.acceleration = follower.body.acceleration = wind;
  run(5);
  wind.y = 90;
  run(5);
  follower.body.bounce = { x: 1, y: 1 };
  follower.body.velocity = leader.body.velocity.clone().negate();
  run(5);
});

same('tweens may drive a velocity', ({ scene, platform, run }) => {
  const lift = platform(100, 100);
  scene.tweens.add({ targets: lift.body.velocity, x: 120, y: -60, duration: 300, yoyo: true });

  run(45);
});

same(
  'values that games pass by mistake are taken as Phaser takes them',
  falling,
  ({ physics, box, wall, run }) => {
    const boxes = [0, 1, 2, 3, 4].map((i) => box(100 * i, 150));
    physics.add.collider(boxes, wall(0, 200, 800, 32));
    boxes[0].setVelocity(null).setGravityY(false);
    boxes[1].setBounce(false).setCollideWorldBounds(1);
    boxes[2].setMass(0).setDrag(null);
    boxes[3].setMaxVelocity(Infinity).setImmovable(0);
    boxes[4].body.allowGravity = 0;
    run(25);
  },
);

for (const moment of ['preupdate', 'update', 'a collide callback']) {
  same(
    `respawning a body with an offset from ${moment}`,
    falling,
    ({ scene, physics, box, tiles, wall, writesSprites, run }) => {
      writesSprites();
      const layer = tiles(['#....#', '#....#', '######']);
      const ways = [
        (player) => player.body.reset(42, 40),
        (player) => player.disableBody(true, true).enableBody(true, 42, 40, true, true),
        (player) => player.setPosition(60, 30).setVelocity(0),
      ];
      for (const respawn of ways) {
        const player = box(100, 10, 48).setBodySize(16, 30).setOffset(16, 18);
        physics.add.collider(player, layer);
        run(15);
        if (moment.endsWith('update')) scene.events.once(moment, () => respawn(player));
        else physics.add.collider(player.setVelocityX(130), wall(150, 0, 4, 64), () => respawn(player));
        run(25);
      }
    },
  );
}

same('a game may move a sprite and its body to the same place', ({ scene, box, run }) => {
  const player = box(0, 0).setVelocityX(70);
  const warp = (x, y) => player.setPosition(x, y).body.position.set(x - 16, y - 16);
  warp(100, 100);
  run(3);
  scene.events.once('preupdate', () => warp(300, 100));
  run(3);
  scene.events.once('preupdate', () => player.setX(500).refreshBody());
  run(3);
});

same(
  'a sprite is dressed after it is placed, flush with floor and wall',
  falling,
  ({ physics, box, tiles, run }) => {
    const player = box(0, 0, 64)
      .setOrigin(0.5, 1)
      .setPosition(40, 64)
      .setScale(0.5)
      .setBodySize(32, 50)
      .setOffset(16, 14);
    physics.add.collider(player, tiles(['#..', '#..', '###']));
    run(10);
  },
);

same('a pool parks its sleeping members in a wall', ({ physics, texture, tiles, watch, run }) => {
  const pool = physics.add.group({
    key: texture(8),
    quantity: 3,
    active: false,
    visible: false,
    enable: false,
  });
  physics.add.collider(pool, [tiles(['######', '#....#', '######']), pool]);
  pool.getChildren().forEach((bullet) => watch(bullet));
  for (const y of [38, 48, 58]) {
    run(3);
    pool.getFirstDead().enableBody(true, 41, y, true, true).setVelocityX(250);
  }
  run(40);
});

same(
  'a sprite in a scaled container, and one that changes containers',
  ({ scene, physics, box, wall, run }) => {
    const [rider, cart] = [box(0, 0), scene.add.container(200, 100)];
    physics.add.overlap(rider, wall(0, 0));
    run(2);
    cart.add(rider).setScale(2);
    run(5);
    scene.tweens.add({ targets: cart, x: 264, duration: 1000 / 7.5 });
    run(12);
    cart.remove(rider);
    run(3);
  },
);

same(
  'a tween that squashes a standing sprite does not move it',
  falling,
  ({ scene, physics, box, wall, ignore, note, run }) => {
    const coin = box(100, 168).setOrigin(0.5, 1).setY(200);
    physics.add.collider(coin, wall(0, 200, 400, 32));
    scene.tweens.add({ targets: coin, scaleX: 1.3, scaleY: 0.7, duration: 100, yoyo: true, repeat: -1 });
    ignore();
    run(30, () => note('coin', [coin.x, coin.y, coin.body.onFloor()]));
  },
);

same(
  'a game may round positions to whole pixels after each step',
  falling,
  ({ scene, physics, box, tiles, writesSprites, run }) => {
    writesSprites();
    const player = box(5, 1, 24).setVelocityX(110);
    physics.add.collider(player, tiles(['...#', '####']));
    scene.events.on('postupdate', () => player.setPosition(Math.round(player.x), Math.round(player.y)));
    run(50);
  },
);

same(
  'an endless runner puts its ground back and scrolls it by velocity',
  falling,
  ({ physics, box, platform, writesSprites, onUpdate, run }) => {
    writesSprites();
    const ground = [platform(0, 200, 200, 32), platform(260, 200, 200, 32)];
    const runner = box(50, 168);
    physics.add.collider(runner, ground);
    run(2);
    ground.forEach((slab) => slab.setVelocityX(-190));
    onUpdate(() => {
      runner.x = 66;
      for (const slab of ground) if (slab.x < -100) slab.x += 520;
    });
    run(35);
  },
);
