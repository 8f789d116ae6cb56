// Makes a scheduler a part of a timeline.
import { isSame } from '../bindings/tickets.js';
import { isObject } from '../runtime/checks.js';
import { type Rewinder, Stage } from '../runtime/rewinder.js';
import { GET_STATE, PROGRESS, SET_STATE, TURNS } from './internals.js';
import { type SchedulerState, ranksOf } from './save.js';
import type { BaseScheduler } from './scheduler.js';

/** The scheduler changes its list of repeating actors in place. */
const copyOf = <T>(state: SchedulerState<T>): SchedulerState<T> => ({ ...state, repeat: [...state.repeat] });

function describeState<T>(state: SchedulerState<T>): unknown {
  const { time, current, wait, durations, repeat, items, delays, orders } = state;
  const places = new Map(repeat.map((actor, place) => [actor, `repeating actor ${place}`]));
  const nameOf = (actor: T | null): unknown => (isObject(actor) ? (places.get(actor) ?? 'an actor') : actor);
  const ranks = ranksOf(orders);
  return {
    time,
    current: nameOf(current),
    wait,
    durations,
    repeat: repeat.map(nameOf),
    queue: items.map((actor, i) => ({ actor: nameOf(actor), delay: delays[i], order: ranks[i] })),
  };
}

export function rewinderOfScheduler<T>(scheduler: BaseScheduler<T>): Rewinder<SchedulerState<T>> {
  return {
    name: 'scheduler',
    stage: Stage.Scripts,
    save: (call) => copyOf(scheduler[GET_STATE](call)),
    verify: (_saved, call) => void scheduler._queue[TURNS].address(call),
    load(saved) {
      // An undo comes in the player's turn, and goes back to another of them. The `act()` that is waiting serves both.
      const goesOn =
        saved.isInTurn && scheduler[PROGRESS] === 'under way' && isSame(saved.current, scheduler._current);
      scheduler[SET_STATE]('Timeline.rewind', copyOf(saved));
      if (goesOn) scheduler[PROGRESS] = 'under way';
    },
    describe: (call) => describeState(scheduler[GET_STATE](call)),
  };
}
