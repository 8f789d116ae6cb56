import assert from 'node:assert/strict';
import { test } from 'node:test';
import { collectUntil } from './collect.mjs';
import { DT, WALL, addBox, addTiles, assertSame, newWorld, run, stateOf } from './stage.mjs';

function smallWorld(t) {
  const world = newWorld(t, 600, { width: 300, height: 300 });
  const map = addTiles(world, ['000', '000', '222'], { 2: { ...WALL, belt: { x: 60 } } });
  const boxes = [0, 30, 60].map((x) => addBox(world, x, 0, { velocity: { x: 50 - x } }));
  run(world, 10);
  return { world, map, boxes };
}

test('a restore brings back every setting, pending move, tile, kind and unspent moment', (t) => {
  const { world, map, boxes } = smallWorld(t);
  boxes[0].moveBy(5, 0);
  boxes[1].x += 3;
  world.advance(0.7 * DT);
  const saved = world.snapshot();
  const goOn = (subject) => [subject.advance(20.5 * DT), subject.hash(), stateOf(subject.bodies)];
  const firstTime = goOn(world);

  Object.assign(world, { gravity: { x: 5, y: 5 }, bounds: null });
  Object.assign(boxes[2], { radius: 3, mass: 9, type: 'static' });
  map.setTile(0, 0, 1);
  map.setKind(2, {});
  addBox(world, 0, 0);
  for (const subject of [world, newWorld(t)]) {
    subject.restore(saved);
    assert.deepEqual(subject.snapshot(), saved);
    assert.deepEqual(goOn(subject), firstTime);
  }
});

test('a replay that adds and destroys bodies and maps gives the same hash', (t) => {
  const { world, map, boxes } = smallWorld(t);
  const saved = world.snapshot();
  const play = () => {
    boxes[1].destroy();
    map.destroy();
    addTiles(world, ['0', '0', '0', '1']);
    run(world, 30, (step) => step % 7 || addBox(world, 9 * step, 0));
    return world.hash();
  };
  const firstTime = play();
  world.restore(saved);
  assert.equal(play(), firstTime);
});

test('the hash notices any change', (t) => {
  const { world, map, boxes } = smallWorld(t);
  const saved = world.snapshot();
  const changes = [
    () => {},
    () => (boxes[0].x += 1e-12),
    () => (boxes[2].bounce.y = 0.5),
    () => (boxes[1].mask = 3),
    () => boxes[1].moveBy(0, 1),
    () => boxes[1].destroy(),
    () => map.setTile(2, 2, 7),
    () => map.setKind(9, WALL),
    () => (world.gravity.x = 1),
  ];
  const hashes = changes.map((change) => {
    world.restore(saved);
    change();
    return world.hash();
  });
  assert.equal(new Set(hashes).size, changes.length);
  assert.match(hashes[0], /^[0-9a-f]{16}$/);
});

test('handles from before a snapshot are valid again, and those added since are destroyed', (t) => {
  const { world, map, boxes } = smallWorld(t);
  const { velocity } = boxes[0];
  const [saved, speed] = [world.snapshot(), velocity.y];
  boxes[0].destroy();
  map.destroy();
  const added = [addBox(world, 200, 0), addBox(world, 250, 0), addTiles(world, ['1'])];
  world.restore(saved.slice());

  assertSame(world.bodies, boxes);
  assertSame(world.tilemaps, [map]);
  assert.deepEqual([velocity.y, map.getTile(0, 2)], [speed, 2]);
  assert.ok(added.every(({ destroyed }) => destroyed));
});

test('a handle from an abandoned timeline reaches no other body, and comes back with its own', (t) => {
  const { world, boxes } = smallWorld(t);
  const start = world.snapshot();
  const branches = [100, 200].map((x) => {
    world.restore(start);
    return { x, body: addBox(world, x, 0), saved: world.snapshot() };
  });
  assert.throws(() => branches[0].body.moveBy(1, 0), /destroyed/);
  branches[0].body.destroy();
  assert.equal(branches[1].body.x, 200);

  for (const branch of [...branches, ...branches]) {
    world.restore(branch.saved);
    assertSame(world.bodies, [...boxes, branch.body]);
    for (const other of branches) assert.equal(other.body.destroyed, other !== branch);
  }
});

test("another world's snapshot destroys this one's bodies of other tags, and lists its bodies in creation order", (t) => {
  const { world, boxes } = smallWorld(t);
  boxes[0].destroy();
  addBox(world, 200, 0);
  const copy = newWorld(t);
  const own = [1, 2, 3, 0].map((tag) => addBox(copy, 0, 0, { tag }));
  own[3].destroy();
  copy.restore(world.snapshot());
  assert.ok(own.every(({ destroyed }) => destroyed));
  assert.deepEqual(stateOf(copy.bodies), stateOf(world.bodies));
  assert.equal(copy.bodies[2].x, 200);

  const handles = copy.bodies;
  run(world, 5);
  copy.restore(world.snapshot());
  assertSame(copy.bodies, handles);
});

test("a destroyed body's data lives as long as a snapshot that holds the body, or until many newer have been taken", async (t) => {
  const world = newWorld(t);
  const snapshots = [];
  const [kept, dropped] = ['kept', 'dropped'].map((name) => {
    const body = addBox(world, 0, 0, { data: { name } });
    snapshots.push(world.snapshot());
    body.destroy();
    return new WeakRef(body.data);
  });
  snapshots.pop();
  for (let x = 0; x < 128; x++) Object.assign(world, { gravity: { x } }).snapshot();
  await collectUntil(() => !dropped.deref());
  world.restore(snapshots[0]);
  assert.deepEqual(
    [dropped.deref(), kept.deref(), world.bodies[0].data],
    [undefined, ...Array(2).fill({ name: 'kept' })],
  );
});

test('any damage is refused by name, and leaves the world as it was', (t) => {
  const { world, boxes } = smallWorld(t);
  const saved = world.snapshot();
  run(world, 5);
  const before = world.snapshot();
  const damaged = /World\.restore: the data is damaged or cut short/;
  for (let at = 0; at < saved.length; at++) {
    assert.throws(() => world.restore(saved.subarray(0, at)), damaged);
    const flipped = saved.with(at, saved[at] ^ (1 << (at % 8)));
    assert.throws(() => world.restore(flipped), at >> 2 === 1 ? /damaged|later version/ : damaged);
  }
  assert.throws(() => world.restore(Uint8Array.of(...saved, ...saved)), damaged);
  assert.throws(() => world.restore(saved.with(4, 3)), /later version/);
  for (const wrong of [undefined, 'text', [...saved], saved.buffer, new DataView(saved.buffer)]) {
    assert.throws(() => world.restore(wrong), /snapshot must be a Uint8Array/);
  }
  assert.deepEqual(world.snapshot(), before);
  assertSame(world.bodies, boxes);
});

test('a snapshot is read from any offset of a larger buffer', (t) => {
  const { world } = smallWorld(t);
  const copy = newWorld(t);
  copy.restore(Buffer.from([1, 2, 3, ...world.snapshot(), 4]).subarray(3, -1));
  assert.equal(copy.hash(), world.hash());
});

test('peers that make the same calls give the same ids, after a restore too', (t) => {
  const [server, client] = [smallWorld(t).world, smallWorld(t).world];
  addBox(client, 0, 0);
  addBox(client, 0, 0).destroy();
  client.restore(server.snapshot());
  assert.equal(addBox(client, 0, 0).id, addBox(server, 0, 0).id);
  const third = newWorld(t);
  third.restore(client.snapshot());
  const ids = [server, client, third].map((world) => [
    addBox(world, 0, 0).id,
    world.bodies.map(({ id }) => id),
    world.hash(),
  ]);
  assert.deepEqual(ids, Array(3).fill(ids[0]));
  assert.equal(new Set(server.bodies.map(({ id }) => id)).size, 5);
});

test("a world that took no snapshot keeps the handles of the same id and tag, and gives no body another's data", (t) => {
  const [server, client] = [newWorld(t), newWorld(t)];
  const [first, second] = [server, client].map((world) => [1, 2].map((tag) => addBox(world, 0, 0, { tag })));
  // The next body takes another slot in each.
  first[0].destroy();
  second[1].destroy();
  for (const tag of [-0.5, 7]) addBox(server, 30, 0, { tag });
  const [right, wrong] = [-0.5, 8].map((tag) => addBox(client, 0, 0, { tag, data: `mine ${tag}` }));

  client.restore(server.snapshot());
  assert.deepEqual(
    client.bodies.map(({ id, tag, data }) => [id, tag, data]),
    [
      [2, 2, undefined],
      [3, -0.5, 'mine -0.5'],
      [4, 7, undefined],
    ],
  );
  assert.deepEqual(
    [client.bodies[1] === right, right.x, wrong.destroyed, second[0].destroyed],
    [true, 30, true, true],
  );
  assert.throws(() => (right.tag = NaN), /tag must be a finite number, got NaN/);
});

test('a snapshot from beforeStep replays the step that was about to run', (t) => {
  const { world } = smallWorld(t);
  const saved = [];
  const save = () => saved.push(world.snapshot());
  world.events.on('beforeStep', save);
  world.advance(5.5 * DT);
  world.events.off('beforeStep', save);
  const expected = [world.advance(0), world.hash()];
  assert.equal(saved.length, 5);
  for (const snapshot of saved) {
    world.restore(snapshot);
    assert.deepEqual([world.advance(0), world.hash()], expected);
  }
});

test("a snapshot without tile maps leaves the receiver's alone", (t) => {
  const [server, client] = [smallWorld(t), smallWorld(t)];
  run(server.world, 9);
  client.map.setTile(0, 0, 5);
  const saved = server.world.snapshot({ tilemaps: false });
  assert.ok(saved.length < server.world.snapshot().length);
  client.world.restore(saved);
  assertSame([...client.world.tilemaps, ...client.world.bodies], [client.map, ...client.boxes]);
  assert.deepEqual([client.map.getTile(0, 0), stateOf(client.boxes)], [5, stateOf(server.boxes)]);

  const bare = newWorld(t);
  bare.restore(saved);
  assert.deepEqual([bare.tilemaps.length, bare.bodies.length], [0, 3]);
  assert.throws(() => bare.snapshot({ tilemaps: 0 }), /tilemaps must be true or false, got 0/);
});
