// An async function that an animation yields runs outside that animation after its first `await`. This finds it again.
import { promisesAwaitedBy } from '../coroutines/describe-waits.js';
import { whenEnded } from '../coroutines/directed.js';
import type { Queued } from './queued.js';

export class AsyncHelpers {
  /** The animations whose helper has gone on from awaiting another, each with the promises that it waited for then. */
  private readonly resumed = new Map<Queued, unknown[]>();

  /** For an animation whose promise was asked for while `owner`, which queued it, waits for something else. */
  watch(owner: Queued, awaited: Queued): void {
    // Beside any other kind the actors take turns, and what they queue would be taken for the helper's.
    if (owner.blocking !== true) return;
    whenEnded(awaited.handle, () => {
      if (owner.stage === 'playing') this.resumed.set(owner, promisesAwaitedBy(owner.handle));
    });
  }

  /** The animation whose helper may be running now. */
  findOwner(): Queued | undefined {
    for (const [owner, promises] of this.resumed) {
      if (promisesAwaitedBy(owner.handle).some((promise) => promises.includes(promise))) return owner;
      this.resumed.delete(owner);
    }
    return undefined;
  }

  forget(animation: Queued): void {
    this.resumed.delete(animation);
  }
}
