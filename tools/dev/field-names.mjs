// Fields of internal classes, which dist/ shortens since a game's minifier cannot know that it may. Methods keep
// their names for stack traces. tests/package/size.test.mjs checks that each of these is safe to rename.
const FIELDS = `
  adapter arm awake dueList endNotice epoch errorSource family finalSteps firstDueGenerator frameNumber
  handle hasDue hasEnded hasHandedBack hasMoves hearerCount holdsTurns inbox isAnimating isBusy
  isCompleted isExecuting isFailed isLent isOnStack isOutOfTime isReady isResting isSolitary isStandIn
  isStatic isStopping isTicking joined joiners loans maps motions nextTicket onEnd parent pausedCount
  pictures plainSlot pointer polled promiseWaiter reportCount resumeCount routines schedule serial
  sprites standInCount standings staticEpoch stepLength steps stride waiters wasPaused wasm work yielded
`;
const LETTERS = 'cdefghijklmnopqrstuvwzABCDEFGHIJKLMNOPQRSTUVWZ';

/** By long name. */
export const SHORT_FIELD_NAMES = new Map(
  FIELDS.trim()
    .split(/\s+/)
    .map((name, i) => [name, '_'.repeat(i / LETTERS.length) + LETTERS[i % LETTERS.length]]),
);
