// Starts coroutines until it is refused, and prints the error. memory.test.mjs runs it under a small heap.
import { EventEmitter } from 'eventemitter3';
import { CoroutinesManager, WaitForEvent, WaitForSeconds } from 'tickloom';

const manager = new CoroutinesManager();
const owner = new EventEmitter();

function* patrol(wait) {
  for (;;) yield wait;
}

try {
  for (;;) {
    manager.start(patrol(new WaitForSeconds(1)), { owner });
    manager.start(patrol(new WaitForEvent(owner, 'hit')));
  }
} catch (error) {
  console.log(String(error));
}
