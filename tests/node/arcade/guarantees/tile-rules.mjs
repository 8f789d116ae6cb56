// physics.add.tileRules, and tiles that change under a body.
import assert from 'node:assert/strict';
import { assertNear, holds } from '../support/holds.mjs';
import { TILE } from '../support/stage.mjs';

const [WALL, SPIKES] = [TILE['#'], TILE.x];

holds('spikes stop robots and hurt the player, whom the wall behind them stops', (stage) => {
  const { physics, tiles, box, onUpdate, run } = stage;
  const layer = tiles(['..x#', '..x#']).setCollision(WALL, false);
  const [player, robot] = [box(4, 4, 24), box(4, 36, 24)];
  const robots = physics.add.group([robot]);
  const hurts = [];
  physics.add.tileRules(robots, layer, { solid: [WALL, SPIKES] });
  physics.add.tileRules(player, layer, { solid: [WALL], on: { [SPIKES]: (...args) => hurts.push(args) } });
  onUpdate(() => [player, robot].forEach((walker) => walker.setVelocityX(600)));
  run(21);
  assertNear([player.body.right, robot.body.right, robot.body.blocked.right], [96, 64, true]);
  assert.equal(hurts.length, 17);
  assert.ok(hurts.every(([sprite, tile]) => sprite === player && tile === layer.getTileAt(2, 0)));
});

holds(
  'a rule fires in every step that its tile stops the body, at a seam too',
  { arcade: { gravity: { y: 600 } } },
  (stage) => {
    const { physics, tiles, box, run } = stage;
    const layer = tiles(['..', '#x']);
    const player = box(20, 8, 24);
    let calls = 0;
    physics.add.tileRules(player, layer, { solid: [WALL, SPIKES], on: { [SPIKES]: () => calls++ } });
    run(10);
    assert.equal(calls, 10);
    physics.world.gravity.y = 0;
    run(10);
    assert.equal(calls, 10, 'lying flush is no contact');
  },
);

holds('a rule hears of a tile that a fast body crosses within a step', ({ physics, tiles, box, run }) => {
  const bullet = box(0, 4, 4).setVelocityX(9000);
  const crossed = [];
  physics.add.tileRules(bullet, tiles(['..x......']), {
    on: { [SPIKES]: (_, tile) => crossed.push(tile.x) },
  });
  run(3);
  assert.deepEqual(crossed, [2]);
});

holds('a rule may collect its tile, and destroy its sprite', ({ physics, tiles, box, run }) => {
  const layer = tiles(['.o.o.x.o']);
  const player = box(4, 4, 24).setVelocityX(300);
  const coins = [];
  const collect = (_, { x, y }) => coins.push(layer.removeTileAt(x, y).x);
  physics.add.tileRules(player, layer, { on: { [TILE.o]: collect, [SPIKES]: (sprite) => sprite.destroy() } });
  run(60);
  assert.deepEqual([coins, player.body], [[1, 3], undefined]);
});

holds(
  'rules follow changes to their list, and add to a collider',
  ({ physics, tiles, box, onUpdate, run }) => {
    const layer = tiles(['..x..#']);
    const player = box(4, 4, 24);
    const rules = { solid: [SPIKES] };
    physics.add.collider(player, layer);
    physics.add.tileRules(player, layer, rules);
    onUpdate(() => player.setVelocityX(300));
    run(30);
    assert.equal(player.body.right, 64);
    rules.solid.pop();
    run(30);
    assert.equal(player.body.right, 160);
  },
);

holds('a body leaves a tile that is put on it, by the nearest way', ({ physics, tiles, box, run }) => {
  const layer = tiles(['...', '...', '...']);
  const player = box(38, 36, 24);
  physics.add.collider(player, layer);
  run(2);
  layer.putTileAt(WALL, 1, 1);
  run(1);
  assertNear([player.body.x, player.body.y], [64, 36]);
});

holds('a ghost that turns solid deep in a wall passes on', ({ physics, tiles, box, run }) => {
  const ghost = box(4, 36, 24).setVelocityX(60);
  const collider = physics.add.collider(ghost, tiles(['.###.', '.###.', '.###.']));
  run(2);
  collider.active = false;
  run(60);
  collider.active = true;
  run(100);
  assertNear([ghost.body.x, ghost.body.y], [166, 36]);
});

holds('a destroyed layer stops nothing', ({ physics, tiles, box, run }) => {
  const layer = tiles(['..#']);
  const player = box(4, 4, 24).setVelocityX(60);
  physics.add.collider(player, layer);
  run(10);
  layer.destroy();
  run(90);
  assertNear(player.body.x, 104);
});

holds('a step reads only the tiles near bodies', ({ physics, tiles, box, run }) => {
  const layer = tiles(Array(60).fill('.'.repeat(60)));
  const read = new Set();
  layer.forEachTile((tile) => {
    Object.defineProperty(tile, 'index', { get: () => (read.add(tile), -1) });
  });
  physics.add.collider(box(500, 500, 24), layer);
  run(5);
  assertNear(read.size, { atLeast: 1, atMost: 9 });
});

function logCrossings({ physics }, bodies, layer, more) {
  const log = [];
  const note = (what) => (_, tile) => log.push(`${what} ${tile.x}`);
  const both = (what) => ({ [TILE.x]: note(what), [TILE.o]: note(what) });
  physics.add.tileRules(bodies, layer, { enter: both('enter'), exit: both('exit'), ...more });
  return log;
}

holds('enter and exit fire once for a stretch of tiles of one index', (stage) => {
  const walker = stage.box(0, 4, 24).setVelocityX(120);
  const log = logCrossings(stage, walker, stage.tiles(['.xxxo..x..']));
  stage.run(160);
  assert.equal(log.join(', '), 'enter 1, enter 4, exit 3, exit 4, enter 7, exit 7');
});

holds(
  'a body that rests on a solid tile has entered it, until it jumps',
  { arcade: { gravity: { y: 600 } } },
  (stage) => {
    const jumper = stage.box(4, 0, 24);
    const log = logCrossings(stage, jumper, stage.tiles(['.', 'x']), { solid: [TILE.x] });
    stage.run(60);
    jumper.setVelocityY(-200);
    stage.run(5);
    assert.equal(log.join(', '), 'enter 0, exit 0');
  },
);

holds('a body that is disabled exits, and one that is destroyed is not called back', (stage) => {
  const [pooled, doomed] = [stage.box(4, 4, 24), stage.box(36, 4, 24)];
  const log = logCrossings(stage, [pooled, doomed], stage.tiles(['xo']));
  stage.run(2);
  pooled.disableBody();
  doomed.destroy();
  stage.run(2);
  pooled.enableBody();
  stage.run(2);
  assert.equal(log.join(', '), 'enter 0, enter 1, exit 0, enter 0');
});
