// Runs steps, and calls the game's listeners between their stages.
import type { EventEmitter } from 'eventemitter3';
import { throwAll } from '../runtime/errors.js';
import * as layout from '../runtime/physics-layout.js';
import { elementOf, readByte, readDouble, readWord, writeDouble, writeWord } from '../runtime/records.js';
import { ERR_BUSY, errorFor, throwOnFailure } from '../runtime/status.js';
import { Body } from './body.js';
import type { WorldEvents } from './events.js';
import type { WorldState } from './state.js';
import { SIDES } from './values.js';

/** How eventemitter3 keeps a listener. */
interface Listener {
  fn: (a: unknown, b: unknown) => void;
  context: unknown;
  once: boolean;
}
type Listeners = Partial<Record<keyof WorldEvents, Listener | Listener[]>>;

/** Callbacks that keep causing new meetings, as by spawning, are heard this many times in a step. */
const MOST_ROUNDS = 8;
/** The share of a step by which rounding may leave the elapsed time short. */
const STEP_TOLERANCE = 1e-7;

const isGone = (subject: unknown): boolean => subject instanceof Body && subject.destroyed;

export class Stepper {
  readonly #state: WorldState;
  readonly #emitter: EventEmitter<WorldEvents>;
  readonly #errors: unknown[] = [];
  #isRunning = false;
  #hasCalledBack = false;

  constructor(state: WorldState, emitter: EventEmitter<WorldEvents>) {
    this.#state = state;
    this.#emitter = emitter;
  }

  step(dt: number): void {
    const call = 'World.step';
    this.#begin(call);
    this.#runStep(call, dt);
    this.#end(call);
  }

  advance(elapsed: number, dt: number, maxSteps: number): number {
    const call = 'World.advance';
    const state = this.#state;
    const world = this.#begin(call);
    const { epoch } = state;
    const total = readDouble(world, layout.WORLD_UNSPENT_TIME) + elapsed;
    const due = Math.floor(total / dt + STEP_TOLERANCE);
    writeDouble(world, layout.WORLD_UNSPENT_TIME, due > maxSteps ? maxSteps * dt : total);

    for (let left = Math.min(due, maxSteps); left > 0 && state.epoch === epoch; left--) {
      writeDouble(world, layout.WORLD_UNSPENT_TIME, readDouble(world, layout.WORLD_UNSPENT_TIME) - dt);
      this.#runStep(call, dt);
    }
    this.#end(call);
    return state.pointer ? Math.min(Math.max(readDouble(world, layout.WORLD_UNSPENT_TIME) / dt, 0), 1) : 0;
  }

  #begin(call: string): number {
    const world = this.#state.locate(call);
    if (this.#isRunning) throw errorFor(ERR_BUSY, call);
    this.#isRunning = true;
    return world;
  }

  #end(call: string): void {
    this.#isRunning = false;
    if (this.#errors.length > 0) throwAll(this.#errors.splice(0), call);
  }

  #runStep(call: string, dt: number): void {
    const state = this.#state;
    try {
      if (this.#listeners.beforeStep) this.#emit('beforeStep', dt, undefined);
      if (!state.pointer) return;
      writeWord(state.locate(call), layout.WORLD_RECORDED_EVENTS, this.#wantedEvents());
      throwOnFailure(state.wasm.world_step(state.pointer, dt), call);
      this.#report(call);
    } catch (error) {
      this.#errors.push(error);
    }
  }

  get #listeners(): Listeners {
    return (this.#emitter as unknown as { _events: Listeners })._events;
  }

  #wantedEvents(): number {
    const { collide, bounds, overlap, crush, tile } = this.#listeners;
    // C code may read the events too.
    if (this.#state.isLent) return layout.COLLIDE | layout.OVERLAP | layout.CRUSH | layout.TILE;
    return (
      (collide || bounds ? layout.COLLIDE : 0) |
      (overlap ? layout.OVERLAP : 0) |
      (crush ? layout.CRUSH : 0) |
      (tile ? layout.TILE : 0)
    );
  }

  /** Calls back, settles what the callbacks wrote, and calls back for what that brought about. */
  #report(call: string): void {
    const state = this.#state;
    const { epoch } = state;
    const world = state.locate(call);
    for (let round = 0, next = 0; round < MOST_ROUNDS; round++) {
      this.#hasCalledBack = false;
      while (next < readWord(world, layout.WORLD_EVENT_COUNT)) {
        this.#deliver(elementOf(world, layout.WORLD_EVENTS, next++, layout.EVENT_DOUBLES));
        if (state.epoch !== epoch) return;
      }
      if (!this.#hasCalledBack) return;
      throwOnFailure(state.wasm.world_follow_up(state.pointer), call);
    }
  }

  /** Skips an event that an earlier callback has overtaken. */
  #deliver(event: number): void {
    const state = this.#state;
    const type = readByte(event, layout.EVENT_TYPE);
    const obstacle = readByte(event, layout.EVENT_OBSTACLE);
    const body = state.bodyAt(event, layout.EVENT_BODY);
    if (!body) return;

    const isCrush = type === layout.CRUSH;
    if (obstacle === layout.OBSTACLE_BODY) {
      const other = state.bodyAt(event, layout.EVENT_OTHER);
      if (other) this.#emit(isCrush ? 'crush' : type === layout.OVERLAP ? 'overlap' : 'collide', body, other);
    } else if (obstacle === layout.OBSTACLE_TILE) {
      const map = state.mapAt(event, layout.EVENT_OTHER);
      const tile = map?.tile(readWord(event, layout.EVENT_COLUMN), readWord(event, layout.EVENT_ROW));
      if (tile && (isCrush || tile.map.touches(tile.kind, body.category))) {
        this.#emit(isCrush ? 'crush' : 'tile', body, tile);
      }
    } else if (isCrush) {
      this.#emit('crush', body, null);
    } else {
      this.#emit('bounds', body, SIDES[31 - Math.clz32(readByte(event, layout.EVENT_SIDE))]);
    }
  }

  /** In place of `emit`, with which a listener that throws would cost the later ones their turn. */
  #emit(name: keyof WorldEvents, a: unknown, b: unknown): void {
    const listeners = this.#listeners[name];
    if (!listeners) return;
    this.#hasCalledBack = true;
    const { epoch } = this.#state;
    const count = Array.isArray(listeners) ? listeners.length : 1;
    for (let i = 0; i < count; i++) {
      if (i > 0 && (this.#state.epoch !== epoch || isGone(a) || isGone(b))) return;
      const { fn, context, once } = Array.isArray(listeners) ? listeners[i] : listeners;
      if (once) this.#emitter.removeListener(name, fn as never, undefined, true);
      try {
        fn.call(context, a, b);
      } catch (error) {
        this.#errors.push(error);
      }
    }
  }
}
