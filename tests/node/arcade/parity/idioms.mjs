// Patterns from Phaser's examples and tutorials, and bodies that begin inside each other.
import { TILE } from '../support/stage.mjs';
import { same } from '../support/compare.mjs';
import { holds } from '../support/holds.mjs';

const falling = { arcade: { gravity: { y: 300 } } };

same(
  'stars drop on ledges, a bomb bounces, and the player collects',
  falling,
  ({ physics, box, wall, texture, watch, spy, run }) => {
    const ledges = physics.add.staticGroup().addMultiple([wall(0, 300, 200, 16), wall(300, 401, 200, 16)]);
    ledges.create(400, 568, texture(400, 32)).setScale(2).refreshBody();
    const stars = physics.add.group({
      key: texture(24, 22),
      repeat: 4,
      setXY: { x: 12, y: 150, stepX: 113 },
    });
    stars.getChildren().forEach((star) => watch(star).setBounceY(0.7));
    const bomb = box(600, 16, 14).setBounce(1).setCollideWorldBounds(true).setVelocity(173, 20);
    const player = box(60, 252, 32, 48).setVelocityX(53);
    physics.add.collider([player, stars, bomb], ledges);
    physics.add.overlap(
      player,
      stars,
      spy('star', (_, star) => star.disableBody(true, true)),
    );
    run(150);
  },
);

same('a bird flaps between pipes until it hits one', falling, ({ physics, box, spy, run }) => {
  const pipes = physics.add.group({ allowGravity: false, immovable: true, velocityX: -190 });
  pipes.addMultiple([box(200, 0, 40, 60), box(200, 220, 40, 200), box(350, 0, 40, 200)]);
  const bird = box(100, 120, 24).setCollideWorldBounds(true);
  physics.add.collider(
    bird,
    pipes,
    spy('crash', () => physics.pause()),
  );
  run(80, (frame) => frame % 40 === 0 && bird.setVelocityY(-100));
});

same(
  'asteroids wrap, and a ship thrusts with damping',
  ({ physics, world, box, ball, spy, writesSprites, onUpdate, run }) => {
    writesSprites();
    const ship = box(700, 300, 24).setDamping(true).setDrag(0.5).setMaxVelocity(300).setAngularVelocity(20);
    const rocks = physics.add.group([ball(60, 335, 50), ball(400, 590, 20)]).setVelocity(-30, 20, 15);
    physics.add.overlap(
      ship,
      rocks,
      spy('crash', (_, rock) => rock.destroy()),
    );
    onUpdate(() => {
      physics.velocityFromRotation(ship.rotation, 300, ship.body.acceleration);
      world.wrap(ship, 12);
      world.wrap(rocks, 20);
    });
    run(100);
  },
);

same('a knock-back set in the callback outlives the contact', ({ physics, box, spy, run }) => {
  const [player, enemy] = [box(12, 0).setVelocityX(130), box(90, 5).setVelocityX(-50)];
  physics.add.collider(
    player,
    enemy,
    spy('hurt', () => player.setVelocity(-200, -100)),
  );
  run(30);
});

same(
  'an enemy that chases presses the player, who stands against nothing',
  ({ physics, box, onUpdate, run }) => {
    const [player, enemy] = [box(100, 0).setPushable(false), box(12, 0)];
    physics.add.collider(enemy, player);
    onUpdate(() => physics.moveToObject(enemy, player, 130));
    run(40);
  },
);

same(
  'a sprite that was moved to a grid cell by a tween triggers overlaps',
  ({ scene, physics, box, wall, spy, writesSprites, run }) => {
    writesSprites();
    const player = box(0, 0, 30);
    physics.add.overlap(player, wall(64, 0, 30), spy('stairs'));
    scene.tweens.add({ targets: player, x: '+=64', duration: 210 });
    run(20);
  },
);

same(
  'overlaps between bodies that are static, immovable or still',
  ({ physics, box, wall, platform, note, run }) => {
    const makers = [box, wall, platform];
    makers.forEach((first, i) =>
      makers.forEach((second, j) => {
        const pair = [first(100 * i, 100 * j), second(100 * i + 10, 100 * j + 10)];
        physics.add.overlap(...pair, (...both) => note('overlap', both));
      }),
    );
    run(3);
  },
);

same('a static body given to a collider with a layer is ignored', ({ physics, wall, tiles, note, run }) => {
  physics.add.collider(wall(10, 10), tiles(['##']), () => note('collide'));
  physics.add.overlap(wall(10, 10), tiles(['#o']), (_, tile) => note('overlap', tile));
  run(2);
});

same('a tileset may be taller than the grid', falling, ({ scene, physics, box, texture, run }) => {
  const map = scene.make.tilemap({
    data: [
      [-1, -1],
      [-1, -1],
      [-1, -1],
      [1, 1],
    ],
    tileWidth: 32,
    tileHeight: 32,
  });
  const layer = map.createLayer(0, map.addTilesetImage(texture(256, 48), undefined, 32, 48));
  physics.add.collider(box(4, 0, 24), layer.setCollision(1));
  run(60);
});

same('a layer may have tiles of its own size', falling, ({ scene, physics, box, texture, run }) => {
  const map = scene.make.tilemap({ tileWidth: 32, tileHeight: 32, width: 4, height: 4 });
  const layer = map.createBlankLayer(
    'fine',
    map.addTilesetImage(texture(128, 16), undefined, 16, 16),
    0,
    0,
    8,
    8,
    16,
    16,
  );
  layer.fill(1, 0, 5, 8, 1).setCollision(1);
  physics.add.collider(box(4, 0, 24), layer);
  run(60);
});

same(
  'a game may add a tile callback for hazards and read the tile there',
  falling,
  ({ physics, box, tiles, spy, run }) => {
    const [ground, hazards] = [tiles(['.....', '#####']), tiles(['...x.', '.....'])];
    const player = box(5, 8, 24).setVelocityX(130);
    hazards.setCollisionByExclusion([-1]);
    physics.add.collider(player, ground);
    physics.add.collider(
      player,
      hazards,
      spy('spikes', () => player.body.reset(17, 20)),
    );
    run(45);
  },
);

same('a ball of odd size, and a scaled one, rest on the floor', falling, ({ physics, box, tiles, run }) => {
  const balls = [box(10, 0, 15).setCircle(7.5), box(50, 0, 16).setCircle(8).setScale(1.3)];
  physics.add.collider(balls, tiles(['....', '####']));
  run(40);
});

same('the bounds may shrink onto a body, or follow the camera', ({ world, box, onUpdate, run }) => {
  box(10, 100).setCollideWorldBounds(true);
  onUpdate(() => (world.bounds.x += 3));
  run(15);
});

same(
  'a player walks off an open edge, and worldbounds is told of the others',
  falling,
  ({ world, box, spy, onUpdate, run }) => {
    world.setBoundsCollision(true, false, true, true);
    const players = [box(20, 560), box(750, 560)];
    players.forEach(({ body }) => body.setCollideWorldBounds(true, undefined, undefined, true));
    world.on('worldbounds', spy('edge'));
    onUpdate(() => players.forEach((player, i) => player.setVelocityX(i ? 130 : -130)));
    run(30);
  },
);

same(
  'a bullet is destroyed at the world bounds before any collider sees it',
  ({ physics, world, box, wall, note, run }) => {
    const bullet = box(780, 100, 8).setVelocityX(500).setCollideWorldBounds(true, 0, 0, true);
    world.on('worldbounds', (body) => body.gameObject.destroy());
    physics.add.overlap(bullet, wall(799, 0, 50, 600), () => note('too late'));
    physics.add.collider(box(0, 0), wall(0, 100));
    run(5);
  },
);

/** How often a bullet that starts `depth` px inside each kind of target is reported, before it is destroyed. */
function pointBlank({ physics, box, wall, platform, tiles, run }, depth) {
  const targets = [tiles(['..#']), wall(64, 100), platform(64, 200), box(64, 300)];
  const hits = targets.map(() => 0);
  targets.forEach((target, i) => {
    const bullet = box(56 + depth, 100 * i + 12, 8).setVelocityX(300);
    physics.add.collider(bullet, target, () => {
      hits[i]++;
      bullet.destroy();
    });
  });
  run(20);
  return hits;
}

for (const depth of [20, 30]) {
  same(
    `a shot that starts ${depth} px inside its target, and is on its way out, hits what it does in Phaser`,
    (stage) => stage.note('hits', pointBlank(stage, depth)),
  );
}

for (const depth of [0, 2, 7, 12]) {
  holds(
    `a point-blank shot that starts ${depth} px inside its target hits it`,
    { want: [1, 1, 1, 1] },
    (stage) => pointBlank(stage, depth),
  );
}

holds(
  'a bullet that leaves its shooter does not move the shooter',
  { want: { shooter: [100, 0], bullet: 300 } },
  ({ physics, box, run }) => {
    const [shooter, bullet] = [box(100, 100), box(112, 112, 8).setVelocityX(300)];
    physics.add.collider(bullet, shooter);
    run(20);
    return { shooter: [shooter.body.x, shooter.body.velocity.x], bullet: bullet.body.velocity.x };
  },
);

holds('bodies that overlap while they travel together are reported', { want: 5 }, ({ physics, box, run }) => {
  let calls = 0;
  physics.add.overlap(box(0, 0).setVelocity(70, 70), box(10, 10).setVelocity(70, 70), () => calls++);
  run(5);
  return calls;
});

holds(
  'a door that closes on the player puts them on the nearer side',
  { want: [76, 76] },
  ({ physics, box, wall, tiles, run }) => {
    const players = [box(82, 4, 24), box(82, 104, 24)];
    const [layer, door] = [tiles(['.'], { x: 100 }), wall(100, 100).disableBody()];
    physics.add.collider(players, [layer, door]);
    run(2);
    layer.putTileAt(TILE['#'], 0, 0);
    door.enableBody();
    run(2);
    return players.map(({ body }) => body.x);
  },
);

holds(
  'a door that closes on half of the player does too',
  { want: [76, 76] },
  ({ physics, box, wall, tiles, run }) => {
    const players = [box(96, 4, 24), box(96, 104, 24)];
    const [layer, door] = [
      tiles(Array(3).fill('.'), { x: 100, y: -32 }),
      wall(100, 70, 32, 96).disableBody(),
    ];
    physics.add.collider(players[0], layer);
    physics.add.collider(players[1], door);
    run(2);
    layer.fill(TILE['#']);
    door.enableBody();
    run(2);
    return players.map(({ body }) => body.x);
  },
);

same('an area finds the disabled bodies that it does in Phaser', ({ physics, box, note, run }) => {
  box(100, 100).disableBody();
  box(110, 100);
  run(1);
  note('found', [physics.overlapRect(90, 90, 60, 60).length, physics.overlapCirc(110, 110, 40).length]);
});
