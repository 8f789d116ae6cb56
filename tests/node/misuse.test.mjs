// Tries every call of the API listing with bad arguments, and after destroy(). A new call is swept as it is listed.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { inspect } from 'node:util';
import * as core from 'tickloom';
import * as rot from 'tickloom/rot';

const { Coroutine, CoroutinesManager, SequenceCode, SequencePool, TaskManager, World } = core;
const JUNK = [
  undefined,
  null,
  NaN,
  -1,
  Infinity,
  'text',
  1n,
  Symbol(),
  {},
  [],
  Object.create(null),
  () => {},
];
/** Ours begin with the name of the call. This one is rot.js's. */
const CLEAR_MESSAGE = /^[\w./]+: |^Cannot unlock unlocked engine$/;

function* idle() {
  for (;;) yield;
}
const grid = () => core.costGrid(4, 4, () => 1);
const mapOptions = () => ({
  tiles: [
    [0, 0],
    [0, 0],
  ],
  tileWidth: 8,
  tileHeight: 8,
});

/** A good value for a parameter, by the first of these that its declaration matches. */
const GOOD_VALUES = [
  [/=>|Sequence(Step|Condition)|YieldCallback/, () => () => true],
  [/: (number|CoroutineExecutionAt)/, () => 1],
  [/: boolean/, () => false],
  [/^name: string$/, () => 'tl_sieve'],
  [/^name: /, () => 'ready'],
  [/^(generator|task|animation)/, idle],
  [/^coroutine/, () => new Coroutine()],
  [/^emitter/, () => new EventTarget()],
  [/^scheduler/, () => new rot.Scheduler.Simple()],
  [/^data/, (subject) => new subject.constructor().save(String)],
  [/^item/, () => Object.assign([], { getSpeed: () => 1 })],
  [/^grid/, grid],
  [/^mark/, (timeline) => timeline.mark()],
  [/^key/, () => 'key'],
  [/^parts/, () => []],
  [/^sources/, () => []],
  [/GridPoint|Partial<Point>/, () => ({ x: 1, y: 1 })],
  [/TilemapOptions/, mapOptions],
  [/Options|TileKind/, () => ({})],
  [/NumberArrayType/, () => Uint8Array],
];

const alone = (subject) => [subject, subject];
const inside = (owner, make) => [make(owner), owner];
const scheduler = (kind) => () => alone(new rot.Scheduler[kind]());

/** Each gives an instance of a class, and whatever must be destroyed to end it. */
const INSTANCES = {
  Action: scheduler('Action'),
  AnimationHandle: () =>
    inside(new rot.Engine(new rot.Scheduler.Simple(), { clock: 'manual' }), (engine) =>
      engine.animate(idle()),
    ),
  BaseScheduler: scheduler('Speed'),
  Blocked: () => inside(new World(), (world) => world.addBody().blocked),
  Body: () => inside(new World(), (world) => world.addBody()),
  Coroutine: () => inside(new CoroutinesManager(), (manager) => manager.start(idle())),
  CoroutinesManager: () => alone(new CoroutinesManager()),
  Delay: () => [new core.WaitForFrames(1)],
  DistanceMap: () => [core.distanceMap(grid(), [{ x: 0, y: 0 }]).run()],
  Engine: () => alone(new rot.Engine(new rot.Scheduler.Simple(), { clock: 'manual' })),
  EventQueue: () => alone(new rot.EventQueue()),
  FieldOfView: () => [core.fieldOfView(grid(), { x: 0, y: 0 }).run()],
  Job: () => [core.sieve(10)],
  LoopTask: () => [new core.LoopTask([1], () => {})],
  Mark: () => inside(new World(), (world) => new core.Timeline([world]).mark()),
  MarkerTask: () => [new core.MarkerTask()],
  NativeArray: () => alone(new core.NativeArray(Uint8Array, 4)),
  NativeCall: () => [core.native('tl_sieve', 10)],
  RepeatTask: () => [new core.RepeatTask(1, () => {})],
  SequenceCode: () => [new SequenceCode()],
  SequencePool: () => [new SequencePool()],
  Sequencer: () => [new SequenceCode()],
  Simple: scheduler('Simple'),
  Speed: scheduler('Speed'),
  TaskHandle: () => inside(new TaskManager(0), (tasks) => tasks.add(idle())),
  TaskManager: () => alone(new TaskManager(0)),
  Tilemap: () => inside(new World(), (world) => world.addTilemap(mapOptions())),
  Timeline: () => inside(new World(), (world) => new core.Timeline([world])),
  Vector: () => inside(new World(), (world) => world.addBody().velocity),
  WaitForSeconds: () => [new core.WaitForSeconds(1)],
  WaitUntil: () => [new core.WaitUntil(() => true)],
  WaitWhile: () => [new core.WaitWhile(() => true)],
  World: () => alone(new World()),
  Yielder: () => [new core.WaitForFrames(1)],
};

/** Takes what follows a call's name, and gives the declarations of its parameters. */
function parametersOf(signature) {
  const parameters = [''];
  let depth = 0;
  for (const token of signature.replace(/^<.*?>(?=\()/, '').match(/=>|./g)) {
    if (')>]}'.includes(token) && --depth === 0) break;
    if (token === ',' && depth === 1) parameters.push('');
    else if (depth > 0) parameters[parameters.length - 1] += token;
    if ('(<[{'.includes(token)) depth++;
  }
  return parameters.map((parameter) => parameter.trim()).filter(Boolean);
}

function listCalls() {
  const listing = readFileSync(new URL('../package/api.txt', import.meta.url), 'utf8');
  const exported = {
    ...rot.Scheduler,
    ...core,
    ...rot,
    BaseScheduler: rot.Scheduler.Simple,
    Yielder: class extends core.Yielder {},
  };
  const linesLike = (pattern) => [...listing.matchAll(new RegExp(`^tickloom(?:/rot)? ${pattern}`, 'gm'))];
  const classes = linesLike(String.raw`(\w+) .* = (?:abstract )?class `).map(([, name]) => name);

  const functions = linesLike(String.raw`.* = function (\w+)(.*)`).map(([, name, signature]) => {
    return { name, signature, perform: (_, args) => exported[name](...args) };
  });
  const members = linesLike(String.raw`(${classes.join('|')}): (?:abstract )?(get |set )?(\w+)([(<].*)`);
  return functions.concat(
    members.map(([, owner, accessor, key, signature]) => {
      const call = { name: `${owner}: ${accessor ?? ''}${key}`, signature };
      if (key === 'constructor')
        return { ...call, perform: (_, args) => new exported[owner](...args).destroy?.() };
      assert.ok(INSTANCES[owner], `INSTANCES lacks ${owner}`);
      const ways = {
        'get ': (subject) => subject[key],
        'set ': (subject, [value]) => (subject[key] = value),
      };
      return {
        ...call,
        make: INSTANCES[owner],
        perform: ways[accessor] ?? ((subject, args) => subject[key](...args)),
      };
    }),
  );
}

/** Makes the call on a new instance, with `junk` by position in place of good values. Gives what it threw. */
function attempt({ signature, make = () => [], perform }, { junk = {}, isLate = false }) {
  const [subject, owner] = make();
  const good = (parameter) => GOOD_VALUES.find(([pattern]) => pattern.test(parameter))?.[1](subject);
  const args = Object.assign(parametersOf(signature).map(good), junk);
  if (isLate) owner?.destroy();
  try {
    perform(subject, args);
  } catch (error) {
    return error;
  } finally {
    owner?.destroy();
  }
}

/** These two pass their arguments straight to eventemitter3. */
const calls = listCalls().filter(({ name }) => !/(add|remove)EventListener/.test(name));
const isUnclear = (error) => error && !CLEAR_MESSAGE.test(error.message);

test('every call takes a bad argument or refuses it clearly, and none takes a word or NaN for a number', () => {
  assert.ok(calls.length > 200);
  const faults = [];
  for (const call of calls) {
    parametersOf(call.signature).forEach((parameter, index) => {
      for (const value of JUNK) {
        const error = attempt(call, { junk: { [index]: value } });
        const mustRefuse = /^\w+\??: number$/.test(parameter) && (value === 'text' || Number.isNaN(value));
        const isRefused = error instanceof TypeError || error instanceof RangeError;
        if (isUnclear(error) || (mustRefuse && !isRefused)) {
          faults.push(`${call.name} with ${parameter} = ${inspect(value)}: ${error ?? 'taken'}`);
        }
      }
    });
  }
  assert.deepEqual(faults, []);
});

test('after destroy(), every call is harmless or fails clearly', () => {
  const errors = calls.map((call) => [call.name, attempt(call, { isLate: true })]);
  assert.deepEqual(
    errors.filter(([, error]) => isUnclear(error)),
    [],
  );
  assert.ok(errors.filter(([, error]) => /destroyed/.test(error)).length > 80);
});
