import { holdsAsInPhaser } from '../support/holds.mjs';

holdsAsInPhaser(
  'an overlap with a layer reports each tile under the body, empty ones too',
  { want: ['0,0: -1', '0,1: 1', '1,0: 7', '1,1: -1'] },
  ({ physics, box, tiles, run }) => {
    const seen = [];
    physics.add.overlap(box(20, 20, 24), tiles(['.o.', '#..', '...']), (_, { x, y, index }) =>
      seen.push(`${x},${y}: ${index}`),
    );
    run(1);
    return seen.sort();
  },
);

holdsAsInPhaser(
  'a tile callback that returns true cancels the collision',
  { want: { x: [141, 40, 141], called: ['by index, nothing', 'by index, true', 'by place, true'] } },
  ({ physics, box, tiles, TILE, run }) => {
    const layer = tiles(['..x..', '.....', '..o..', '.....', '..#..']);
    layer.setCollision([TILE.x, TILE.o]);
    const called = new Set();
    const answer = (name, value) => () => {
      called.add(name);
      return value;
    };
    layer.setTileIndexCallback(TILE.x, answer('by index, true', true));
    layer.setTileIndexCallback(TILE.o, answer('by index, nothing'));
    layer.setTileLocationCallback(2, 4, 1, 1, answer('by place, true', true));
    const movers = [4, 68, 132].map((y) => box(11, y, 24).setVelocityX(130));
    physics.add.collider(movers, layer);
    run(60);
    return { x: movers.map(({ body }) => body.x), called: [...called].sort() };
  },
);

holdsAsInPhaser(
  'with an overlap, a callback on a tile that is not solid can collect it',
  { want: { collected: [2, 4, 5], right: 224 } },
  ({ physics, box, tiles, TILE, run }) => {
    const layer = tiles(['..o.oo.#']);
    const collected = [];
    layer.setTileIndexCallback(TILE.o, (_, tile) => {
      collected.push(tile.x);
      layer.removeTileAt(tile.x, tile.y);
    });
    const player = box(3, 4, 24).setVelocityX(200);
    physics.add.collider(player, layer);
    physics.add.overlap(player, layer);
    run(90);
    return { collected, right: player.body.right };
  },
);

holdsAsInPhaser(
  'tiles put, removed and made solid while running count from the next step',
  { want: [64, 128, 160, 256] },
  ({ physics, box, tiles, TILE, onUpdate, run }) => {
    const layer = tiles(['..#..o..x...']);
    const player = box(3, 4, 24);
    physics.add.collider(player, layer);
    onUpdate(() => player.setVelocityX(200));
    const edits = [
      () => {},
      () => {
        layer.removeTileAt(2, 0);
        layer.putTileAt(TILE['#'], 4, 0);
      },
      () => {
        layer.putTileAt(TILE.x, 4, 0);
        layer.setCollision(TILE.o);
      },
      () => {
        layer.setCollision(TILE.o, false);
        layer.getTileAt(8, 0).setCollision(true);
      },
    ];
    return edits.map((edit) => {
      edit();
      run(40);
      return player.body.right;
    });
  },
);

holdsAsInPhaser(
  'a block is broken from its own collide callback',
  { want: { vx: -200, left: [false, true] } },
  ({ physics, box, tiles, run }) => {
    const layer = tiles(['..##..']);
    const hammer = box(3, 4, 24).setVelocityX(200).setBounce(1);
    physics.add.collider(hammer, layer, (_, tile) => layer.removeTileAt(tile.x, tile.y));
    run(20);
    return { vx: hammer.body.velocity.x, left: [2, 3].map((x) => layer.hasTileAt(x, 0)) };
  },
);

holdsAsInPhaser(
  'a layer is solid where it is drawn when moved and scaled',
  { arcade: { gravity: { y: 600 } }, want: { right: 225, bottom: 133 } },
  ({ physics, box, tiles, onUpdate, run }) => {
    const layer = tiles(['...#', '...#', '####'], { width: 16, x: 105, y: 53 }).setScale(2.5);
    const player = box(110, 60, 24);
    physics.add.collider(player, layer);
    onUpdate(() => player.setVelocityX(130));
    run(90);
    return { right: player.body.right, bottom: player.body.bottom };
  },
);
