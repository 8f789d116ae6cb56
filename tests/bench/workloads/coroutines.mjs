import { EventEmitter } from 'eventemitter3';
import { CoroutinesManager, WaitForEvent, WaitForSeconds, memoryInUse, native } from 'tickloom';
import { forEver, schedulers } from './coroutines/schedulers.mjs';

const PEERS = ['Babylon.js', 'Excalibur', 'Effection'];
const FRAME = 1 / 60;
const TICKS = 20;
const IDLE_TICKS = 50_000;

let steps = 0;

function countStep() {
  steps++;
}

function takeSteps() {
  const taken = steps;
  steps = 0;
  return taken;
}

function repeat(count, work) {
  return () => {
    for (let i = 0; i < count; i++) work();
  };
}

const forEachScheduler = (entrant) =>
  Object.fromEntries(
    Object.entries(schedulers).map(([name, make]) => [
      name,
      async (options) => entrant(await make(), options),
    ]),
  );

function bareLoop({ size }) {
  const generators = Array.from({ length: size }, () => forEver(countStep));
  function tick() {
    for (let i = 0; i < size; i++) generators[i].next();
  }
  tick();
  return { run: repeat(TICKS, tick), result: takeSteps };
}

function startNatives(size) {
  const manager = new CoroutinesManager();
  const call = native('count_steps');
  for (let i = 0; i < size; i++) manager.start(call);
  return manager;
}

const callsThrough =
  (name) =>
  ({ size }) => {
    const manager = new CoroutinesManager();
    let sum;
    return {
      run: () => (sum = manager.start(native(name, size)).result),
      result: () => sum,
      dispose: () => manager.destroy(),
    };
  };

function sleepers(count) {
  const manager = new CoroutinesManager();
  function* sleep(seconds) {
    yield new WaitForSeconds(seconds);
  }
  for (let i = 0; i < count; i++) manager.start(sleep(1e7 + ((i * 7919) % count)));
  manager.start(forEver(countStep));
  return {
    run: repeat(IDLE_TICKS, () => manager.tick(FRAME)),
    result: takeSteps,
    dispose: () => manager.destroy(),
  };
}

export default [
  {
    name: 'coroutines/c',
    title: 'Resume {size} C coroutines, one call deep',
    note: "Each counts a step and yields. The fibers are Emscripten's own, built at -O3 with Asyncify; the bare loop calls `next()` on an array of generators that do the same.",
    size: 10_000,
    per: [(size) => size * TICKS, 'resume'],
    c: ['coroutines/resume.c'],
    peerC: { source: 'coroutines/fiber-swap.c', flags: ['-sASYNCIFY', '-sALLOW_MEMORY_GROWTH'] },
    entrants: {
      tickloom({ size }) {
        const manager = startNatives(size);
        const result = () => manager.start(native('take_steps')).result;
        result();
        return { run: repeat(TICKS, () => manager.tick(FRAME)), result, dispose: () => manager.destroy() };
      },
      async emscripten_fiber_swap({ size, loadPeerC }) {
        const module = await loadPeerC();
        module._create_workers(size);
        return { run: repeat(TICKS, () => module._tick()), result: () => module._take_steps() };
      },
      'bare generators': bareLoop,
    },
    targets: [
      { against: 'emscripten_fiber_swap', faster: [8, 16] },
      { against: 'bare generators', timeAtMost: [2, 1] },
    ],
  },
  {
    name: 'coroutines/call',
    title: 'Call the game from C with two numbers',
    note: 'One coroutine calls the same function through `tl_call`, by name, and through a `TL_IMPORT` declaration.',
    size: 100_000,
    per: [(size) => size, 'call'],
    c: ['coroutines/calls.c'],
    imports: { add: (a, b) => a + b },
    entrants: { tickloom: callsThrough('add_by_call'), TL_IMPORT: callsThrough('add_by_import') },
    targets: [{ against: 'TL_IMPORT', timeAtMost: [10, 3] }],
  },
  {
    name: 'coroutines/c-memory',
    title: 'Memory of a suspended C coroutine with no addressable locals',
    note: "The growth of `memoryInUse()` over 10,000 of them, the scheduler's share included. The handle in JavaScript is not counted. minicoro's default is 56 KB.",
    size: 10_000,
    unit: 'B',
    c: ['coroutines/resume.c'],
    entrants: {
      tickloom: ({ size }) => ({
        sample() {
          const before = memoryInUse();
          const manager = startNatives(size);
          manager.tick(FRAME);
          const bytes = memoryInUse() - before;
          manager.destroy();
          return bytes / size;
        },
      }),
    },
    targets: [{ atMost: [256, 128] }],
  },
  {
    name: 'coroutines/generators',
    title: 'Resume {size} generators each tick',
    note: "Babylon.js runs them on an Observable, Excalibur on its engine's clock with nothing drawn, and Effection as tasks that share one operation a frame.",
    size: 10_000,
    per: [(size) => size * TICKS, 'resume'],
    entrants: {
      ...forEachScheduler(({ start, tick, dispose }, { size }) => {
        for (let i = 0; i < size; i++) start(countStep);
        return { run: repeat(TICKS, tick), result: takeSteps, dispose };
      }),
      'bare generators': bareLoop,
    },
    targets: [
      { against: 'bare generators', timeAtMost: [2, 1.2] },
      { against: PEERS, faster: [1, 2] },
    ],
  },
  {
    name: 'coroutines/churn',
    title: 'Start {size} generators, resume each once and stop them',
    note: 'Each library stops them in its cheapest way. Only tickloom and Effection run their `finally` blocks.',
    size: 2000,
    per: [(size) => size * 5, 'coroutine'],
    entrants: forEachScheduler(({ start, stopAll, tick, dispose }, { size }) => ({
      async run() {
        for (let round = 0; round < 5; round++) {
          const handles = [];
          for (let i = 0; i < size; i++) handles.push(start(countStep));
          tick();
          await stopAll(handles);
          tick();
        }
      },
      result: takeSteps,
      dispose,
    })),
    targets: [{ against: PEERS, faster: [1, 2] }],
  },
  {
    name: 'coroutines/event',
    title: 'Start {size} coroutines that wait for one event, and emit it',
    note: 'The peer has no coroutines: it adds a plain `once` listener for each to the same kind of emitter.',
    size: 2000,
    per: [(size) => size, 'waiter'],
    entrants: {
      tickloom({ size }) {
        const [manager, emitter] = [new CoroutinesManager(), new EventEmitter()];
        function* guard() {
          yield new WaitForEvent(emitter, 'alarm');
          countStep();
        }
        function run() {
          for (let i = 0; i < size; i++) manager.start(guard());
          emitter.emit('alarm');
          manager.tick(FRAME);
        }
        return { run, result: takeSteps, dispose: () => manager.destroy() };
      },
      eventemitter3({ size }) {
        const emitter = new EventEmitter();
        function run() {
          for (let i = 0; i < size; i++) emitter.once('alarm', () => countStep());
          emitter.emit('alarm');
        }
        return { run, result: takeSteps };
      },
    },
  },
  {
    name: 'coroutines/sleepers',
    title: 'A tick with {size} sleepers',
    note: 'One more coroutine runs in every tick.',
    size: 100_000,
    per: [IDLE_TICKS, 'tick'],
    entrants: {
      tickloom: ({ size }) => sleepers(size),
      'tickloom with 100': () => sleepers(100),
    },
    targets: [{ against: 'tickloom with 100', timeAtMost: [2, 1] }],
  },
];
