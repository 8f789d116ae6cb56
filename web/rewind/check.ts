// Finds desyncs, by playing each frame twice from one mark.
import { exportsOf } from '../runtime/module.js';
import type { Rewinder, Witness } from '../runtime/rewinder.js';
import type { Mark } from './mark.js';
import { differenceOf, frozen } from './plain-data.js';

/** What `timeline.check` found. */
export interface CheckReport {
  /** Every frame went the same way both times. */
  ok: boolean;
  /** The first frame that did not, counting from 0. */
  frame?: number;
  /** The part that differed, such as `parts[0] (World)`. */
  part?: string;
  /** Where in that part, such as `bodies[3].velocity.x`. */
  field?: string;
  /** The generators that ran, and so ran twice, by name. A C coroutine that a generator yielded counts as one. */
  generators: string[];
  /** The imports that C waited for with `tl_await`. */
  awaits: string[];
  /** Whether the game's C holds or has changed memory from `malloc`. */
  usesMalloc: boolean;
  /** All this in words, for people: the wording may change. */
  message: string;
}

interface Desync {
  readonly part: string;
  readonly field: string;
  readonly detail: string;
}

/** @internal */
export interface Checked {
  readonly parts: readonly Rewinder[];
  mark(): Mark;
  /** The index of a part that cannot go back to the mark, and its error. */
  findObstacle(mark: Mark): [index: number, error: unknown] | undefined;
  rewind(mark: Mark): void;
}

const CALL = 'Timeline.check';

const heapOfGame = (): number => exportsOf().game_heap_fingerprint();

function playTwice(timeline: Checked, play: () => void): Desync | undefined {
  const { parts } = timeline;
  const nameAt = (index: number): string => `parts[${index}] (${parts[index].name})`;
  const describeAll = (): unknown[] => parts.map((part) => frozen(part.describe(CALL)));
  const heap = heapOfGame();
  const mark = timeline.mark();
  try {
    play();
    // A replay could free a block twice.
    if (heapOfGame() !== heap) {
      const detail = 'it allocated or freed memory that outlasts the frame. Use tl_alloc';
      return { part: "the game's C", field: 'malloc', detail };
    }
    const first = describeAll();
    const obstacle = timeline.findObstacle(mark);
    if (obstacle)
      return { part: nameAt(obstacle[0]), field: 'rewind', detail: (obstacle[1] as Error).message };
    timeline.rewind(mark);
    play();
    for (const [index, second] of describeAll().entries()) {
      const found = differenceOf(first[index], second);
      if (found)
        return { part: nameAt(index), field: found.field, detail: `${found.first}, then ${found.second}` };
    }
    return undefined;
  } finally {
    mark.release();
  }
}

function warningsFor({ generators, awaits, usesMalloc }: Omit<CheckReport, 'ok' | 'message'>): string[] {
  return [
    generators.length > 0 && `These generators ran, and do not rewind: ${generators.join(', ')}.`,
    awaits.length > 0 && `What tl_await waits for does not rewind: ${awaits.join(', ')}.`,
    usesMalloc && "The game's C has memory from malloc, which does not rewind.",
  ].filter((warning) => warning !== false);
}

/** @internal */
export function check(timeline: Checked, step: (frame: number) => void, frames: number): CheckReport {
  const witness: Witness = { generators: new Set(), awaits: new Set() };
  const stops = timeline.parts.map((part) => part.watch?.(witness));
  let desync: Desync | undefined;
  let frame = -1;
  try {
    while (!desync && ++frame < frames) desync = playTwice(timeline, () => step(frame));
  } finally {
    for (const stop of stops) stop?.();
  }

  const found = {
    generators: [...witness.generators],
    awaits: [...witness.awaits],
    usesMalloc: heapOfGame() !== 0 || desync?.field === 'malloc',
  };
  const verdict = desync
    ? `Frame ${frame} does not replay: ${desync.part} differs${desync.field && ` in ${desync.field}`}: ${desync.detail}`
    : `All ${frames} frames replay alike`;
  const message = [verdict.replace(/\.?$/, '.'), ...warningsFor(found)].join(' ');
  if (!desync) return { ok: true, ...found, message };
  return { ok: false, frame, part: desync.part, field: desync.field, ...found, message };
}
