// Random rooms full of boxes. However the game asks for collisions, nothing is ever inside or beyond a solid.
import assert from 'node:assert/strict';
import { VERSIONS, testEachVersion } from '../support/phasers.mjs';
import { seededDice, seeds } from '../../../support/random.mjs';
import { onStage, TILE } from '../support/stage.mjs';

const [COLUMNS, ROWS, SIZE] = [13, 9, 32];
/** A static wall 1 px thick stands in this column, from floor to ceiling. */
const PANE_COLUMN = 6;
const PANE_X = PANE_COLUMN * SIZE + 16;
const BELTS = { [TILE['>']]: [1, 0], [TILE['<']]: [-1, 0], [TILE['^']]: [0, -1], [TILE.v]: [0, 1] };

function buildRoom({ tiles, wall, box, ignore }, random) {
  const isEdge = (column, row) => column % (COLUMNS - 1) === 0 || row % (ROWS - 1) === 0;
  const grid = Array.from({ length: ROWS }, (_, row) =>
    Array.from({ length: COLUMNS }, (_, column) =>
      isEdge(column, row) ? '#' : random.pick([...'#x...>>><<<^vv']),
    ),
  );
  const layer = tiles(grid.map((row) => row.join('')));
  const free = random.shuffled(
    layer.filterTiles((tile) => tile.index < TILE.x && !tile.collides && tile.x !== PANE_COLUMN),
  );
  const inCell = (make) => {
    const { pixelX, pixelY } = free.pop();
    const [width, height] = [random.integer(8, 30), random.integer(8, 30)];
    return make(
      pixelX + random.between(0, SIZE - width),
      pixelY + random.between(0, SIZE - height),
      width,
      height,
    );
  };
  const walls = [wall(PANE_X, 0, 1, ROWS * SIZE), inCell(wall), inCell(wall)];
  const boxes = Array.from({ length: 16 }, () => inCell(box));
  ignore();
  return { layer, walls, boxes };
}

const register = ({ physics }, pairs) => pairs.forEach((pair) => physics.add.collider(...pair));
const byHand = ({ physics, scene }, pairs) =>
  scene.events.on('update', () => pairs.forEach((pair) => physics.collide(...pair)));
const threePairs = (boxes, walls, layer) => [
  [boxes, boxes],
  [boxes, walls],
  [boxes, layer],
];
const asGroups = ({ physics }, { boxes, walls, layer }) =>
  threePairs(physics.add.group(boxes), physics.add.staticGroup(walls), layer);
const asArrays = ({ boxes, walls, layer }) => threePairs(boxes, walls, layer);

/** Each makes the boxes solid to each other, to the walls and to the layer. `order` shuffles a list. */
const WAYS = {
  'physics groups': (stage, room, order) => register(stage, order(asGroups(stage, room))),
  'plain groups': (stage, { boxes, walls, layer }, order) =>
    register(stage, order(threePairs(stage.scene.add.group(boxes), stage.scene.add.group(walls), layer))),
  arrays: (stage, room, order) => register(stage, order(asArrays(room))),
  'a collider for each pair': (stage, { boxes, walls, layer }, order) =>
    register(
      stage,
      order(
        boxes.flatMap((box, i) =>
          [layer, ...walls, ...boxes.slice(0, i)].map((other) => order([box, other])),
        ),
      ),
    ),
  'process callbacks that agree': (stage, room, order) =>
    register(
      stage,
      order(asGroups(stage, room)).map((pair) => [...pair, () => {}, () => true]),
    ),
  'process callbacks that choose': (stage, room, order) => {
    room.layer.setCollisionByExclusion([-1]);
    const isSolid = (_, other) => !('index' in other) || other.index === TILE['#'];
    register(
      stage,
      order(asArrays(room)).map((pair) => [...pair, null, isSolid]),
    );
  },
  'tile callbacks that cancel': (stage, room, order) => {
    room.layer.setCollision(TILE.x).setTileIndexCallback(TILE.x, () => true);
    register(stage, order(asGroups(stage, room)));
  },
  'tile rules': (stage, room, order) => {
    const [boxes, walls] = asGroups(stage, room)[1];
    room.layer.setCollision(TILE.x);
    stage.physics.add.tileRules(boxes, room.layer, { solid: [TILE['#']], on: { [TILE.x]: () => {} } });
    register(
      stage,
      order([
        [boxes, boxes],
        [boxes, walls],
      ]),
    );
  },
  'collide() in update()': (stage, room, order) => byHand(stage, order(asGroups(stage, room))),
  'collide() in update(), with arrays': (stage, room, order) => byHand(stage, order(asArrays(room))),
  'colliders and collide() together': (stage, room, order) => {
    const [first, ...rest] = order(asGroups(stage, room));
    byHand(stage, [first]);
    register(stage, rest);
  },
};

/** Each keeps the boxes moving. */
const DRIVES = {
  velocities({ scene }, { boxes }, random) {
    scene.events.on('preupdate', () => {
      const top = random.pick([200, 200, 6000]);
      random.pick(boxes).setVelocity(random.between(-top, top), random.between(-top, top));
    });
  },
  'belts that move bodies in a callback'({ physics }, { boxes, layer }) {
    physics.add.overlap(boxes, layer, ({ body }, { index }) => {
      const [x, y] = BELTS[index] ?? [0, 0];
      body.x += 1.5 * x;
      body.y += 1.5 * y;
    });
  },
  'belts that tickloom runs'({ physics }, { boxes, layer }) {
    const speeds = Object.entries(BELTS).map(([index, [x, y]]) => [index, { x: 170 * x, y: 170 * y }]);
    physics.add.belts(boxes, layer, Object.fromEntries(speeds));
  },
  'pushers that nothing can push'({ scene }, { boxes }, random) {
    const pushers = boxes
      .slice(0, 4)
      .map((box) => [box.setPushable(false), random.between(-300, 300), random.between(-300, 300)]);
    scene.events.on('preupdate', () => pushers.forEach(([box, x, y]) => box.setVelocity(x, y)));
  },
  'pistons that crush'(stage, room, random) {
    const pistons = [0, 1, 2].map((i) =>
      stage
        .platform(60 + 120 * i, 40 + 80 * i, 40)
        .setVelocity(random.between(-200, 200), random.between(-200, 200)),
    );
    stage.ignore();
    stage.physics.add.collider(room.boxes, pistons);
    return { boxesMayOverlap: true };
  },
  'balls among the boxes'(stage, room, random) {
    for (const box of room.boxes.filter(({ width, height }) => width <= height)) {
      box.setCircle(box.width / 2, 0, (box.height - box.width) / 2);
    }
    DRIVES.velocities(stage, room, random);
    return { boxesMayOverlap: true };
  },
  'short writes to sprites'({ scene, run }, { boxes }, random) {
    const steps = boxes.map(() => [random.between(-3, 3), random.between(-3, 3)]);
    // Until its first step, a write to a new body only says where it starts.
    run(1);
    scene.events.on('preupdate', () =>
      boxes.forEach((box, i) => box.setPosition(box.x + steps[i][0], box.y + steps[i][1])),
    );
  },
};

const depth = (a, b) =>
  Math.min(a.x + a.width - b.x, b.x + b.width - a.x, a.y + a.height - b.y, b.y + b.height - a.y);

const drawnBox = ({ x, y, body: { width, height, isCircle } }) => ({
  x: x - width / 2,
  y: y - height / 2,
  width,
  height,
  isCircle,
});

/** A circle meets tiles as a box, and bodies as a circle. */
function depthInSolid(box, solid) {
  if (!box.isCircle || solid.isTile) return depth(box, solid);
  const radius = box.width / 2;
  const gap = (centre, low, size) => Math.max(low - centre, centre - low - size, 0);
  return (
    radius - Math.hypot(gap(box.x + radius, solid.x, solid.width), gap(box.y + radius, solid.y, solid.height))
  );
}

/** Plays one room. Gives the first broken promise, if any. */
function playRoom(stage, { seed, way, drive }) {
  const random = seededDice(seed);
  const room = buildRoom(stage, random);
  const { boxes, walls, layer } = room;
  stage.world.gravity.y = random.pick([0, 600]);
  const hertz = random.pick([60, 60, 30, 144]);
  WAYS[way](stage, room, seededDice(seed).shuffled);
  for (const box of boxes) box.setBounce(random.pick([0, 0, 0.5, 1])).setMass(random.pick([1, 1, 7]));
  const { boxesMayOverlap } = DRIVES[drive](stage, room, random) ?? {};

  const tileBox = ({ pixelX: x, pixelY: y }) => ({ x, y, width: SIZE, height: SIZE, isTile: true });
  const solids = [
    ...walls.map(drawnBox),
    ...layer.filterTiles(({ index }) => index === TILE['#']).map(tileBox),
  ];
  const startedLeft = boxes.map(({ x }) => x < PANE_X);
  function broken(frame) {
    const drawn = boxes.map(drawnBox);
    for (const [i, box] of drawn.entries()) {
      const culprit = `frame ${frame} at ${hertz} Hz, box ${i} at ${JSON.stringify(box)}`;
      const inside =
        solids.find((solid) => depthInSolid(box, solid) > 1e-6) ??
        drawn.find((other, j) => !boxesMayOverlap && j < i && depth(box, other) > 1e-6);
      if (inside) return `${culprit} is ${depth(box, inside)} px inside ${JSON.stringify(inside)}`;
      const inRoom = box.x > 0 && box.y > 0 && box.x < COLUMNS * SIZE && box.y < ROWS * SIZE;
      if (!inRoom || box.x < PANE_X !== startedLeft[i]) return `${culprit} went through a wall`;
    }
    return undefined;
  }
  return stage.run(60, broken, hertz).find(Boolean);
}

const resultOf = async (Phaser, options) =>
  (await onStage(Phaser, {}, (stage) => playRoom(stage, options), { isTraced: false })).result;

for (const [index, way] of Object.keys(WAYS).entries()) {
  for (const drive of Object.keys(DRIVES)) {
    testEachVersion(`walls hold with ${way}, against ${drive}`, async (version) => {
      // Each version gets rooms of its own.
      const [ours, offset] = [version.ours, index + 50 * VERSIONS.indexOf(version)];
      for (const seed of seeds(1)) {
        const failure = await resultOf(ours, { seed: 100 * seed + offset, way, drive });
        assert.ok(!failure, `SEED=${seed}: ${failure}`);
      }
    });
  }
}

testEachVersion('stock Phaser fails these rooms, so the check can fail', async ({ stock }) => {
  for (const drive of Object.keys(DRIVES).filter((name) => !name.includes('tickloom'))) {
    const failure = await resultOf(stock, { seed: 1, way: 'physics groups', drive });
    assert.match(failure, /inside|through/);
  }
});
