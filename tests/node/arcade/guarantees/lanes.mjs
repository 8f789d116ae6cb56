// physics.add.belts with lanes. tests/c/lanes has the rules themselves.
import assert from 'node:assert/strict';
import { BELTS, SPEED, factory } from '../support/factory.mjs';
import { assertNear, holds } from '../support/holds.mjs';
import { TILE } from '../support/stage.mjs';

const EXITS = [{ x: SPEED }, { y: SPEED }];
const FORK = ['>>>>x>>', '....v..', '....v..', '....v..'];
const centre = ({ body }) => [body.center.x, body.center.y];
const waysOf = (items) =>
  items.map(({ body }) => (body.y > 32 ? 'down' : body.x > 160 ? 'on' : 'stuck')).join(' ');

function fork(stage, splitter = EXITS) {
  const built = factory(stage, FORK, { [TILE.x]: splitter });
  return { ...built, queue: [3, 2, 1, 0].map((column) => built.put(column, 0, 16)) };
}

for (const fps of [10, 60, 144]) {
  holds(
    `an item keeps its speed round corners, at ${fps} steps a second`,
    { arcade: { fps }, want: [144, 68] },
    (stage) => {
      const item = factory(stage, ['>>v..', '..>>v', '....v', '....v']).put(0, 0, 18);
      stage.world.pause();
      for (let i = 0; i < 2 * fps; i++) stage.world.step(1 / fps);
      return centre(item);
    },
  );
}

holds(
  'a queue stops flush with the end of its belt, and its sprites with it',
  { want: [116, 92, 68, 44] },
  (stage) => {
    const { put } = factory(stage, ['>>>>....']);
    const queue = [3, 2, 1, 0].map((column) => put(column, 0, 24));
    stage.run(100);
    return queue.map(({ x }) => x);
  },
);

holds('a lane stops an item at a wall, with flags and one callback a step', (stage) => {
  const item = factory(stage, ['>>>>>>']).put(0, 0, 20);
  let calls = 0;
  stage.physics.add.collider(item, stage.wall(100, 0), () => calls++);
  stage.run(60);
  calls = 0;
  stage.run(10);
  assertNear(
    [item.body.right, calls, stage.sides(item.body.blocked), item.body.velocity.x],
    [100, 10, 'right', 0],
  );
});

holds('a process callback lets an item through a gate, and holds another', { want: [182, 90] }, (stage) => {
  const { put, items } = factory(stage, ['>>>>>>']);
  const pair = [put(1, 0, 20), put(0, 0, 20)];
  stage.physics.add.collider(
    items,
    stage.wall(100, 0, 8, 32),
    null,
    (a, b) => a === pair[1] || b === pair[1],
  );
  const xs = stage.run(120, () => pair[0].x);
  assertNear(xs[59], 48 + 90);
  return pair.map(({ x }) => x);
});

holds('a collide() by hand keeps an item on a lane out of a wall', { want: 100 }, (stage) => {
  const item = factory(stage, ['>>>>>>']).put(0, 0, 20);
  const wall = stage.wall(100, 0);
  stage.onUpdate(() => stage.physics.collide(item, wall));
  stage.run(120);
  return item.body.right;
});

for (const hertz of [60, 144, 25]) {
  for (const [how, collide] of Object.entries({
    'as a group': (physics, items, hear) => physics.collide(items, items, hear),
    'as a new array': (physics, items, hear) => physics.collide([...items.getChildren()], undefined, hear),
    'with a process callback': (physics, items, hear) => physics.collide(items, items, hear, () => true),
  })) {
    holds(`a queue that is collided by hand ${how} stops flush and calls back, at ${hertz} Hz`, (stage) => {
      const { put, items, colliders } = factory(stage, ['>>>>....']);
      for (const collider of colliders) collider.destroy();
      const queue = [3, 2, 1, 0].map((column) => put(column, 0, 24));
      let [heard, hasMet] = [[], false];
      const hear = (...pair) =>
        heard.push(
          pair
            .map((item) => queue.indexOf(item))
            .sort()
            .join(''),
        );
      stage.onUpdate(() => (hasMet = collide(stage.physics, items, hear)));
      stage.run(2 * hertz, undefined, hertz);
      assertNear(
        queue.map(({ x }) => x),
        [116, 92, 68, 44],
      );
      heard = [];
      stage.run(1);
      assert.deepEqual([hasMet, heard.sort()], [true, ['01', '12', '23']]);
    });
  }
}

holds('a lane heeds a collide() by hand only while the game makes it, and its process callback', (stage) => {
  const { put, items } = factory(stage, ['>>>>>>>>', '>>>>>>>>']);
  const [held, passed] = [put(0, 0, 20), put(0, 1, 20)];
  const gate = stage.tiles(['...#', '...#']);
  const heard = [];
  const hear = (item, tile) => heard.push([item === held, tile.x, tile.y]);
  stage.onUpdate(() => stage.physics.collide(items, gate, hear, (item) => item === held));
  stage.run(60);
  assertNear([held.body.right, held.body.blocked.right, passed.x], [96, true, 106]);
  heard.length = 0;
  stage.run(2);
  assert.deepEqual(heard, Array(2).fill([true, 3, 0]));
  stage.onUpdate(() => {});
  stage.run(11);
  assertNear(held.body.right, 96 + 15);
});

holds('an item keeps its speed on to a layer of other tiles, and stops at a gap', (stage) => {
  const { put, items } = factory(stage, ['>>']);
  for (const x of [64, 113])
    stage.physics.add.belts(items, stage.tiles(['>>>'], { x, y: 8, width: 16 }), BELTS, { lanes: true });
  const item = put(0, 0, 12);
  stage.run(70, (frame) => assertNear(centre(item), [Math.min(16 + 1.5 * (frame + 1), 106), 16]));
});

holds('a lane on another layer crosses over one, and is no merge', (stage) => {
  const { put, items } = factory(stage, ['.....', '>>>>>', '.....']);
  stage.physics.add.belts(items, stage.tiles(['..v..', '..v..', '..v..']), BELTS, { lanes: true });
  const [above, ...queue] = [put(2, 0, 12), put(0, 1, 12), put(0, 1, 12)];
  above.y += 10;
  queue[0].x += 12;
  stage.run(60);
  assertNear([above, ...queue].map(centre), [
    [80, 90],
    [118, 48],
    [106, 48],
  ]);
});

holds('lane motion does not push a loose crate', { want: [100, 100] }, (stage) => {
  const item = factory(stage, ['>>>>>>']).put(0, 0, 20);
  const crate = stage.box(100, 0);
  stage.physics.add.collider(item, crate);
  stage.run(120);
  return [item.body.right, crate.body.x];
});

holds('a carried body gains no velocity from what hits it, and can walk off', (stage) => {
  const { put, items } = factory(stage, ['......', '......', '>>>>>>', '......']);
  const [held, shoved, worker] = [put(5, 2, 20), put(3, 2, 20), put(0, 2, 20)];
  const ball = stage.box(170, 30, 20).setVelocityY(300);
  const ram = stage.platform(90, 30, 50, 20).setVelocityY(200);
  stage.physics.add.collider(items, [ball, ram]);
  worker.setVelocityY(-150);
  stage.run(7);
  assert.ok(held.y > 80 && shoved.y > 80);
  assertNear([held.body.velocity.y, shoved.body.velocity.y], [0, 0]);
  stage.run(20);
  assert.ok(worker.y < 48);
});

holds('disabling the item in a merge lets the next in, and ties follow the group', (stage) => {
  const { put } = factory(stage, ['>>v<<']);
  const [first, second] = [put(4, 0, 12), put(0, 0, 12)];
  stage.run(100);
  assertNear(
    [centre(first), centre(second)],
    [
      [80, 26],
      [58, 16],
    ],
  );
  first.disableBody();
  stage.run(1);
  assertNear(centre(second), [59.5, 16]);
});

holds('a splitter deals in turn, from the turn that was set', { want: 'down on down on' }, (stage) => {
  const { belts, queue } = fork(stage);
  belts.setTurn(4, 0, 1);
  stage.run(300);
  return waysOf(queue);
});

holds('replacing a splitter resets its turn, however that is done', (stage) => {
  const { belts, layer } = fork(stage);
  const edits = [
    () => layer.putTileAt(TILE.x, 4, 0),
    () => layer.fill(TILE.x, 4, 0, 1, 1),
    () => [layer.removeTileAt(4, 0), layer.putTileAt(TILE.x, 4, 0)],
  ];
  stage.run(25);
  for (const edit of edits) {
    assert.equal(belts.getTurn(4, 0), 1);
    edit();
    assert.equal(belts.getTurn(4, 0), 0);
    belts.setTurn(4, 0, 1);
  }
  assert.equal(layer.getTileAt(4, 0).index, TILE.x);
});

holds('choose is asked once for each item, at the centre, and costs it no time', (stage) => {
  const asked = [];
  const choose = (sprite, tile) => (asked.push([...centre(sprite), tile.x]) <= 2 ? 1 : undefined);
  const { queue } = fork(stage, { exits: EXITS, choose });
  stage.run(40);
  assertNear(centre(queue[0]), [144, 44]);
  stage.run(300);
  assert.equal(waysOf(queue), 'down down on down');
  assertNear(asked, Array(4).fill([144, 16, 4]));
});

holds('choose may destroy its item and add another', { want: [4, 4] }, (stage) => {
  let destroyed = 0;
  const { items, put } = fork(stage, {
    exits: EXITS,
    choose(sprite) {
      sprite.destroy();
      put(0, 3 + destroyed++, 16);
      return 0;
    },
  });
  stage.run(200);
  return [destroyed, items.getLength()];
});

holds('an oven that is a function holds an item until it opens', (stage) => {
  const oven = ({ properties }) => (properties.isOpen ? { x: SPEED } : {});
  const { put, layer } = factory(stage, ['>>o>>'], { [TILE.o]: oven });
  const item = put(0, 0, 20);
  assertNear(stage.run(100, () => item.x).at(39), 76);
  assertNear(item.x, 80);
  layer.getTileAt(2, 0).properties.isOpen = true;
  stage.run(20);
  assertNear(item.x, 110);
});

holds('with orient, a lane follows each flip and quarter turn', (stage) => {
  const { put, layer } = factory(stage, Array(5).fill('>>>>>'), {}, { orient: true });
  const item = put(2, 2, 20);
  const wants = [
    [1, 0],
    [0, 1],
    [-1, 0],
    [0, -1],
    [-1, 0],
    [0, -1],
    [1, 0],
    [0, 1],
  ];
  wants.forEach(([x, y], i) => {
    layer.forEachTile((tile) => Object.assign(tile, { rotation: ((i % 4) * Math.PI) / 2, flipX: i >= 4 }));
    item.body.reset(80, 80);
    stage.run(20);
    assertNear(centre(item), [80 + 30 * x, 80 + 30 * y]);
  });
});

holds('a collider that is switched off carries nothing', { want: [31, 31, 46] }, (stage) => {
  const { put, belts } = factory(stage, ['>>>>']);
  const item = put(0, 0, 20);
  return [true, false, true].map((active) => {
    belts.active = active;
    stage.run(10);
    return item.x;
  });
});

holds('a table that cannot make lanes is refused', ({ physics, tiles, box }) => {
  const add = (table, options = { lanes: true }) =>
    physics.add.belts(box(0, 0), tiles(['>']), table, options);
  assert.throws(() => add({ 2: { x: 1, y: 1 } }), /belts\[2\] must lie along one axis/);
  assert.throws(() => add({ 2: [] }), /number of exits in belts\[2\]/);
  assert.throws(() => add({ 2: EXITS }, {}), /needs { lanes: true }/);
  assert.throws(
    () => add(new Map([[2, { x: 1 }]]), {}),
    /plain object or an array, got an object of type Map/,
  );
  assert.throws(() => add({}, { lanes: 1 }), /options.lanes must be true or false, got 1/);
  assert.throws(() => add({}).getTurn(1, 0), /x must be a whole number from 0 to 0, got 1/);
  assert.throws(() => add({}, {}).getTurn(0, 0), /lanes: true/);
});

holds('a function that gives a diagonal is reported from the step', (stage) => {
  factory(stage, ['o'], { [TILE.o]: () => ({ x: 1, y: 1 }) }).put(0, 0, 20);
  stage.abandon();
  assert.throws(() => stage.run(1), /belts\[7\] must lie along one axis/);
});

holds('the debug view shows each lane', { arcade: { debug: true } }, (stage) => {
  fork(stage).items.clear(true, true);
  stage.scene.cameras.main.worldView.setTo(0, 0, 800, 600);
  stage.run(1);
  let lines = 0;
  stage.world.debugGraphic.lineBetween = () => lines++;
  stage.run(1);
  assert.equal(lines, 11);
});

holds('a factory that is saved as positions and turns goes on the same', (stage) => {
  const rows = ['>>>>x>>>o', '....v....', '....>>>>>'];
  const build = () => factory(stage, rows, { [TILE.x]: EXITS, [TILE.o]: {} });
  for (let savedAt = 5; savedAt < 200; savedAt += 13) {
    const [first, second] = [build(), build()];
    const items = [3, 2, 1, 0].map((column) => first.put(column, 0, 20));
    stage.run(savedAt);
    const loaded = items.map(({ x, y }) => second.put(0, 0, 20).setPosition(x, y));
    second.belts.setTurn(4, 0, first.belts.getTurn(4, 0));
    stage.run(40);
    assertNear(loaded.map(centre), items.map(centre));
    for (const { items: group } of [first, second]) group.clear(true, true);
  }
});

holds('what lanes and tile rules remember can be saved, and put back', (stage) => {
  const { queue, items, layer, belts } = fork(stage);
  let entered = 0;
  stage.physics.add.tileRules(items, layer, { enter: { [TILE.x]: () => entered++ } });
  const { conveyors } = Object.getOwnPropertySymbols(stage.world)
    .map((symbol) => stage.world[symbol])
    .find((value) => value?.conveyors);
  stage.run(30);
  const saved = conveyors.save();
  conveyors.load({ ...saved, lanes: new Uint8Array(), touches: new Map() });
  assert.equal(belts.getTurn(4, 0), 0);
  conveyors.load(saved);
  assert.deepEqual(conveyors.save().lanes, saved.lanes);
  stage.run(200);
  assert.deepEqual([waysOf(queue), entered], ['on down on down', 4]);
});

for (const [name, wreck] of Object.entries({
  'its layer': ({ layer }) => layer.destroy(),
  'its collider': ({ belts }) => belts.destroy(),
  'its group': ({ items }) => items.destroy(true),
  'its world': (_, stage) => {
    stage.abandon();
    stage.world.destroy();
  },
})) {
  for (const by of ['choose', 'an entry']) {
    holds(`${by} may destroy ${name}`, (stage) => {
      let calls = 0;
      const once = () => void (calls++ === 0 && wreck(built, stage));
      const built = fork(stage, by === 'choose' ? { exits: EXITS, choose: once } : once);
      for (let frame = 0; frame < 60 && calls === 0; frame++) stage.world.step(1 / 60);
      assert.equal(calls, 1);
      if (name !== 'its world') stage.run(5);
    });
  }
}
