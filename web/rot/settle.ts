// Engine.settle(): runs a game until it waits for the player.
import { MOST_STEPS } from '../turns/animation-queue.js';
import type { TurnLoop } from './turn-loop.js';

const CALL = 'Engine.settle';
const MOST_TURNS = 1_000_000;
/** A turn that is still pending after so many microtasks waits for something outside. */
const QUIET_MICROTASKS = 1000;

const underWay = /* @__PURE__ */ new WeakMap<TurnLoop, Promise<boolean>>();

/** @internal A call during another does what it can, and shares that one's outcome. */
export function settle(loop: TurnLoop): Promise<boolean> {
  const earlier = loop.allowsTurn && underWay.get(loop);
  if (earlier) {
    return new Promise((resolve) => {
      loop.run(CALL);
      resolve(earlier);
    });
  }
  const settling = runUntilQuiet(loop);
  underWay.set(loop, settling);
  return settling;
}

async function runUntilQuiet(loop: TurnLoop): Promise<boolean> {
  const { animator, engine } = loop;
  const lastStep = animator.skippedSteps + MOST_STEPS;
  let turns = 0;
  let failure: Error | undefined;
  const stop = (error?: Error): void => {
    failure ??= error;
    if (loop.allowsTurn === allowsTurn) loop.allowsTurn = animator.onSettlingLoop = undefined;
  };
  function allowsTurn(): boolean {
    if (++turns <= MOST_TURNS && animator.skippedSteps < lastStep) return true;
    stop(
      new RangeError(
        `${CALL}: the game seems never to wait for the player: it ran ${MOST_TURNS} turns or steps`,
      ),
    );
    // Or else the turns would go on for ever.
    engine._lock++;
    return false;
  }
  const progress = (): number => loop.turnEvents + animator.progress;

  loop.allowsTurn = allowsTurn;
  animator.onSettlingLoop = stop;
  loop.budget.renew();
  try {
    loop.run(CALL);
    // From inside a turn or a frame, that has run nothing.
    await Promise.resolve();
    for (let before; progress() !== before && !failure;) {
      before = progress();
      loop.run(CALL);
      for (let quiet = 0, seen = progress(); quiet < QUIET_MICROTASKS && !failure; quiet++) {
        await Promise.resolve();
        if (progress() !== seen) [quiet, seen] = [0, progress()];
      }
    }
    if (failure) throw failure;
    return !animator.isAnimating && !loop.isDestroyed;
  } finally {
    stop();
  }
}
