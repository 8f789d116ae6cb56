// The switches that change how a body collides.
import { same } from '../support/compare.mjs';

const falling = { arcade: { gravity: { y: 600 } } };
const SIDES = ['up', 'down', 'left', 'right'];

for (const side of SIDES) {
  same(
    `checkCollision.${side} opens that side of a wall or of a mover`,
    ({ physics, box, wall, platform, tiles, run }) => {
      const visitors = () =>
        [
          [1, 0],
          [-1, 0],
          [0, 1],
          [0, -1],
        ].map(([x, y]) => box(308 - 51 * x, 308 - 51 * y, 16).setVelocity(250 * x, 250 * y));
      for (const solid of [wall(300, 300), platform(300, 300)]) {
        solid.body.checkCollision[side] = false;
        physics.add.collider(visitors(), solid);
      }
      for (const solid of [wall(300, 300), tiles(['#'], { x: 300, y: 300 })]) {
        const movers = visitors();
        movers.forEach(({ body }) => (body.checkCollision[side] = false));
        physics.add.collider(movers, solid);
      }
      run(25);
    },
  );
}

same('checkCollision can be replaced whole', falling, ({ physics, box, wall, run }) => {
  const [player, ledge] = [box(100, 250).setVelocityY(-400), wall(50, 200, 200, 16)];
  ledge.body.checkCollision = { none: false, up: true, down: false, left: false, right: false };
  physics.add.collider(player, ledge);
  run(70);
});

same(
  'checkCollision.none drops the dying player through the floor',
  falling,
  ({ physics, box, wall, tiles, run }) => {
    const players = [box(0, 160), box(100, 160), box(400, 560).setCollideWorldBounds(true)];
    physics.add.collider(players, [wall(0, 200, 64, 32), tiles(['###'], { x: 90, y: 200 })]);
    run(20);
    players.forEach((player) => (player.setVelocityY(-100).body.checkCollision.none = true));
    run(40);
  },
);

same('slideFactor scales the speed a pushed body keeps', ({ physics, box, run }) => {
  [0, 0.5, 1].forEach((factor, i) => {
    const [player, crate] = [
      box(11, 50 * i)
        .setPushable(false)
        .setVelocityX(130),
      box(64, 50 * i),
    ];
    crate.body.slideFactor.set(factor, factor);
    crate.setDrag(factor === 1 ? 300 : 0);
    physics.add.collider(player, crate);
    run(20);
    player.setVelocityX(0);
  });
  run(20);
});

same('a pushable player shoves a crate that has drag', ({ physics, box, onUpdate, run }) => {
  const [player, crate] = [box(11, 0), box(64, 0).setDrag(400)];
  physics.add.collider(player, crate);
  onUpdate(() => player.setVelocityX(130));
  run(40);
});

same('two bodies that are not pushable stop each other', ({ physics, box, run }) => {
  const [walker, guard] = [box(11, 0).setVelocityX(130), box(64, 0)];
  const [left, right] = [box(11, 100).setVelocityX(130), box(94, 100).setVelocityX(-130)];
  for (const body of [walker, guard, left, right]) body.setPushable(false);
  physics.add.collider([walker, left], [guard, right]);
  run(20);
});

same(
  'a body that is not pushable still lands on floors',
  falling,
  ({ physics, box, wall, platform, tiles, run }) => {
    const players = [0, 100, 200].map((x) => box(x, 150).setPushable(false));
    physics.add.collider(players, [
      wall(0, 200, 64),
      platform(90, 200, 64),
      tiles(['##'], { x: 190, y: 200 }),
    ]);
    run(30);
  },
);

same('a body with moves off is an obstacle', falling, ({ physics, box, run }) => {
  const ledge = box(0, 200, 100, 16).setImmovable(true);
  ledge.body.moves = false;
  physics.add.collider(box(20, 150), ledge);
  run(30);
});

same('immovable can be switched while running', ({ physics, box, onUpdate, run }) => {
  const [player, crate] = [box(11, 0), box(64, 0).setDrag(2000)];
  physics.add.collider(player, crate);
  onUpdate(() => player.setVelocityX(130));
  for (const immovable of [true, false, true]) {
    crate.setImmovable(immovable).setVelocityX(0);
    run(15);
  }
});

same(
  'an immovable body passes a static one, and the meeting is reported',
  ({ physics, platform, wall, note, ignore, run }) => {
    const lift = platform(11, 0).setVelocityX(130);
    let turned = false;
    physics.add.collider(lift, wall(64, 0), () => {
      if (!turned) note('met at', lift.body.x);
      turned = true;
    });
    ignore();
    run(40, () => note('x', lift.body.x));
  },
);

same('an immovable patrol turns at invisible static markers', ({ physics, platform, wall, spy, run }) => {
  const patrol = platform(60, 0).setVelocityX(130);
  const turn = ({ body }) => body.setVelocityX(body.touching.right ? -130 : 130);
  physics.add.collider(patrol, [wall(0, 0, 8, 32), wall(140, 0, 8, 32)], spy('turn', turn));
  run(120);
});

same('customSeparateY lets a game stack boxes itself', falling, ({ physics, box, wall, spy, run }) => {
  const crate = box(0, 130);
  crate.body.customSeparateY = true;
  const rest = ({ body }) => {
    body.y -= body.overlapY;
    body.stop();
  };
  physics.add.collider(crate, wall(0, 200), spy('rest', rest));
  run(30);
});

same('customSeparateX against tiles reports the overlap', ({ physics, box, tiles, note, run }) => {
  const mover = box(11, 4, 24).setVelocityX(130);
  mover.body.customSeparateX = true;
  physics.add.collider(mover, tiles(['..#']), ({ body }) => note('overlap', body.overlapX));
  run(20);
});

same('collision categories filter bodies, groups and layers', ({ physics, box, wall, tiles, note, run }) => {
  const red = physics.nextCategory();
  const solids = [tiles(['..#']), wall(64, 100), physics.add.staticGroup([wall(64, 200)])];
  const crates = physics.add.group([box(64, 300)]);
  crates.getChildren()[0].setImmovable(true).resetCollisionCategory();
  const dress = [
    () => {},
    (mover) => mover.setCollisionCategory(red),
    (mover) => mover.setCollidesWith(red),
    (mover) => mover.setCollisionCategory(red | 1).addCollidesWith(red),
    (mover) => mover.removeCollidesWith(1),
  ];
  [...solids, crates].forEach((solid, i) => {
    for (const change of dress) {
      const mover = box(11, 100 * i + 4, 24).setVelocityX(250);
      change(mover);
      physics.add.collider(mover, solid);
      physics.add.overlap(mover, solid, () => {});
    }
  });
  note('red', red);
  run(12);
});

same("a group's own category counts", ({ physics, box, wall, run }) => {
  const mover = box(12, 4, 24).setVelocityX(250).setBounce(1);
  const walls = physics.add.staticGroup([wall(64, 0, 8, 32), wall(160, 0, 8, 32)]);
  physics.add.collider(mover, walls.setCollisionCategory(2));
  run(22);
  walls.setCollisionCategory(1);
  run(20);
});

same(
  'bodies that are not pushable do not rebound from each other, whatever their bounce',
  ({ physics, box, run }) => {
    [0, -130].forEach((speed, i) => {
      const pair = [box(12, 100 * i).setVelocityX(130), box(64, 100 * i).setVelocityX(speed)];
      physics.add.collider(...pair.map((one) => one.setPushable(false).setBounce(0.5)));
    });
    run(20);
  },
);
