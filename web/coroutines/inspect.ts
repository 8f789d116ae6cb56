import { FRAME_CLOCK, REALTIME_CLOCK, type SlotDescription } from '../bindings/schedule.js';
import type { Coroutine } from './coroutine.js';
import { CoroutineExecutionAt } from './phases.js';
import type { Home, Routine } from './routine.js';
import { Delay } from './yielders.js';

/** One line of `inspect()`. */
export interface CoroutineInfo {
  /** The id of its handle; for a child, that of the coroutine that it descends from. */
  id: number;
  /** As given to `start`, or its C function's; else "generator" or "child". */
  name: string;
  /** In words, for people: the wording may change. */
  waitingFor: string;
  /** As given to `start`. A child has its parent's. */
  owner: object | undefined;
  /** 0 for one that a manager started, 1 for its children, and so on. */
  depth: number;
  /** By its own handle or an ancestor's. */
  paused: boolean;
  native: boolean;
  /** The handle that `id` names. */
  coroutine: Coroutine;
}

function describeTick({ clock = 0, remaining }: SlotDescription): string {
  if (clock === FRAME_CLOCK) return remaining > 1 ? `${remaining} frames` : 'the next Update';
  if (remaining <= 0) return `the next ${CoroutineExecutionAt[clock] ?? 'Update'}`;
  return `${remaining.toFixed(2)} s${clock === REALTIME_CLOCK ? ' of real time' : ''}`;
}

function describeWait(slot: SlotDescription, routine: Routine | undefined): string {
  if (routine?.isStopping) return 'its clean-up';
  if (routine?.isOnStack) return 'nothing: it is running';
  if (routine?.progress) {
    const { group, ended } = routine.progress;
    return `${group.isRace ? 'race' : 'all'} of ${group.arms.length - ended}`;
  }
  if (routine?.joined) return `coroutine ${routine.joined.name || String(routine.joined.handle?.id)}`;
  if (routine?.children?.size || slot.joined) return 'a child';
  if (slot.awaitsSignal) return 'a signal';

  const kind = (routine?.yielded as object | null | undefined)?.constructor?.name;
  if (!kind) return describeTick(slot);
  const isTimed = slot.remaining > 0 || (routine?.polled instanceof Delay && slot.clock !== undefined);
  return isTimed ? `${kind}: ${describeTick(slot)}` : kind;
}

/** @internal */
export function inspect({ schedule, routines }: Home): CoroutineInfo[] {
  const bySlot = new Map<number, CoroutineInfo>();
  const lines: CoroutineInfo[] = [];
  for (const slot of schedule.describeAll()) {
    const routine = routines[slot.slot];
    const parent = bySlot.get(slot.parent);
    if (parent && routine?.isStandIn) {
      bySlot.set(slot.slot, parent);
      continue;
    }
    const coroutine = parent?.coroutine ?? (routine?.handle as Coroutine);
    const line: CoroutineInfo = {
      id: coroutine.id,
      name: routine?.name || slot.name || (parent ? 'child' : 'generator'),
      waitingFor: describeWait(slot, routine),
      owner: parent?.owner ?? routine?.owner,
      depth: parent ? parent.depth + 1 : 0,
      paused: slot.isPaused,
      native: !routine?.generator,
      coroutine,
    };
    bySlot.set(slot.slot, line);
    lines.push(line);
  }
  return lines;
}
