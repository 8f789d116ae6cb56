import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { CoroutinesManager, Timeline, World, memoryInUse, native } from 'tickloom';
import { collectUntil, gc } from '../physics/collect.mjs';
import './support.mjs';

function markAndForget(game) {
  game.manager = new CoroutinesManager();
  game.timeline = new Timeline([game.manager]);
  for (let i = 0; i < 3; i++) {
    game.manager.start(native('frees_what_it_is_given'));
    game.timeline.mark();
  }
}

test('a timeline that is collected just after its marks does not keep later worlds from being freed', async () => {
  const game = {};
  markAndForget(game);
  await sleep(1);
  gc();
  game.manager.destroy();
  game.manager = game.timeline = undefined;
  gc();
  await sleep(20);

  const before = memoryInUse();
  void new World();
  await collectUntil(() => memoryInUse() <= before);
  assert.ok(memoryInUse() <= before);
});
