// World.step with lanes, beside the same items on plain belts.
import { ALL, World } from 'tickloom';
import { BELT_SPEED, BOX, DT, LANE_HEIGHT as TILE, QUEUE_LENGTH, belts } from './world/scenes.mjs';

const STEPS = 90;
const TRAVEL = BELT_SPEED * STEPS * DT;

/** The belts go on for `runOut` tiles beyond the scene's room, and end at a wall. */
function entrant(lanes, runOut) {
  return ({ size }) => {
    const { width, height, boxes } = belts(size);
    const world = new World();
    world.addTilemap({
      tiles: Array(height / TILE).fill([...Array(width / TILE + runOut).fill(1), 2]),
      tileWidth: TILE,
      tileHeight: TILE,
      kinds: { 1: { belt: { x: BELT_SPEED } }, 2: { blocks: ALL } },
      lanes,
    });
    const bodies = boxes.map(({ x, y }) => world.addBody({ x, y, width: BOX, height: BOX }));
    const start = world.snapshot();
    const endOf = (i) =>
      Math.min(boxes[i].x + TRAVEL, width + runOut * TILE - BOX * ((i % QUEUE_LENGTH) + 1));
    return {
      reset: () => world.restore(start),
      run() {
        for (let i = 0; i < STEPS; i++) world.step(DT);
      },
      result: () =>
        bodies.filter(({ x, y }, i) => !(Math.abs(x - endOf(i)) < 1e-6 && y === boxes[i].y)).length,
      dispose: () => world.destroy(),
    };
  };
}

function workload(name, title, note, runOut) {
  return {
    name: `lanes/${name}`,
    title: `World.step, {size} items on lanes: ${title}`,
    note,
    size: 5000,
    per: [STEPS, 'step'],
    entrants: { tickloom: entrant(true, runOut), 'plain belts': entrant(false, runOut) },
    check(misplaced, { entrant: who }) {
      if (misplaced !== 0) throw new Error(`${who} left ${misplaced} items in the wrong place`);
    },
    targets: [{ against: 'plain belts', timeAtMost: [1.5, 1] }],
  };
}

export default [
  workload('flowing', 'flowing', 'Lines of 50 items, 2 px apart, travel at 120 px/s for 1.5 s.', 16),
  workload(
    'queueing',
    'queueing',
    'The same lines close up at the ends of their belts. Those on plain belts then sleep, and those on lanes do not.',
    0,
  ),
];
