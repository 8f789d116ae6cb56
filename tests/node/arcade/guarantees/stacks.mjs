// Several bodies in contact at once, and bodies at rest.
import { holds } from '../support/holds.mjs';

holds(
  'three pushed crates end in a row at the wall',
  { want: { x: [272, 304, 336, 368], overlap: 0 } },
  ({ physics, box, wall, deepestOverlap, onUpdate, run }) => {
    const row = [20, 100, 150, 200].map((x) => box(x, 100));
    const end = wall(400, 50, 32, 150);
    physics.add.collider(row);
    physics.add.collider(row, end);
    onUpdate(() => row[0].setVelocityX(200));
    const overlaps = run(600, () => deepestOverlap(row, end));
    return { x: row.map(({ body }) => body.x), overlap: Math.max(...overlaps) };
  },
);

holds(
  'a stack of six keeps its height',
  { arcade: { gravity: { y: 600 } }, want: { y: [468, 436, 404, 372, 340, 308], overlap: 0 } },
  ({ physics, box, wall, deepestOverlap, run }) => {
    const boxes = [450, 400, 350, 300, 250, 200].map((y) => box(100, y));
    const crates = physics.add.group(boxes);
    const floor = wall(0, 500, 300, 32);
    physics.add.collider(crates, floor);
    physics.add.collider(crates, crates);
    const overlaps = run(600, () => deepestOverlap(boxes, floor));
    return { y: boxes.map(({ body }) => body.y), overlap: Math.max(...overlaps) };
  },
);

holds(
  'a box on a box knows it is supported, every step',
  { arcade: { gravity: { y: 600 } }, want: { supportedSteps: 120, speed: 0 } },
  ({ physics, box, wall, run }) => {
    const boxes = [260, 220].map((y) => box(100, y));
    physics.add.collider(boxes, wall(0, 300, 300, 32));
    physics.add.collider(boxes);
    run(120);
    const supported = run(120, () => boxes.every(({ body }) => body.touching.down));
    const speeds = run(120, () => boxes.map(({ body }) => Math.abs(body.velocity.y)));
    return { supportedSteps: supported.filter(Boolean).length, speed: Math.max(...speeds.flat()) };
  },
);

holds(
  'a bouncy body comes to rest with no velocity',
  { arcade: { gravity: { y: 600 } }, want: { rebound: { atLeast: 100 }, speed: 0, bottom: 96 } },
  ({ physics, tiles, box, run }) => {
    const crate = box(36, 0, 24).setBounce(0.4);
    physics.add.collider(crate, tiles(['...', '...', '...', '###']));
    const early = run(300, () => crate.body.velocity.y);
    const late = run(60, () => Math.abs(crate.body.velocity.y));
    return { rebound: -Math.min(...early), speed: Math.max(...late), bottom: crate.body.bottom };
  },
);

holds(
  "a static body's touching clears when the visitor leaves",
  { arcade: { gravity: { y: 600 } }, want: { stoodOn: 'up', afterTheJump: '' } },
  ({ physics, box, wall, sides, run }) => {
    const player = box(100, 250);
    const plate = wall(50, 300, 132, 16);
    physics.add.collider(player, plate);
    run(60);
    const stoodOn = sides(plate.body.touching);
    player.setVelocityY(-400);
    run(10);
    return { stoodOn, afterTheJump: sides(plate.body.touching) };
  },
);
