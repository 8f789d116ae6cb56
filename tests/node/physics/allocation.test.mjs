// A steady step makes no garbage. This reads the module's own count of calls, and so imports its insides.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { GCProfiler, getHeapSpaceStatistics } from 'node:v8';
import { ALL, World } from '../../../dist/esm/index.js';
import { exportsOf } from '../../../dist/esm/runtime/module.js';
import { DT, EVENTS, addBox, addTiles, addWall } from './stage.mjs';

const STEPS = 1000;

/** Boxes on a belt, with a listener for everything that writes, and a box that keeps falling asleep and waking. */
function busyScene(t) {
  const world = new World({ gravity: { y: 600 }, bounds: { width: 400, height: 100 } });
  t.after(() => world.destroy());
  addTiles(world, ['0000', '2222'], { 2: { blocks: ALL, touches: ALL, belt: { x: 30 } } });
  addWall(world, 0, 0, 400, 100, { sensor: true });
  const boxes = Array.from({ length: 6 }, (_, i) => addBox(world, 30 * i, 0));
  const dozer = addBox(world, 370, 76);
  for (const name of EVENTS) world.events.on(name, () => boxes[0].moveBy(0, 0.5));
  return () => {
    for (let i = 0; i < STEPS; i++) {
      if (i % 10 === 0) dozer.moveBy(i % 20 ? 1 : -1, 0);
      world.step(DT);
    }
  };
}

test('steady steps never call the allocator', (t) => {
  const play = busyScene(t);
  play();
  const calls = exportsOf().allocation_count();
  play();
  assert.equal(exportsOf().allocation_count(), calls);
  new World().destroy();
  assert.ok(exportsOf().allocation_count() > calls, 'the count sees a block that is freed again');
});

/** What a call allocates in the young generation, counting what is collected meanwhile. */
function youngBytesOf(call) {
  const young = (spaces) => spaces.find((space) => (space.spaceName ?? space.space_name) === 'new_space');
  const profiler = new GCProfiler();
  profiler.start();
  const before = young(getHeapSpaceStatistics()).space_used_size;
  call();
  const after = young(getHeapSpaceStatistics()).space_used_size;
  const used = ({ heapSpaceStatistics }) => young(heapSpaceStatistics).spaceUsedSize;
  const { statistics } = profiler.stop();
  return statistics.reduce(
    (sum, { beforeGC, afterGC }) => sum + used(beforeGC) - used(afterGC),
    after - before,
  );
}

test('steady steps with listeners make no JavaScript garbage', (t) => {
  const play = busyScene(t);
  // Code that has yet to be optimized boxes its numbers.
  for (let i = 0; i < 10; i++) play();
  for (let sample = 0; sample < 5; sample++) {
    // Reading the statistics takes a few kilobytes. One object a step would take at least 16 bytes a step.
    const bytes = youngBytesOf(play);
    assert.ok(bytes < 12 * STEPS, `${STEPS} steps took ${bytes} bytes`);
  }
});
