// Compiled by types.test.mjs, and never run.
import * as ROT from 'rot-js';
import type RotAction from 'rot-js/lib/scheduler/action.js';
import type RotScheduler from 'rot-js/lib/scheduler/scheduler.js';
import type RotSpeed from 'rot-js/lib/scheduler/speed.js';
import type { Coroutine } from 'tickloom';
import { Engine, EventQueue, Scheduler, type SchedulerSave, type SpeedActor } from 'tickloom/rot';
import * as Mixed from './typed-rot.mjs';

class Monster implements SpeedActor, ROT.SpeedActor {
  id = 1;
  getSpeed = () => 1;
}

// Ours go wherever rot.js's are expected, and each engine takes the other's scheduler.
const speed = new Scheduler.Speed<Monster>();
export const asRot: [RotScheduler, RotSpeed<Monster>, RotAction<string>, ROT.EventQueue<string>, ROT.Engine] =
  [
    new Scheduler.Simple(),
    speed,
    new Scheduler.Action<string>(),
    new EventQueue<string>(),
    new Engine(new ROT.Scheduler.Simple()),
  ];
export const namespace: typeof ROT = { ...ROT, Engine, EventQueue, Scheduler };
new ROT.Engine(speed).start();

// What rot.js's declarations allow.
const monster: Monster = speed.add(new Monster(), true, 2).clear().next();
export const times: (number | undefined)[] = [speed.getTime(), speed.getTimeOf(monster), speed._queue._time];
export const repeating: Monster[] = speed._repeat;
export const current: Monster = speed._current;
export const event: string | null = new EventQueue<string>().get();
new Scheduler.Action().add('door', false).setDuration(2).remove(7);

export class Logged extends Scheduler.Action<Monster> {
  constructor() {
    super();
    this._defaultDuration = 10;
  }

  override next(): Monster {
    return super.next();
  }
}

export class Pausable extends Engine {
  get isPaused(): boolean {
    return this._lock > 0 && this._scheduler.getTime() > 0;
  }
}

// The manual's module of both libraries keeps rot.js's names, as values and as types.
export const display: Mixed.Display = new Mixed.Display();
export const mixed: Mixed.Engine = new Mixed.Engine(new Mixed.Scheduler.Speed({ turnTime: 100 }), {
  frameMs: 0,
});

// What is ours alone.
declare function count(): Generator<undefined, number>;
const save: SchedulerSave<number> = speed.save(({ id }) => id);
speed.load(JSON.parse(JSON.stringify(save)), (id) => repeating[id]);
const engine = new Engine<string>(speed, {
  clock: 'manual',
  onError: (error: Error, actor: Monster) => [error, actor],
});
export const key: Promise<string> = engine.nextInput();
export const maybeKey: Promise<string | undefined> = engine.nextInput({ timeoutMs: 50 });
export const menuKey: Promise<string> = engine.nextInput({ signal: new AbortController().signal });
export const landed: Promise<number | undefined> = (async () =>
  await engine.animate(count(), { blocking: 'input' }))();
export const flight: Coroutine<number> = engine.animate(
  (function* () {
    yield;
    return 1;
  })(),
  { parallel: true },
);

// @ts-expect-error A Speed scheduler's actors have a speed.
speed.add({}, true);
// @ts-expect-error A generator function must be called first.
engine.animate(function* () {});
// @ts-expect-error A wait that may time out may give no key.
export const sureKey: Promise<string> = engine.nextInput({ timeoutMs: 50 });
// @ts-expect-error This engine's input is text.
engine.sendInput(5);
