// The saved form of a scheduler. docs/saves.md describes it.
import { describe, isObject, refuseType, requireFunction } from '../runtime/checks.js';
import type { QueueState } from '../bindings/turns.js';

/** What names an actor in a save. */
export type ActorId = string | number;

/** A number, or the spelling of one that JSON would lose. */
export type SavedTime = number | 'Infinity' | '-Infinity' | '-0';

/** What `scheduler.save()` gives. Actors are named once, in `actors`, and elsewhere by their place in it. */
export interface SchedulerSave<Id extends ActorId = ActorId> {
  /** Of the format: 2. */
  version: number;
  /** `Simple`, `Speed` or `Action`. */
  kind: string;
  /** The scheduler's option, which loading takes over. */
  exact: boolean;
  /** The time that has passed. */
  time: SavedTime;
  /** Each actor's id. A game may rename them. */
  actors: Id[];
  /** The actor whose turn it is, or -1. */
  current: number;
  /** Whether an engine had begun that turn and not ended it. Version 1 lacks this. */
  inTurn?: boolean;
  /** The wait after that turn, if `setTimeOf` has set one. Version 1 lacks this. */
  wait?: SavedTime | null;
  /** For `Speed` its option, which loading takes over; otherwise 1. Version 1 lacks this. */
  turnTime?: number;
  /** The actors that repeat. */
  repeat: number[];
  /** The queued turns, in the order of the heap. */
  queue: [actor: number, delay: SavedTime, order: number][];
  /** For `Action`, the current turn's duration and the default one. */
  durations: SavedTime[];
  /** Covers the state, but not the ids. */
  checksum: number;
}

/** @internal */
export interface SchedulerState<T> extends QueueState<T> {
  current: T | null;
  isInTurn: boolean;
  wait: number | undefined;
  repeat: T[];
  durations: number[];
  turnTime: number;
}

const VERSION = 2;
const SAVE = 'Scheduler.save';
const LOAD = 'Scheduler.load';

const isId = (id: unknown): boolean => typeof id === 'string' || Number.isFinite(id);

function spell(time: number): SavedTime {
  if (Object.is(time, -0)) return '-0';
  return Number.isFinite(time) ? time : (String(time) as SavedTime);
}

function isTime(value: unknown): boolean {
  return Number.isFinite(value) || value === 'Infinity' || value === '-Infinity' || value === '-0';
}

function isListOf(list: unknown, isValid: (value: unknown) => boolean): list is unknown[] {
  // Unlike every(), findIndex() visits holes.
  return Array.isArray(list) && list.findIndex((value) => !isValid(value)) < 0;
}

/** 32-bit FNV-1a. It leaves out the ids, which a game may rename. */
function checksumOf(save: SchedulerSave): number {
  const { exact, time, actors, current, repeat, queue, durations, inTurn, wait, turnTime } = save;
  const later = save.version > 1 ? [inTurn, wait, turnTime] : [];
  const text = JSON.stringify([exact, time, actors.length, current, repeat, queue, durations, ...later]);
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return hash >>> 0;
}

/** @internal Numbers the turns from 1 in order of arrival. The queue's own numbers depend on what was previewed or loaded. */
export function ranksOf(orders: number[]): number[] {
  const sorted = Float64Array.from(new Set(orders)).sort();
  const ranks = new Map(Array.from(sorted, (order, index) => [order, index + 1]));
  return orders.map((order) => ranks.get(order) as number);
}

/** @internal */
export function writeSave<T, Id extends ActorId>(
  kind: string,
  state: SchedulerState<T>,
  idOf: (actor: T) => Id,
): SchedulerSave<Id> {
  requireFunction(SAVE, 'idOf', idOf);
  const places = new Map<T, number>();
  const ids = new Set<Id>();
  const placeOf = (actor: T): number => {
    if (!places.has(actor)) {
      const id = idOf(actor);
      if (!isId(id)) refuseType(SAVE, "idOf's result", 'a string or a finite number', id);
      if (ids.has(id)) throw new RangeError(`${SAVE}: idOf gave two actors the id ${describe(id)}`);
      places.set(actor, ids.size);
      ids.add(id);
    }
    return places.get(actor) as number;
  };
  const orders = ranksOf(state.orders);
  const save: SchedulerSave<Id> = {
    version: VERSION,
    kind,
    exact: state.exact,
    time: spell(state.time),
    current: state.current === null ? -1 : placeOf(state.current),
    inTurn: state.isInTurn,
    wait: state.wait === undefined ? null : spell(state.wait),
    turnTime: state.turnTime,
    repeat: state.repeat.map(placeOf),
    queue: state.items.map((actor, i) => [placeOf(actor), spell(state.delays[i]), orders[i]]),
    actors: [...ids],
    durations: state.durations.map(spell),
    checksum: 0,
  };
  save.checksum = checksumOf(save);
  return save;
}

function checkSave(kind: string, save: SchedulerSave): void {
  if (!isObject(save)) refuseType(LOAD, 'data', 'an object from save()', save);
  const check = (field: keyof SchedulerSave, isValid: boolean): void => {
    if (!isValid) throw new RangeError(`${LOAD}: the data is damaged: bad or missing ${field}`);
  };
  const { version, actors, durations } = save;
  if (Number.isInteger(version) && version > VERSION) {
    throw new RangeError(`${LOAD}: the data is of version ${version}, from a later tickloom`);
  }
  check('version', version === 1 || version === VERSION);
  if (save.kind !== kind) refuseType(LOAD, 'data.kind', `"${kind}", as this scheduler is`, save.kind);

  const isPlace = (place: unknown): boolean => typeof place === 'number' && place in actors;
  const isTurn = (turn: unknown): boolean =>
    Array.isArray(turn) &&
    isPlace(turn[0]) &&
    isTime(turn[1]) &&
    Number.isSafeInteger(turn[2]) &&
    turn[2] >= 0;
  check('exact', typeof save.exact === 'boolean');
  check('time', isTime(save.time));
  check('actors', isListOf(actors, isId) && new Set(actors).size === actors.length);
  check('current', save.current === -1 || isPlace(save.current));
  check('repeat', isListOf(save.repeat, isPlace));
  check('queue', isListOf(save.queue, isTurn));
  check('durations', isListOf(durations, isTime) && durations.length === (kind === 'Action' ? 2 : 0));
  if (version > 1) {
    check('inTurn', save.inTurn === false || (save.inTurn === true && save.current >= 0));
    check('wait', save.wait === null || isTime(save.wait));
    check('turnTime', Number.isFinite(save.turnTime) && Number(save.turnTime) > 0);
  }
  check('checksum', save.checksum === checksumOf(save));
}

/** @internal Checks all of a save, and finds all its actors. */
export function readSave<T, Id extends ActorId>(
  kind: string,
  save: SchedulerSave<Id>,
  actorOf: (id: Id) => T | null | undefined,
): SchedulerState<T> {
  requireFunction(LOAD, 'actorOf', actorOf);
  checkSave(kind, save);
  const actors = save.actors.map((id) => {
    const actor = actorOf(id);
    if (actor == null)
      throw new RangeError(`${LOAD}: unknown actor: actorOf(${describe(id)}) gave ${describe(actor)}`);
    return actor;
  });
  const { inTurn = false, wait = null, turnTime = 1 } = save.version > 1 ? save : {};
  return {
    time: Number(save.time),
    exact: save.exact,
    items: save.queue.map(([place]) => actors[place]),
    delays: save.queue.map(([, delay]) => Number(delay)),
    orders: save.queue.map(([, , order]) => order),
    current: actors[save.current] ?? null,
    isInTurn: inTurn,
    wait: wait === null ? undefined : Number(wait),
    turnTime,
    repeat: save.repeat.map((place) => actors[place]),
    durations: save.durations.map(Number),
  };
}
