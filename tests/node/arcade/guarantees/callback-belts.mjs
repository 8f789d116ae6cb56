// Conveyor belts written the usual way: a callback shifts whatever is on the belt.
import { holds } from '../support/holds.mjs';

holds(
  'a belt carries a box to the wall and no further',
  { want: { x: 256 - 24, furthestDrawn: 256 - 24 } },
  ({ physics, tiles, box, beltCallback, run }) => {
    const belt = tiles(['>>>>>>>>>>>>']);
    const walls = tiles(['........#...']);
    const crate = box(41, 4, 24);
    physics.add.collider(crate, walls);
    physics.add.overlap(crate, belt, beltCallback(2));
    const drawnAt = run(240, () => crate.getTopLeft().x);
    return { x: crate.body.x, furthestDrawn: Math.max(...drawnAt) };
  },
);

holds(
  'five boxes on a belt queue up at the wall',
  { want: { x: [232, 208, 184, 160, 136], overlap: 0 } },
  ({ physics, tiles, box, beltCallback, deepestOverlap, run }) => {
    const layer = tiles(['>>>>>>>>#...']);
    const boxes = [165, 125, 85, 45, 5].map((x) => box(x, 4, 24));
    const crates = physics.add.group(boxes);
    physics.add.collider(crates, layer);
    physics.add.collider(crates, crates);
    physics.add.overlap(crates, layer, beltCallback(2));
    const overlaps = run(240, () => deepestOverlap(boxes, layer));
    return { x: boxes.map(({ body }) => body.x), overlap: Math.max(...overlaps) };
  },
);

holds(
  'a belt that is the floor stops a standing box at the wall',
  { arcade: { gravity: { y: 600 } }, want: { x: 256 - 24, bottom: 32 } },
  ({ physics, tiles, box, beltCallback, TILE, run }) => {
    const layer = tiles(['........#...', '>>>>>>>>>>>>']);
    layer.setCollision(TILE['>']);
    const crate = box(41, 8, 24);
    physics.add.collider(crate, layer, beltCallback(2));
    run(150);
    return { x: crate.body.x, bottom: crate.body.bottom };
  },
);
