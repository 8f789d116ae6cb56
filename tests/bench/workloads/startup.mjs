import { box2d, rapier, tickloom } from './world/engines.mjs';
import { pile } from './world/scenes.mjs';

/** The library's JavaScript is fetched first, untimed. Ours is part of the workload's bundle. */
function firstStep(engineOf, load) {
  return async () => {
    await load?.();
    const scene = pile(1);
    let engine;
    return {
      async run() {
        engine = await engineOf(scene);
        engine.step();
      },
      result: () => Math.round(engine.boxes()[0].vy - scene.boxes[0].vy),
    };
  };
}

export default [
  {
    name: 'startup/first-step',
    title: 'From a loaded script to the first physics step',
    note: 'Each round has a new process or page. It decodes or reads the wasm, compiles it, makes a world of one box and steps it.',
    cold: true,
    targets: [{ against: 'Box2D', faster: [4, 8] }],
    per: [1, 'start'],
    entrants: {
      tickloom: firstStep(tickloom),
      Box2D: firstStep(box2d, () => import('box2d3-wasm')),
      Rapier: firstStep(rapier, () => import('@dimforge/rapier2d-simd-compat')),
    },
  },
];
