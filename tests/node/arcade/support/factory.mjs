// A floor of lanes and walls, whose items are solid to each other.
import { TILE } from './stage.mjs';

export const SPEED = 90;
export const BELTS = {
  [TILE['>']]: { x: SPEED },
  [TILE['<']]: { x: -SPEED },
  [TILE['^']]: { y: -SPEED },
  [TILE.v]: { y: SPEED },
};

export function factory({ physics, tiles, box, ball }, rows, moreBelts, options) {
  const layer = tiles(rows);
  const items = physics.add.group();
  const belts = physics.add.belts(items, layer, { ...BELTS, ...moreBelts }, { lanes: true, ...options });
  const colliders = [physics.add.collider(items, layer), physics.add.collider(items, items)];

  /** Puts a box, or a ball, in the middle of a tile. */
  function put(column, row, size, isRound = false) {
    const [x, y] = [column * 32 + 16, row * 32 + 16];
    const item = isRound ? ball(x, y, size / 2) : box(x - size / 2, y - size / 2, size);
    items.add(item);
    return item;
  }
  return { layer, items, belts, colliders, put };
}
