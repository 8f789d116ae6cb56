// How many boxes and coroutines fit a 60 Hz frame. The harness searches for the size.
import { CoroutinesManager, native } from 'tickloom';
import { schedulers } from './coroutines/schedulers.mjs';
import { box2d, phaser, rapier, tickloom } from './world/engines.mjs';
import { BOX, belts } from './world/scenes.mjs';

const FRAMES = 5;
const AWAKE = { canSleep: false };

// A part of a frame gives `tick()`, and `share()`: how much of its work since the last call was done.

function boxesOn(engineOf) {
  return async (size) => {
    const scene = belts(size);
    const engine = await engineOf(scene, AWAKE);
    // The foremost boxes have only 2 px to go.
    const wasCarried = ({ x }, i) => x > scene.boxes[i].x + 1 && x < scene.width - BOX / 2;
    return { tick: engine.step, share: () => engine.boxes().filter(wasCarried).length / size };
  };
}

function generatorsOn(name) {
  return async (size) => {
    const { start, tick } = await schedulers[name]();
    let steps = 0;
    const countStep = () => void steps++;
    for (let i = 0; i < size; i++) start(countStep);
    function share() {
      const taken = steps;
      steps = 0;
      return taken / (size * FRAMES);
    }
    return { tick, share };
  };
}

function cCoroutines(size) {
  const manager = new CoroutinesManager();
  const call = native('count_steps');
  for (let i = 0; i < size; i++) manager.start(call);
  const share = () => manager.start(native('take_steps')).result / (size * FRAMES);
  share();
  return { tick: () => manager.tick(1 / 60), share };
}

function frameOf(...makers) {
  return async ({ size }) => {
    const parts = await Promise.all(makers.map((make) => make(size)));
    return {
      run() {
        for (let frame = 0; frame < FRAMES; frame++) for (const { tick } of parts) tick();
      },
      result: () => parts.map(({ share }) => share()),
    };
  };
}

const shared = {
  part: 'capacity',
  size: 5000,
  most: 1_000_000,
  per: [FRAMES, 'frame'],
  c: ['coroutines/resume.c'],
  check(shares, { entrant }) {
    if (shares.some((share) => !(share > 0.95)))
      throw new Error(`${entrant} did ${shares.join(' and ')} of its work`);
  },
};

export default [
  {
    ...shared,
    name: 'capacity/boxes',
    title: 'Belt-driven boxes',
    note: 'The scene of `world/belts`, as its queues close up and are pressed. No body may sleep, so ours are kept awake.',
    entrants: {
      tickloom: frameOf(boxesOn(tickloom)),
      'Phaser Arcade': frameOf(boxesOn(phaser)),
      Box2D: frameOf(boxesOn(box2d)),
      Rapier: frameOf(boxesOn(rapier)),
    },
  },
  {
    ...shared,
    name: 'capacity/coroutines',
    title: 'Coroutines',
    note: 'Each is resumed in every frame, and counts a step. The search goes no higher than a million.',
    entrants: {
      'tickloom, C': frameOf(cCoroutines),
      'tickloom, generators': frameOf(generatorsOn('tickloom')),
      'Babylon.js': frameOf(generatorsOn('Babylon.js')),
      Excalibur: frameOf(generatorsOn('Excalibur')),
      Effection: frameOf(generatorsOn('Effection')),
    },
  },
  {
    ...shared,
    name: 'capacity/both',
    title: 'Boxes, and as many generators',
    note: 'The two above in one frame.',
    entrants: {
      tickloom: frameOf(boxesOn(tickloom), generatorsOn('tickloom')),
      'Phaser Arcade and Babylon.js': frameOf(boxesOn(phaser), generatorsOn('Babylon.js')),
      'Box2D and Babylon.js': frameOf(boxesOn(box2d), generatorsOn('Babylon.js')),
    },
  },
];
