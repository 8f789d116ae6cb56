import assert from 'node:assert/strict';
import { test } from 'node:test';
import { CoroutinesManager, Timeline, World, memoryInUse, native } from 'tickloom';
import { seeds } from '../../support/random.mjs';
import { collectUntil } from '../physics/collect.mjs';
import { playThrough } from './replays.mjs';
import { times } from './support.mjs';
import { buildGame } from './world-game.mjs';

const DT = 1 / 60;

test('random games with lanes, slopes, soft bodies, tile edits, C and sequences replay as if they never rewound', () => {
  const before = memoryInUse();
  const heard = new Set();
  for (const seed of seeds(8)) {
    const [plain, rewound] = [buildGame(seed), buildGame(seed)];
    const expected = playThrough(seed, 150, plain);
    playThrough(seed, 150, rewound, expected);
    for (const { outcome } of expected) for (const line of outcome[0]) heard.add(line.split(' ')[0]);
    plain.destroy();
    rewound.destroy();
  }
  for (const kind of ['collide', 'tile', 'sorts', 'met']) assert.ok(heard.has(kind), kind);
  assert.equal(memoryInUse(), before);
});

function setUp(t, side = 64) {
  const world = new World({ gravity: { y: 500 } });
  t.after(() => world.destroy());
  const tiles = times(side, () => Array(side).fill(0));
  const map = world.addTilemap({ tiles, tileWidth: 8, tileHeight: 8 });
  return { world, map, timeline: new Timeline([world]) };
}

test('each history has its own handles, though their ids are the same', (t) => {
  const { world, timeline } = setUp(t);
  const start = timeline.mark();
  const branches = [1, 2].map((x) => {
    timeline.rewind(start);
    return { body: world.addBody({ x }), mark: timeline.mark() };
  });
  assert.equal(branches[0].body.id, branches[1].body.id);
  for (const branch of [...branches, ...branches]) {
    timeline.rewind(branch.mark);
    assert.equal(world.bodies[0], branch.body);
    assert.deepEqual(
      branches.map(({ body }) => body.destroyed),
      branches.map((each) => each !== branch),
    );
  }
});

test('a world is marked in beforeStep and rewound in any listener, and not once it is destroyed', (t) => {
  const { world, timeline } = setUp(t);
  const [ball] = [{ y: -16.1 }, { type: 'static' }].map((options) => world.addBody(options));
  let mark;
  world.events.once('beforeStep', () => (mark = timeline.mark()));
  world.events.once('collide', () => timeline.mark());
  assert.throws(() => world.step(DT), /Timeline.mark: cannot be called while a world is calling back/);
  world.events.once('collide', () => timeline.rewind(mark));
  world.step(DT);
  assert.equal(ball.y, -16.1);
  world.destroy();
  assert.throws(() => timeline.rewind(mark), /Timeline.rewind: the world has been destroyed/);
});

test('check names a desync in a body and in a tile', (t) => {
  const { world, map, timeline } = setUp(t);
  const ball = world.addBody();
  let calls = 0;
  const fieldFor = (fault) => timeline.check(() => fault(++calls), 3).field;
  assert.equal(
    fieldFor((number) => (ball.drag.y = number)),
    'bodies[0].drag.y',
  );
  assert.equal(
    fieldFor((number) => map.setTile(2, 3, number)),
    'tilemaps[0].tiles[194]',
  );
  assert.equal(
    fieldFor((number) => ball.moveBy(number, 0)),
    'otherState',
  );
});

async function heapsAtRest() {
  let rounds = 0;
  await collectUntil(() => ++rounds === 3);
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return { wasm: memoryInUse(), script: heapUsed + arrayBuffers };
}

test('marks share the tiles that nobody has edited', async (t) => {
  const { map, timeline } = setUp(t, 1024);
  const marks = [timeline.mark()];
  const before = await heapsAtRest();
  for (let i = 1; i <= 100; i++) {
    map.setTile(5, 5, i);
    marks.push(timeline.mark());
  }
  assert.ok(
    (await heapsAtRest()).script - before.script < 3 * 2 * 1024 ** 2,
    'less than three copies of the map',
  );
  timeline.rewind(marks[40]);
  assert.equal(map.getTile(5, 5), 40);
});

for (const [way, end] of [
  ['released', (mark) => mark.release()],
  ['dropped', () => {}],
]) {
  test(`ten thousand marks that are ${way} leave both heaps flat`, async (t) => {
    const { world, map } = setUp(t);
    const coroutines = new CoroutinesManager();
    t.after(() => coroutines.destroy());
    const timeline = new Timeline([world, coroutines]);
    const checkpoint = timeline.mark();
    function churn(count) {
      for (let i = 0; i < count; i++) {
        const body = world.addBody({ data: new Array(100) });
        const patrol = coroutines.start(native('patrol', body, i));
        map.setTile(1, 1, i % 2);
        const mark = timeline.mark();
        patrol.stop();
        if (i % 4 === 0) timeline.rewind(mark);
        patrol.stop();
        body.destroy();
        end(mark);
      }
    }
    churn(10_000);
    const before = await heapsAtRest();
    churn(10_000);
    const after = await heapsAtRest();
    assert.equal(after.wasm, before.wasm);
    assert.ok(after.script - before.script < 300_000, `${after.script - before.script} bytes more`);
    timeline.rewind(checkpoint);
  });
}
