// A NativeArray's view never goes empty.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { NativeArray, World, findPath, init } from 'tickloom';

const MIB = 2 ** 20;

test('past the reserve, growth is refused with the name of the setting, until no view is in use', () => {
  init({ reserveBytes: 32 * MIB });
  const costs = new NativeArray(Uint8Array, 4);
  // A job's use of the array takes no view.
  findPath({ width: 2, height: 2, costs }, { x: 0, y: 0 }, { x: 1, y: 1 }).run();
  const large = new NativeArray(Uint8Array, 40 * MIB);

  const { view } = costs;
  new NativeArray(Uint8Array, 30 * MIB).destroy();
  assert.throws(
    () => new NativeArray(Uint8Array, 60 * MIB),
    /RangeError: .*raise init\({ reserveBytes }\) from 33554432/,
  );
  view[3] = 9;
  assert.equal(costs.view[3], 9);
  costs.destroy();
  new NativeArray(Uint8Array, 60 * MIB).destroy();
  large.destroy();
  assert.throws(() => init({ reserveBytes: -1 }), /RangeError: init: reserveBytes must be/);
});

test('a write through a view counts after many bodies were added', () => {
  init({ reserveBytes: 512 * MIB });
  const array = new NativeArray(Uint8Array, 64);
  const { view } = array;
  const world = new World();
  for (let i = 0; i < 200_000; i++) world.addBody({ x: 20 * i });
  view[5] = 9;
  assert.equal(array.view[5], 9);
  world.destroy();
  array.destroy();
});

test('a reserve larger than memory takes what there is', () => {
  init({ reserveBytes: 2 ** 31 });
  const array = new NativeArray(Uint8Array, 64);
  assert.equal(array.view.buffer.byteLength, 2 ** 31);
  new World().destroy();
  array.destroy();
});
