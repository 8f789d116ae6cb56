// Runs steps, and calls the game's listeners between their stages.
import {
  TL_ERR_BUSY,
  TL_EVENT_COLLIDE,
  TL_EVENT_CRUSH,
  TL_EVENT_OVERLAP,
  TL_EVENT_TILE,
  TL_OBSTACLE_BODY,
  TL_OBSTACLE_TILE,
} from '../bindings/generated.js';
import {
  bodyIdOf,
  columnOf,
  eventAt,
  eventCount,
  obstacleOf,
  otherIdOf,
  rowOf,
  sideOf,
  typeOf,
} from '../bindings/world-events.js';
import { throwAll } from '../runtime/errors.js';
import { errorFor } from '../runtime/status.js';
import { Body } from './body.js';
import type { Reporter, WorldEmitter } from './emitter.js';
import type { WorldEvents } from './events.js';
import { sortBodies } from './sorting.js';
import type { WorldState } from './state.js';
import { SIDES } from './values.js';

/** Callbacks that keep causing new meetings, as by spawning, are heard this many times in a step. */
const MOST_ROUNDS = 8;
/** The share of a step by which rounding may leave the elapsed time short. */
const STEP_TOLERANCE = 1e-7;

const isGone = (subject: unknown): boolean => subject instanceof Body && subject.destroyed;

export class Stepper implements Reporter {
  /** A step has begun to move bodies, and has yet to call back for all of it. */
  isMidStep = false;
  private readonly state: WorldState;
  private readonly emitter: WorldEmitter;
  private readonly errors: unknown[] = [];
  private isRunning = false;
  private hasCalledBack = false;
  /** The world's, when the event that is being reported began. */
  private eventEpoch = 0;

  constructor(state: WorldState, emitter: WorldEmitter) {
    this.state = state;
    this.emitter = emitter;
  }

  step(dt: number): void {
    const call = 'World.step';
    this.begin(call);
    this.runStep(call, dt, false);
    this.end(call);
  }

  advance(elapsed: number, dt: number, maxSteps: number): number {
    const call = 'World.advance';
    const { state } = this;
    this.begin(call);
    const { epoch } = state;
    const total = state.unspentTime + elapsed;
    const due = Math.floor(total / dt + STEP_TOLERANCE);
    state.unspentTime = due > maxSteps ? maxSteps * dt : total;

    for (let left = Math.min(due, maxSteps); left > 0 && state.epoch === epoch; left--) {
      this.runStep(call, dt, true);
    }
    this.end(call);
    return state.pointer ? Math.min(Math.max(state.unspentTime / dt, 0), 1) : 0;
  }

  fail(error: unknown): void {
    this.errors.push(error);
  }

  isOvertaken(a: unknown, b: unknown): boolean {
    return this.state.epoch !== this.eventEpoch || isGone(a) || isGone(b);
  }

  private begin(call: string): void {
    this.state.live(call);
    if (this.isRunning) throw errorFor(TL_ERR_BUSY, call);
    this.isRunning = true;
  }

  private end(call: string): void {
    this.isRunning = false;
    if (this.errors.length > 0) throwAll(this.errors.splice(0), call);
  }

  private runStep(call: string, dt: number, spendsTime: boolean): void {
    try {
      if (this.isHeard('beforeStep')) this.emit('beforeStep', dt, undefined);
      if (!this.state.pointer) return;
      // Only now, so that a snapshot from `beforeStep` has this step ahead of it. One restored there may have less.
      if (spendsTime && this.state.unspentTime > dt / 2) this.state.unspentTime -= dt;
      this.isMidStep = true;
      this.state.step(call, dt, this.wantedEvents());
      sortBodies(this.state, this);
      if (this.state.pointer) this.report(call);
    } catch (error) {
      this.fail(error);
    }
    this.isMidStep = false;
  }

  private isHeard(name: keyof WorldEvents): boolean {
    return this.emitter.listenerCount(name) > 0;
  }

  private wantedEvents(): number {
    // C code may read the events too.
    if (this.state.isLent) return TL_EVENT_COLLIDE | TL_EVENT_OVERLAP | TL_EVENT_CRUSH | TL_EVENT_TILE;
    return (
      (this.isHeard('collide') || this.isHeard('bounds') ? TL_EVENT_COLLIDE : 0) |
      (this.isHeard('overlap') ? TL_EVENT_OVERLAP : 0) |
      (this.isHeard('crush') ? TL_EVENT_CRUSH : 0) |
      (this.isHeard('tile') ? TL_EVENT_TILE : 0)
    );
  }

  /** Calls back, settles what the callbacks wrote, and calls back for what that brought about. */
  private report(call: string): void {
    const { state } = this;
    const { epoch } = state;
    for (let round = 0, next = 0; round < MOST_ROUNDS; round++) {
      this.hasCalledBack = false;
      while (next < eventCount(state)) {
        this.deliver(eventAt(state, next++));
        if (state.epoch !== epoch) return;
      }
      if (!this.hasCalledBack) return;
      state.followUp(call);
    }
  }

  /** Skips an event that an earlier callback has overtaken. */
  private deliver(event: number): void {
    const { state } = this;
    const body = state.bodyAt(bodyIdOf(event));
    if (!body) return;

    const type = typeOf(event);
    const obstacle = obstacleOf(event);
    const isCrush = type === TL_EVENT_CRUSH;
    if (obstacle === TL_OBSTACLE_BODY) {
      const other = state.bodyAt(otherIdOf(event));
      if (other)
        this.emit(isCrush ? 'crush' : type === TL_EVENT_OVERLAP ? 'overlap' : 'collide', body, other);
    } else if (obstacle === TL_OBSTACLE_TILE) {
      const tile = state.mapAt(otherIdOf(event))?.tile(columnOf(event), rowOf(event));
      if (tile && (isCrush || tile.map.touches(tile.kind, body.category))) {
        this.emit(isCrush ? 'crush' : 'tile', body, tile);
      }
    } else if (isCrush) {
      this.emit('crush', body, null);
    } else {
      this.emit('bounds', body, SIDES[31 - Math.clz32(sideOf(event))]);
    }
  }

  private emit(name: keyof WorldEvents, a: unknown, b: unknown): void {
    this.eventEpoch = this.state.epoch;
    if (this.emitter.report(this, name, a, b)) this.hasCalledBack = true;
  }
}
