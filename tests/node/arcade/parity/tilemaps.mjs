// Tile layers: their geometry, their callbacks, and edits while the game runs.
import { TILE } from '../support/stage.mjs';
import { same } from '../support/compare.mjs';

const falling = { arcade: { gravity: { y: 600 } } };

same(
  'tiles need not be square, and a layer may be moved while running',
  falling,
  ({ physics, box, tiles, onUpdate, run }) => {
    const layer = tiles(['...#', '...#', '####'], { width: 40, height: 24, x: -33, y: 50 }).setScale(1.5, 2);
    const player = box(10, 100, 24);
    physics.add.collider(player, layer);
    onUpdate(() => player.setVelocityX(190));
    run(50);
    layer.setPosition(20, 90);
    run(40);
  },
);

same('a scrolled or zoomed camera moves no tile', falling, ({ scene, physics, box, tiles, run }) => {
  const player = box(10, 0, 24).setVelocityX(130);
  physics.add.collider(player, tiles(['.....#', '######']));
  scene.cameras.main.setZoom(2).startFollow(player).setScroll(300, 200);
  run(70);
});

same(
  'a layer with a scroll factor is solid where it is drawn',
  falling,
  ({ scene, physics, box, tiles, run }) => {
    scene.cameras.main.setScroll(100, 60);
    physics.add.collider(box(60, 0, 24).setVelocityX(130), tiles(['...#', '####']).setScrollFactor(0.5));
    run(50);
  },
);

same('a hidden layer is solid, and several layers are', falling, ({ physics, box, tiles, spy, run }) => {
  const player = box(10, 0, 24).setVelocityX(130);
  physics.add.collider(player, tiles(['....', '####']).setVisible(false));
  physics.add.collider(player, tiles(Array(2).fill('......#'), { width: 16 }), spy('wall'));
  run(40);
});

same('bodies may leave the map and come back', ({ physics, box, tiles, run }) => {
  const layer = tiles(['#.#', '...', '#.#']);
  const movers = [
    box(-90, 4, 24).setVelocityX(250),
    box(68, 170, 24).setVelocityY(-250),
    box(36, -80, 24).setVelocityY(250),
  ];
  physics.add.collider(movers, layer);
  physics.add.overlap(movers, layer);
  run(50);
});

same(
  'a body much bigger than the tiles is held by one of them',
  falling,
  ({ physics, box, tiles, spy, run }) => {
    physics.add.collider(box(3, 0, 100, 60), tiles(['.......#......'], { width: 8, y: 80 }), spy('held'));
    run(25);
  },
);

same('a body exactly one tile wide walks a corridor', ({ physics, box, tiles, run }) => {
  physics.add.collider([box(0, 32).setVelocityX(130)], tiles(['######', '.....#', '######']));
  run(70);
});

same('a maze runner turns into a side passage once it is lined up', ({ physics, box, tiles, run }) => {
  const runner = box(32, 32).setVelocityX(130);
  physics.add.collider(runner, tiles(['######', '#....#', '###.##', '###.##', '######']));
  run(29);
  runner.body.reset(112, 48);
  runner.setVelocityY(130);
  run(40);
});

same('a top-down player slides along a wall', ({ physics, box, tiles, onUpdate, run }) => {
  const player = box(37, 41, 20);
  physics.add.collider(player, tiles(['######', '#....#', '#....#', '######']));
  onUpdate(() => player.setVelocity(110, -130));
  run(70);
});

for (const [i, side] of ['left', 'right', 'up', 'down'].entries()) {
  same(`a tile that collides on its ${side} side only`, ({ physics, box, tiles, run }) => {
    const layer = tiles(['o'], { x: 300, y: 300 });
    layer.getTileAt(0, 0).setCollision(...[0, 1, 2, 3].map((j) => i === j));
    const ways = [
      [1, 0],
      [-1, 0],
      [0, 1],
      [0, -1],
    ];
    physics.add.collider(
      ways.map(([x, y]) => box(308 - 51 * x, 308 - 51 * y, 16).setVelocity(250 * x, 250 * y)),
      layer,
    );
    run(25);
  });
}

same(
  'collide flags written straight onto tiles make one-way platforms',
  falling,
  ({ physics, box, tiles, run }) => {
    const layer = tiles(['###'], { y: 200 });
    layer.forEachTile((tile) => (tile.collideDown = tile.collideLeft = tile.collideRight = false));
    physics.add.collider(box(20, 250, 24).setVelocityY(-400), layer);
    run(70);
  },
);

same('pressing down drops through a platform', falling, ({ physics, box, tiles, wall, run }) => {
  const players = [box(20, 160, 24), box(220, 160, 24)];
  let dropping = false;
  physics.add.collider(players, [tiles(['###'], { y: 200 }), wall(200, 200, 96, 32)], null, () => !dropping);
  run(20);
  dropping = true;
  run(20);
  dropping = false;
  run(20);
});

same('a ladder top holds the player only from above', falling, ({ physics, box, tiles, run }) => {
  const layer = tiles(['#o#'], { y: 200 }).setCollision(TILE.o);
  const player = box(36, 240, 24);
  const fromAbove = ({ body }, tile) => tile.index !== TILE.o || body.velocity.y > 0;
  physics.add.collider(player, layer, null, fromAbove);
  player.setVelocityY(-90).body.setAllowGravity(false);
  run(50);
  player.setVelocityY(0).body.setAllowGravity(true);
  run(30);
});

const EDITS = {
  fill: (layer) => layer.fill(TILE['#'], 4, 0, 1, 1),
  putTilesAt: (layer) => layer.putTilesAt([[TILE['#']]], 4, 0),
  putTileAtWorldXY: (layer) => layer.putTileAtWorldXY(TILE['#'], 130, 10),
  copy: (layer) => layer.copy(7, 0, 1, 1, 4, 0),
  replaceByIndex: (layer) => layer.replaceByIndex(TILE['#'], TILE.x),
  swapByIndex: (layer) => layer.swapByIndex(TILE['#'], TILE.o),
  setCollisionBetween: (layer) => layer.setCollisionBetween(6, 7),
  setCollisionByExclusion: (layer) => layer.setCollisionByExclusion([-1]),
  resetCollision: (layer) => layer.getTileAt(7, 0).resetCollision(),
  'removeTileAt, leaving an empty tile': (layer) => layer.removeTileAt(7, 0, false),
  'removeTileAt, leaving null': (layer) => layer.removeTileAt(7, 0, true),
  'writing index -1': (layer) => (layer.getTileAt(7, 0).index = -1),
  'removeTile on the map': (layer) => layer.tilemap.removeTile(layer.getTileAt(7, 0)),
};

for (const [name, edit] of Object.entries(EDITS)) {
  same(`${name} counts at once`, ({ physics, box, tiles, onUpdate, run }) => {
    const layer = tiles(['.....o.#..']);
    const player = box(60, 4, 24);
    physics.add.collider(player, layer);
    onUpdate(() => player.setVelocityX(370));
    run(3);
    edit(layer);
    run(35);
  });
}

same('digging the floor away drops a resting body at once', falling, ({ physics, box, tiles, run }) => {
  const layer = tiles(['.', '#', '#', '#']);
  physics.add.collider(box(4, 0, 24), layer);
  for (const row of [1, 2]) {
    run(40);
    layer.removeTileAt(0, row);
  }
  run(25);
});

same(
  'a layer may be destroyed with its collider, and another take its place',
  falling,
  ({ physics, box, tiles, run }) => {
    const [player, first] = [box(4, 0, 24), tiles(['.', '#'])];
    const collider = physics.add.collider(player, first);
    run(15);
    collider.destroy();
    first.tilemap.destroy();
    physics.add.collider(player, tiles(['.', '.', '#']));
    run(25);
  },
);

same('a head bump turns a question block into a used one', falling, ({ physics, box, tiles, spy, run }) => {
  const layer = tiles(['#o#']).setCollision([TILE.o, TILE.x]);
  const bump = ({ body }, tile) => body.blocked.up && layer.putTileAt(TILE.x, tile.x, tile.y);
  physics.add.collider(box(36, 71, 24).setVelocityY(-330), layer, spy('bump', bump));
  run(20);
});

same(
  'a callback on a solid tile fires in each step the tile is pressed',
  falling,
  ({ physics, box, tiles, spy, run }) => {
    const layer = tiles(['......', '##xx##']).setCollision(TILE.x);
    layer.setTileIndexCallback(TILE.x, spy('lava'));
    physics.add.collider(box(5, 8, 24).setVelocityX(190), layer);
    run(45);
  },
);

same(
  'a collider does not call back for tiles that are not solid',
  falling,
  ({ physics, box, tiles, note, run }) => {
    const layer = tiles(['..o...', '######']);
    layer.setTileIndexCallback(TILE.o, () => note('coin'));
    physics.add.collider(box(5, 8, 24).setVelocityX(190), layer);
    run(45);
  },
);

same(
  'tile callbacks get their context, and can be taken away',
  ({ scene, physics, box, tiles, note, run }) => {
    const layer = tiles(['.oo.x.']);
    function seen(sprite, tile) {
      note('seen', [this, sprite, tile]);
      layer.setTileLocationCallback(4, 0, 1, 1, null);
    }
    layer.setTileIndexCallback([TILE.o], seen, scene).setTileLocationCallback(4, 0, 1, 1, seen, scene);
    physics.add.overlap(box(0, 4, 24).setVelocityX(370), layer);
    run(25);
  },
);

same(
  'an overlap with a layer goes row by row, after its process callback',
  ({ physics, box, tiles, spy, run }) => {
    const notEmpty = (_, tile) => tile.index > 0;
    physics.add.overlap(
      box(3, 7, 40).setVelocity(130, 70),
      tiles(['.o.o', 'o#..', '..o.']),
      spy('over'),
      spy('ask', notEmpty),
    );
    run(20);
  },
);

same(
  'an overlap after the collider does not see the floor, and one before it does',
  falling,
  ({ physics, box, tiles, note, run }) => {
    const [player, layer] = [box(4, 4, 24), tiles(['.', '#'])];
    physics.add.overlap(player, layer, (_, tile) => note('before', tile));
    physics.add.collider(player, layer);
    physics.add.overlap(player, layer, (_, tile) => note('after', tile));
    run(15);
  },
);

same(
  'collideTiles and overlapTiles take tiles that are not solid',
  ({ physics, box, tiles, spy, note, onUpdate, run }) => {
    const layer = tiles(['..o.x']);
    const player = box(3, 4, 24).setVelocityX(250).setBounce(1);
    const only = (index) => layer.filterTiles((tile) => tile.index === index);
    onUpdate(() => {
      note('overlaps', physics.overlapTiles(player, only(TILE.o), spy('coin')));
      note('collides', physics.collideTiles(player, only(TILE.x), spy('block')));
      note('with none', physics.collideTiles(player, []));
    });
    run(35);
  },
);

same(
  'an enemy turns at walls by blocked and at ledges by looking ahead',
  falling,
  ({ physics, box, tiles, onUpdate, run }) => {
    const layer = tiles(['#....', '####.']);
    const enemy = box(60, 8, 24).setVelocityX(-130);
    physics.add.collider(enemy, layer);
    onUpdate(() => {
      const { blocked, right, bottom } = enemy.body;
      if (blocked.left) enemy.setVelocityX(130);
      else if (blocked.down && !layer.hasTileAtWorldXY(right + 1, bottom + 1)) enemy.setVelocityX(-130);
    });
    run(120);
  },
);

same('a wall jump starts from blocked and onWall', falling, ({ physics, box, tiles, onUpdate, run }) => {
  const player = box(45, 200, 20).setVelocity(170, -200);
  physics.add.collider(player, tiles(Array(10).fill('#..#')));
  onUpdate(() => player.body.onWall() && player.setVelocity(player.body.blocked.left ? 170 : -170, -130));
  run(90);
});

same(
  'a ball that hits the seam between two bricks with a tile callback breaks one',
  ({ physics, box, tiles, spy, run }) => {
    const layer = tiles(['oo']).setCollision(TILE.o);
    const crack = (_, tile) => void (tile.alpha -= 0.5);
    layer.setTileIndexCallback(TILE.o, spy('crack', crack));
    physics.add.collider(box(24, 71, 16).setVelocityY(-130).setBounce(1), layer);
    run(25);
  },
);

same('a tile callback that removes its own solid tile', ({ physics, box, tiles, spy, run }) => {
  const layer = tiles(['..o.o.#']).setCollision(TILE.o);
  layer.setTileIndexCallback(
    TILE.o,
    spy('take', (_, tile) => void layer.removeTileAt(tile.x, tile.y)),
  );
  const player = box(12, 4, 24);
  physics.add.collider(player, layer);
  run(60, () => player.setVelocityX(250));
});

same(
  'a layer with no colliding tile, an empty map and a blank layer',
  falling,
  ({ scene, physics, box, texture, run }) => {
    const map = scene.make.tilemap({ tileWidth: 32, tileHeight: 32, width: 4, height: 4 });
    const layer = map.createBlankLayer('blank', map.addTilesetImage(texture(256, 32)));
    physics.add.collider(box(4, 0, 24), layer);
    run(5);
    map.setCollision(1);
    layer.fill(1, 0, 3, 4, 1);
    run(35);
  },
);

same(
  'a jump along a wall goes over its top in the step that clears it',
  falling,
  ({ physics, box, tiles, wall, onUpdate, run }) => {
    const players = [box(40, 72, 24), box(240, 72, 24)];
    physics.add.collider(players, [
      tiles(['.....', '.....', '..###', '#####']),
      wall(200, 96, 200, 32),
      wall(264, 64, 130, 32),
    ]);
    onUpdate(() => players.forEach((player) => player.setVelocityX(110)));
    run(3);
    players.forEach((player) => player.setVelocityY(-250));
    run(45);
  },
);

same(
  'a player who slides along a wall rounds its corner in the step that clears it',
  ({ physics, box, tiles, run }) => {
    const ways = [
      [1, 1],
      [1, -1],
      [-1, 1],
      [-1, -1],
    ];
    const players = ways.flatMap(([x, y]) => [
      [box(x > 0 ? 80 : 132, 106 - 3 * y, 20), x, y],
      [box(106 - 3 * x, y > 0 ? 80 : 132, 20), x, y],
    ]);
    physics.add.collider(
      players.map(([player]) => player),
      tiles(['#'], { x: 100, y: 100 }),
    );
    for (let frame = 0; frame < 25; frame++) {
      for (const [player, x, y] of players) player.setVelocity(110 * x, 110 * y);
      run(1);
    }
  },
);

same(
  'a body that gets a millionth of a pixel into a lone tile is stopped by it',
  ({ physics, box, tiles, run }) => {
    physics.add.collider(box(4, 23 + 1e-6, 8).setVelocityY(60), tiles(['.', '#']));
    run(3);
  },
);
