// World.step beside Phaser Arcade, Box2D and Rapier, and alone in the cases that could make it hang or swell.
import { memoryInUse } from 'tickloom';
import { box2d, phaser, rapier, tickloom } from './world/engines.mjs';
import { belts, gas, outcomeOf, pile } from './world/scenes.mjs';

const ENGINES = { tickloom, 'Phaser Arcade': phaser, Box2D: box2d, Rapier: rapier };
const TARGETS = [
  { against: 'Phaser Arcade', faster: [20, 50] },
  { against: ['Box2D', 'Rapier'], faster: [7, 15] },
];
const PEERS =
  "Phaser is its Arcade world's update and postUpdate, with one group that collides with itself. Box2D (4 substeps) " +
  'and Rapier (SIMD) run on one thread at 32 px a metre, with rotation locked, no friction and their other defaults.';
const SIZE = 5000;
const MOST_BYTES_A_BODY = 4096;

function expect(condition, entrant, result) {
  if (!condition) throw new Error(`${entrant} fell short: ${JSON.stringify(result)}`);
}

/** `settle` steps are run untimed, and more of them in a taller room. With `restarts`, each run begins afresh. */
function entrant(engineOf, sceneOf, { steps, settle = 0, restarts = false, describe = outcomeOf }) {
  return async ({ size }) => {
    const scene = sceneOf(size);
    const engine = await engineOf(scene);
    const run = (count) => {
      for (let i = 0; i < count; i++) engine.step();
    };
    const runUp = () => run(settle * (scene.gravity ? Math.max(1, Math.sqrt(size / SIZE)) : 1));
    if (!restarts) runUp();
    return {
      reset() {
        if (!restarts) return;
        engine.restart();
        runUp();
      },
      run: () => run(steps),
      result: () => describe(scene, engine.boxes()),
      dispose: () => engine.dispose(),
    };
  };
}

/** Peers may leave overlaps, as they do in a game. We may not. */
function sideBySide({ name, title, note, scene, isDone, ...plan }) {
  return {
    name: `world/${name}`,
    title: `World.step, {size} boxes: ${title}`,
    note: `${note} ${PEERS}`,
    size: SIZE,
    per: [plan.steps, 'step'],
    entrants: Object.fromEntries(
      Object.entries(ENGINES).map(([key, engine]) => [key, entrant(engine, scene, plan)]),
    ),
    check(result, { size, entrant: who }) {
      expect(result.count === size && result.insideShare > 0.99 && isDone(result, size), who, result);
      if (who === 'tickloom') expect(result.insideShare === 1 && result.deepestOverlap < 1e-6, who, result);
    },
    targets: TARGETS,
  };
}

function hardCase(name, title, note, scene) {
  const steps = 5;
  const describe = ({ boxes: start }, boxes) => ({
    movedShare: boxes.filter(({ x }, i) => Number.isFinite(x) && x !== start[i].x).length / boxes.length,
    bytesABody: memoryInUse() / boxes.length,
  });
  return {
    name: `world/hard/${name}`,
    title: `World.step, {size} boxes: ${title}`,
    note: `${note} The first ${steps} steps are timed, and all must fit in ${MOST_BYTES_A_BODY} bytes a body.`,
    size: 50_000,
    scales: false,
    per: [steps, 'step'],
    entrants: { tickloom: entrant(tickloom, scene, { steps, restarts: true, describe }) },
    check: (result) =>
      expect(result.movedShare > 0.99 && result.bytesABody < MOST_BYTES_A_BODY, 'tickloom', result),
  };
}

function oneSpot(size) {
  const scene = gas(size);
  return { ...scene, boxes: scene.boxes.map((box) => ({ ...box, x: scene.width / 2, y: scene.height / 2 })) };
}

function withHugeBody(size) {
  const scene = gas(size);
  const huge = { y: scene.height, width: scene.width, height: 1e6, velocity: { y: -60 }, mass: 1e6 };
  return { ...scene, height: scene.height + huge.height, addMore: (world) => world.addBody(huge) };
}

function withDistantBody(size) {
  const distant = { x: 1e12, y: 1e12, velocity: { x: 100 } };
  return { ...gas(size), width: 2e12, height: 2e12, addMore: (world) => world.addBody(distant) };
}

/** Boxes that did not collide would have a height of 0. Phaser's pile sinks to under a tenth of the true one. */
const isHeaped = ({ pileHeight, travel }) => pileHeight > 0.01 && pileHeight < 2 && travel > 100;

export default [
  sideBySide({
    name: 'gas',
    title: 'gas',
    note:
      'One 8 px box to each 24 px square of a room, at up to 100 px/s on each axis, with a bounce of 1. ' +
      "Its second half second is timed, as Box2D's gas cools in time.",
    scene: gas,
    steps: 30,
    settle: 30,
    restarts: true,
    isDone: ({ speed, travel, sunkShare }) => speed > 20 && travel > 10 && sunkShare < 0.05,
  }),
  sideBySide({
    name: 'pile-falling',
    title: 'a pile falls',
    note: 'The same boxes with no bounce, for the first 2.5 s under a gravity of 600 px/s².',
    scene: pile,
    steps: 150,
    restarts: true,
    // A larger room takes longer to fall through.
    isDone: (result, size) => (size > SIZE ? result.travel > 100 : isHeaped(result)),
  }),
  {
    ...sideBySide({
      name: 'pile-settling',
      title: 'a pile falls and settles',
      note: 'The same for the first 4 s.',
      scene: pile,
      steps: 240,
      restarts: true,
      isDone: isHeaped,
    }),
    scales: false,
  },
  sideBySide({
    name: 'pile-resting',
    title: 'a pile at rest',
    note: 'The same pile after those 4 s. With no friction, many of its boxes still slide sideways.',
    scene: pile,
    steps: 10,
    settle: 240,
    isDone: isHeaped,
  }),
  sideBySide({
    name: 'belts',
    title: 'belts',
    note:
      'Lanes of belt tiles at 120 px/s close up queues of 50 boxes and press them against a wall, for 1.5 s. ' +
      'Ours sleep once they are pressed, as those of Box2D and Rapier may. ' +
      "The peers have no tiles to read: Phaser's boxes are given the belt's velocity, and the others a damped pull.",
    scene: belts,
    steps: 90,
    restarts: true,
    isDone: ({ queueLength }) => queueLength > 0.3 && queueLength < 1.1,
  }),
  hardCase('crowd', 'gas', 'The gas at ten times the size.', gas),
  hardCase('one-spot', 'all on one spot', 'A burst from one point.', oneSpot),
  hardCase('huge', 'and one huge body', 'A body a million pixels tall ploughs into the gas.', withHugeBody),
  hardCase('distant', 'and one distant body', 'One body is 10¹² px from the gas.', withDistantBody),
];
