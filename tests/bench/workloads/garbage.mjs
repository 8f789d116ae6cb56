// What a steady frame allocates. Each run holds `per[0]` frames.
import { CoroutinesManager, RepeatTask, TaskManager, WaitForSeconds, native } from 'tickloom';
import { Scheduler } from 'tickloom/rot';
import { phaser, tickloom } from './world/engines.mjs';
import { gas } from './world/scenes.mjs';

const FRAMES = 1000;
const DT = 1 / 60;

/** `make(size)` gives `{ frame, progress }`. Whatever `progress()` gives must change as the frames pass. */
function entrantOf(make) {
  return async ({ size }) => {
    const { frame, progress } = await make(size);
    let before;
    return {
      reset() {
        before = progress();
      },
      run() {
        for (let i = 0; i < FRAMES; i++) frame();
      },
      result: () => progress() !== before,
    };
  };
}

function workload(name, title, makers, more) {
  return {
    name: `garbage/${name}`,
    part: 'garbage',
    title,
    size: 500,
    per: [FRAMES, 'frame'],
    entrants: Object.fromEntries(Object.entries(makers).map(([entrant, make]) => [entrant, entrantOf(make)])),
    check(hasProgressed, { entrant }) {
      if (!hasProgressed) throw new Error(`${entrant} did nothing`);
    },
    ...more,
  };
}

function generators(size) {
  const manager = new CoroutinesManager();
  const pause = new WaitForSeconds(0.1);
  let steps = 0;
  function* patrol() {
    for (;;) {
      steps++;
      yield;
      yield pause;
    }
  }
  for (let i = 0; i < size; i++) manager.start(patrol());
  return { frame: () => manager.tick(DT), progress: () => steps };
}

/** The same resumes with no scheduler: a pause is six frames. */
function bareGenerators(size) {
  let steps = 0;
  let now = 0;
  function* patrol() {
    for (;;) {
      steps++;
      yield 1;
      yield 6;
    }
  }
  const patrols = Array.from({ length: size }, patrol);
  const dueFrames = new Int32Array(size);
  function frame() {
    for (let i = 0; i < size; i++) if (dueFrames[i] === now) dueFrames[i] += patrols[i].next().value;
    now++;
  }
  return { frame, progress: () => steps };
}

function cCoroutines(size) {
  const manager = new CoroutinesManager();
  for (let i = 0; i < size; i++) manager.start(native('count_steps'));
  let steps = 0;
  return {
    frame: () => manager.tick(DT),
    progress: () => (steps += manager.start(native('take_steps')).result),
  };
}

const boxes = (engineOf) => async (size) => {
  const engine = await engineOf(gas(size));
  return { frame: engine.step, progress: () => engine.boxes()[0].x };
};

function turns(Speed, size) {
  const scheduler = new Speed();
  for (let i = 0; i < size; i++)
    scheduler.add(
      {
        speed: 50 + i,
        getSpeed() {
          return this.speed;
        },
      },
      true,
    );
  function frame() {
    for (let turn = 0; turn < 10; turn++) scheduler.next();
  }
  return { frame, progress: () => scheduler.getTime() };
}

function task() {
  const tasks = new TaskManager(0.1);
  const endless = new RepeatTask(2 ** 30, () => {});
  tasks.add(endless);
  return { frame: () => tasks.tick(), progress: () => endless.progress };
}

/** The same budget with no manager. */
function bareSteps() {
  let steps = 0;
  function frame() {
    const deadline = performance.now() + 0.1;
    do steps = (steps + 16) | 0;
    while (performance.now() < deadline);
  }
  return { frame, progress: () => steps };
}

export default [
  workload('c', '{size} C coroutines', { tickloom: cCoroutines }, { c: ['coroutines/resume.c'] }),
  workload(
    'generators',
    '{size} generators that yield and sleep',
    { tickloom: generators, 'bare generators': bareGenerators },
    {
      note: 'V8 itself makes a result object at each `yield`, whoever resumes the generator. The bare loop makes the same resumes with no scheduler.',
    },
  ),
  workload('world', 'World.step, {size} boxes of gas', {
    tickloom: boxes(tickloom),
    'Phaser Arcade': boxes(phaser),
  }),
  workload('turns', 'Ten turns among {size} actors', {
    tickloom: (size) => turns(Scheduler.Speed, size),
    'rot.js': async (size) => turns((await import('rot-js')).Scheduler.Speed, size),
  }),
  workload(
    'tasks',
    'A RepeatTask with a budget of 0.1 ms',
    { tickloom: task, 'the clock alone': bareSteps },
    {
      note: 'Node makes a number of 16 B on its heap for each reading of the clock, and these empty steps have one reading to every 16. Chromium makes none. The other loop only reads the clock until the budget is spent.',
    },
  ),
];
