// Spikes (x) stop robots and admit the player. The wall behind them must still stop the player.
import { holds } from '../support/holds.mjs';

function walkIntoSpikes({ tiles, box, TILE, onUpdate, run }, addColliders) {
  const layer = tiles(['....x#....', '....x#....']);
  layer.setCollision(TILE.x);
  const player = box(11, 4, 24);
  const robot = box(11, 36, 24);
  addColliders(layer, player, robot);
  onUpdate(() => [player, robot].forEach((walker) => walker.setVelocityX(140)));
  run(120);
  return { player: player.body.right, robot: robot.body.right, playerBlocked: player.body.blocked.right };
}

const want = { player: 160, robot: 128, playerBlocked: true };

holds('spikes opened by a process callback leave no hole in the wall', { want }, (stage) =>
  walkIntoSpikes(stage, (layer, player, robot) => {
    stage.physics.add.collider(robot, layer);
    stage.physics.add.collider(player, layer, null, (_, tile) => tile.index !== stage.TILE.x);
  }),
);

holds('spikes opened by a tile callback leave no hole in the wall', { want }, (stage) =>
  walkIntoSpikes(stage, (layer, player, robot) => {
    layer.setTileIndexCallback(stage.TILE.x, (sprite) => sprite === player);
    stage.physics.add.collider([player, robot], layer);
  }),
);
