// Worlds, bodies and their emitter as ordinary objects.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { DT, addBox, addTiles, addWall, newWorld } from './stage.mjs';

/** Wraps all that is read through it, as Vue's `reactive` does. */
function reactive(value) {
  const isPlain = Object.prototype.toString.call(value) === '[object Object]' && Object.isExtensible(value);
  return isPlain ? new Proxy(value, { get: (...read) => reactive(Reflect.get(...read)) }) : value;
}

test('a world, its bodies and its maps work through proxies', (t) => {
  const world = reactive(newWorld(t, 600));
  const map = reactive(addTiles(world, ['0', '1']));
  const box = reactive(addBox(world, 0, 0));
  box.velocity.y = 6000;
  world.step(DT);
  assert.deepEqual([box.y, box.blocked.down, map.getTile(0, 1)], [8, true, 1]);
  assert.equal(world.queryPoint(1, 9).length, 1);
  box.destroy();
  assert.equal(world.bodies.length, 0);
  world.destroy();
  assert.equal(world.destroyed, true);
});

test('a body and its views show none of their insides', (t) => {
  const box = addBox(newWorld(t), 0, 0, { data: 'crate', velocity: { x: 3 } });
  assert.equal(JSON.stringify([box, box.velocity]), '[{"data":"crate"},{"x":3,"y":0}]');
});

test('the list of bodies that a game holds never changes', (t) => {
  const world = newWorld(t);
  const lists = [world.bodies];
  const made = [0, 1, 2].map((i) => {
    const body = addBox(world, 30 * i, 0, { data: i });
    lists.push(world.bodies);
    return body;
  });
  made[0].destroy();
  addBox(world, 0, 0, { data: 3 });
  lists.push(world.bodies);
  assert.deepEqual(
    lists.map((list) => list.map(({ data }) => data).join('')),
    ['', '0', '01', '012', '123'],
  );
  assert.ok(lists.every(Object.isFrozen));
});

test('listeners are listed, removed and given their context as by any emitter', (t) => {
  const { events } = newWorld(t);
  const heard = [];
  function listener(...values) {
    heard.push([this, ...values]);
  }
  events.addListener('custom', listener, 'a').once('custom', listener, 'b').on('custom', listener, 'c');
  assert.deepEqual(events.listeners('custom'), [listener, listener, listener]);
  events.off('custom', listener, 'c');
  events.emit('custom', 1, 2, 3);
  assert.deepEqual(heard, [
    ['a', 1, 2, 3],
    ['b', 1, 2, 3],
  ]);
  assert.equal(events.removeListener('custom', listener).listenerCount('custom'), 0);
  assert.throws(() => events.on('collide', 5), TypeError);
});

test('a `once` listener that is skipped for a destroyed body hears the next event', (t) => {
  const world = newWorld(t, 600);
  addWall(world, 0, 24, 200, 10);
  const [doomed] = [0, 100].map((x) => addBox(world, x, 0, { data: x }));
  const heard = [];
  world.events.on('collide', (a, b) => [a, b].includes(doomed) && doomed.destroy());
  world.events.once('collide', (a, b) => heard.push(a.data ?? b.data));
  world.step(DT);
  assert.deepEqual(heard, [100]);
});

test("what a game's own event throws inside a listener reaches that listener", (t) => {
  const world = newWorld(t);
  world.events.on('custom', () => assert.fail('mine'));
  let caught;
  world.events.on('beforeStep', () => {
    try {
      world.events.emit('custom');
    } catch (error) {
      caught = error.message;
    }
  });
  world.step(DT);
  assert.equal(caught, 'mine');
});
