// Shapes and walking in a scene. tests/c/physics/ covers the geometry over its whole range.
import assert from 'node:assert/strict';
import { DRAWINGS, FALL, RISE, addTiledLayer, polygon, tiledMap } from '../../support/tiled.mjs';
import { assertNear, holds } from '../support/holds.mjs';
import { TILE } from '../support/stage.mjs';

const arcade = { gravity: { y: 900 } };
const HILL = ['..............', '.....x##o.....', '....x####o....', '##############'];

function shapedTiles({ physics, tiles }, rows = HILL, options = {}) {
  const layer = tiles(rows, options).setCollision([TILE.x, TILE.o]);
  physics.setTileShapes(layer, { [TILE.x]: RISE, [TILE.o]: FALL });
  return layer;
}

/** Where a box's feet are on the hill, if its tiles are `width` by 32. */
function feetOnHill({ x, right }, width = 32) {
  const rise = Math.min(right - 4 * width, 10 * width - x, 2 * width);
  return 96 - (Math.max(0, rise) * 32) / width;
}

for (const isByHand of [false, true]) {
  holds(
    `a walker keeps its speed and the ground on every hill${isByHand ? ', by hand' : ''}`,
    { arcade },
    (stage) => {
      const { physics, box, run, onUpdate } = stage;
      const walks = [3, 2, 1, 0.5].flatMap((scale) => {
        const layer = shapedTiles(stage).setScale(scale, 1);
        return [10, 40].flatMap((width) =>
          [-3000, -700, -47, 1, 130, 1100, 3000].map((speed) => {
            const x =
              Math.abs(speed) < 100
                ? 128 * scale - width - 0.2 + (speed < 0 ? 20 : 0)
                : speed > 0
                  ? 1
                  : 448 * scale - width - 1;
            const sprite = box(x, feetOnHill({ x, right: x + width }, 32 * scale) - 30, width, 30);
            sprite.body.maxSlope = 64;
            if (!isByHand) physics.add.collider(sprite, layer);
            return { sprite, layer, scale, speed, x };
          }),
        );
      });
      if (isByHand) onUpdate(() => walks.forEach(({ sprite, layer }) => physics.collide(sprite, layer)));
      run(3);
      for (const { sprite, speed } of walks) sprite.setVelocityX(speed);
      run(90, (frame) => {
        for (const {
          sprite: { body },
          scale,
          speed,
          x,
        } of walks) {
          if (body.x < 0 || body.right > 448 * scale) continue;
          const want = [x + (speed * (frame + 1)) / 60, feetOnHill(body, 32 * scale), 'down'];
          assertNear(
            [body.x, body.bottom, stage.sides(body.blocked)],
            want,
            1e-6,
            `at ${speed} px/s, scale ${scale}, frame ${frame}`,
          );
        }
      });
    },
  );
}

const STRIDES = {
  'sprite.x': (sprite, dx) => (sprite.x += dx),
  'body.x': ({ body }, dx) => (body.x += dx),
  moveBy: ({ body }, dx) => body.moveBy(dx, 0),
};

for (const [name, stride] of Object.entries(STRIDES)) {
  for (const collides of ['by a collider', 'by hand before', 'by hand after']) {
    holds(`a walker that is moved by ${name} keeps the ground, ${collides}`, { arcade }, (stage) => {
      const { scene, physics, world } = stage;
      const layer = shapedTiles(stage);
      for (const event of ['update', 'preupdate', 'worldstep']) {
        for (const [dx, hertz] of [2, -7].flatMap((dx) => [60, 144, 30].map((hertz) => [dx, hertz]))) {
          const sprite = stage.box(dx > 0 ? 70 : 370, 66, 20, 30);
          const { body } = sprite;
          const start = body.x;
          let strides = 0;
          let isWalking = false;
          const walk = () => {
            if (!isWalking) return;
            stride(sprite, dx);
            strides++;
          };
          const emitter = event === 'worldstep' ? world : scene.events;
          if (collides === 'by a collider') physics.add.collider(sprite, layer);
          if (event !== 'update') emitter.on(event, walk);
          stage.onUpdate(() => {
            if (collides === 'by hand before') physics.collide(sprite, layer);
            if (event === 'update') walk();
            if (collides === 'by hand after') physics.collide(sprite, layer);
          });
          stage.run(5);
          isWalking = true;
          while (Math.abs(strides * dx) < 300) {
            stage.run(1, undefined, hertz);
            assertNear(
              [body.x, body.bottom, stage.sides(body.blocked)],
              [start + strides * dx, feetOnHill(body), 'down'],
              1e-6,
              `in ${event} at ${hertz} Hz, after ${strides} of ${dx} px`,
            );
          }
          emitter.off(event, walk);
          sprite.destroy();
        }
      }
    });
  }
}

holds('a write that lifts a walker, or places it, leaves the slope', { arcade }, (stage) => {
  const [lifted, placed] = [0, 1].map(() => stage.box(270, 20, 20));
  placed.body.writes = 'place';
  stage.physics.add.collider([lifted, placed], shapedTiles(stage));
  stage.run(30);
  stage.onUpdate(() => {
    lifted.setPosition(lifted.x + 10, lifted.y - 1);
    placed.x += 10;
  });
  stage.run(1);
  assertNear([lifted.body.bottom, placed.body.bottom], [45, 46]);
});

holds('a body stands still on a slope, a ball too, at any frame rate', { arcade }, (stage) => {
  const layer = shapedTiles(stage);
  const sprites = [stage.box(130.3, 0, 20).setBounce(0.2), stage.ball(290.7, 0, 9)];
  stage.physics.add.collider(sprites, layer);
  stage.run(120);
  for (const hertz of [60, 144, 25]) {
    const places = stage.run(
      40,
      () => sprites.map(({ body }) => [body.x, body.y, body.blocked.down, body.floorNormal.x]).join(),
      hertz,
    );
    assert.equal(new Set(places).size, 1);
  }
  assertNear(
    sprites.map(({ body }) => [body.x, body.bottom]),
    [
      [130.3, 73.7],
      [281.7, 66.7 + 9 - 9 * Math.SQRT2],
    ],
  );
});

holds('a ball rolls over a hill without a bump', { arcade }, (stage) => {
  const ball = stage.ball(20, 84, 12);
  stage.physics.add.collider(ball, shapedTiles(stage));
  stage.run(3);
  ball.setVelocityX(200);
  assert.deepEqual([...new Set(stage.run(115, () => stage.sides(ball.body.blocked)))], ['down']);
  assertNear([ball.body.center.x, ball.body.bottom], [20 + 200 * (115 / 60), 96]);
});

holds('a pushed stack climbs a slope until its top meets the ceiling', { arcade }, (stage) => {
  const { physics, box, wall, run, onUpdate } = stage;
  const layer = shapedTiles(stage);
  const crates = [80, 64].map((y) => box(100, y, 16));
  const pusher = box(90, 36, 10, 60);
  physics.add.collider([pusher, ...crates], layer);
  physics.add.collider([pusher, ...crates]);
  physics.add.collider(crates, wall(0, 30, 400, 10));
  run(5);
  onUpdate(() => pusher.body.moveBy(2, 0));
  run(60);
  const states = run(20, () =>
    [pusher, ...crates].map(({ body }) => [body.x, body.bottom, body.blocked.down]),
  );
  for (const state of states)
    assertNear(state, [
      [126, 88, true],
      [136, 72, true],
      [136, 56, true],
    ]);
});

holds('a belt carries a crate up a slope and down again at its own speed', { arcade }, (stage) => {
  const layer = shapedTiles(stage);
  const crate = stage.box(60, 76, 20);
  stage.physics.add.collider(crate, layer);
  stage.physics.add.belts(
    crate,
    layer,
    Object.fromEntries(['#', 'x', 'o'].map((key) => [TILE[key], { x: 120 }])),
  );
  stage.run(3);
  const { body } = crate;
  const start = body.x;
  stage.run(150, (frame) => assertNear([body.x, body.bottom], [start + 2 * (frame + 1), feetOnHill(body)]));
});

holds('tileRules makes ramps one-way, and dropThrough leaves one', { arcade }, (stage) => {
  const { physics, box, run } = stage;
  const layer = shapedTiles(stage, ['....x...', '...x....', '..x.....', '########']);
  const walker = box(200, 76, 20);
  let touches = 0;
  physics.add.tileRules(walker, layer, {
    solid: [TILE['#']],
    oneWay: [TILE.x],
    on: { [TILE.x]: () => touches++ },
  });
  walker.setVelocityX(-180);
  run(60);
  assertNear([walker.body.x, walker.body.bottom], [20, 96]);
  walker.setVelocityX(180);
  run(30);
  walker.setVelocityX(0);
  touches = 0;
  run(10);
  assertNear([walker.body.bottom, touches >= 10], [30, true]);
  walker.body.dropThrough();
  run(60);
  assertNear([walker.body.x, walker.body.bottom], [110, 96]);
  assert.throws(() => physics.add.tileRules(walker, layer, { oneWay: 3 }), /rules.oneWay must be an array/);
});

holds(
  'dropThrough leaves a plain platform, and the next one holds',
  { arcade },
  ({ physics, box, wall, run }) => {
    const platforms = [100, 110].map((y) => wall(0, y, 200, 4));
    for (const { body } of platforms)
      Object.assign(body.checkCollision, { down: false, left: false, right: false });
    const walker = box(10, 70, 20);
    physics.add.collider(walker, platforms);
    run(20);
    walker.body.dropThrough();
    run(40);
    assertNear(walker.body.bottom, 110);
    walker.setVelocityY(-200);
    run(60);
    assertNear(walker.body.bottom, 100);
  },
);

holds('a static polygon is a ramp up to plain tiles, and calls back once a step', { arcade }, (stage) => {
  const { physics, box, tiles, run } = stage;
  const layer = tiles(['....####', '########'], { y: 68 });
  const ramp = physics.add.staticPolygon(32, 100, polygon(0, 0, 64, -16, 96, -32, 96, 0));
  const walker = box(0, 80, 20);
  const calls = [];
  physics.add.collider(walker, layer);
  physics.add.collider(walker, physics.add.staticGroup([ramp]), (...met) => calls.push(met));
  run(3);
  walker.setVelocityX(120);
  run(30);
  assertNear([walker.body.bottom, walker.body.touching.down, calls.length], [88, true, 24]);
  assert.ok(calls.every(([first, second]) => first === walker && second === ramp));
  run(50);
  assertNear([walker.body.x, walker.body.bottom], [160, 68]);
  assert.equal(physics.castRay(64, 0, 64, 200, ramp).gameObject, ramp);
  ramp.destroy();
  assert.equal(physics.castRay(64, 0, 64, 200, [ramp]), null);
});

holds('overlaps and process callbacks meet the shape, and not the cell', (stage) => {
  const { physics, box, run } = stage;
  const layer = shapedTiles(stage, ['x']);
  const ramp = physics.add.staticPolygon(0, 0, RISE);
  const [outside, inside] = [box(2, 2, 4), box(24, 24, 4)];
  for (const target of [layer, ramp])
    assert.deepEqual([physics.overlap(outside, target), physics.overlap(inside, target)], [false, true]);
  let asked = 0;
  physics.add.collider(outside, layer, null, () => asked++ < 0);
  outside.setVelocityX(120);
  assert.deepEqual(run(14, () => asked > 0).indexOf(true), 10);
  assertNear([outside.body.x, outside.body.y], [30, 2]);
});

holds(
  'a body that is spawned in a slope leaves it, and a moved layer carries a walker',
  { arcade: { ...arcade, carryWrites: true } },
  (stage) => {
    const layer = shapedTiles(stage);
    const { body } = stage.box(130, 60, 20);
    stage.physics.add.collider(body.gameObject, layer);
    stage.run(10);
    assertNear([body.bottom, body.blocked.down], [feetOnHill(body), true]);
    const { x, y } = body;
    stage.onUpdate(() => layer.setPosition(layer.x + 1, layer.y - 0.5));
    stage.run(30);
    stage.onUpdate(() => {});
    stage.run(2);
    assertNear([body.x, body.y], [x + 30, y - 15]);
  },
);

holds(
  "shapes load from Tiled's collision editor, wherever the layer is and at any scale",
  ({ Phaser, scene, physics, texture }) => {
    const drawings = Object.entries(DRAWINGS);
    const json = tiledMap(
      [drawings.flatMap((_, i) => [i + 1, 0])],
      drawings.map(([, [objects]]) => objects),
    );
    const layer = addTiledLayer(Phaser, scene, json, texture(32 * drawings.length, 32), 7, 100);
    physics.setTileShapes(layer);
    for (const scale of [1, 1.5]) {
      layer.setScale(scale);
      drawings.forEach(([name, [, heights]], i) => {
        const got = [4, 16, 28]
          .map((x) => 7 + (64 * i + x) * scale)
          .map((x) => physics.castRay(x, 0, x, 200, layer)?.y ?? null);
        assertNear(
          got,
          heights.map((y) => (y === null ? null : 100 + y * scale)),
          1e-6,
          name,
        );
      });
    }
  },
);

holds(
  'shapes load from a collection of images',
  { want: [28, 4, 0] },
  ({ Phaser, scene, physics, texture }) => {
    const json = tiledMap([[1, 2, 3]], [[{ polygon: RISE }], [{ polygon: FALL }], []]);
    const [tileset] = json.tilesets;
    delete tileset.image;
    for (const tile of tileset.tiles)
      Object.assign(tile, { image: `${tile.id}.png`, imagewidth: 32, imageheight: 32 });
    scene.cache.tilemap.add('level', { format: Phaser.Tilemaps.Formats.TILED_JSON, data: json });
    const map = scene.make.tilemap({ key: 'level' });
    const images = tileset.tiles.map(({ image }) => map.addTilesetImage(image, texture(32)));
    const layer = map.createLayer('ground', images).setCollisionByExclusion([-1]);
    physics.setTileShapes(layer);
    return [4, 36, 68].map((x) => physics.castRay(x, -10, x, 40, layer).y);
  },
);

holds(
  'a shape that cannot be used names its tile, and the layer stays as it was',
  ({ Phaser, scene, physics, texture }) => {
    const bowTie = polygon(0, 0, 32, 32, 32, 0, 0, 32);
    const layer = addTiledLayer(
      Phaser,
      scene,
      tiledMap([[1]], [[{ polygon: FALL }], [{ polygon: bowTie }]]),
      texture(64, 32),
    );
    const height = () => physics.castRay(4, -10, 4, 40, layer).y;
    physics.setTileShapes(layer, { 1: RISE });
    assert.throws(() => physics.setTileShapes(layer), /tile 2 \(ID 1 of tileset "rock"\) crosses itself/);
    assert.throws(() => physics.setTileShapes(layer, { 1: FALL, 2: bowTie }), /tile 2 crosses itself/);
    assert.throws(() => physics.setTileShapes(layer, new Map()), /a plain object/);
    assert.throws(() => physics.setTileShapes({}), /a tilemap layer/);
    assertNear(height(), 28);
    physics.setTileShapes(layer, {});
    assert.equal(height(), 0);
  },
);

holds('a number that a level holds as text is refused by name, not misread', (stage) => {
  const { Phaser, scene, physics, texture } = stage;
  const shapeWith = (object, tileset) => () => {
    const level = tiledMap([[1]], [[{ width: 20, height: 20, ...object }]]);
    Object.assign(level.tilesets[0], tileset);
    physics.setTileShapes(addTiledLayer(Phaser, scene, level, texture(32)));
  };
  for (const key of ['x', 'y', 'width', 'height', 'rotation'])
    assert.throws(shapeWith({ [key]: '1' }), new RegExp(`the ${key} of an object of tile 1 .* got "1`));
  assert.throws(shapeWith({}, { firstgid: '1' }), /the firstgid of tileset "rock" .* got "1"/);
});

holds(
  'steps and corners of tiles are helped over, and the settings outlast a spell out of the world',
  { arcade },
  (stage) => {
    const { physics, world, box, tiles, run } = stage;
    const layer = tiles(
      ['......##', '........', '........', '........', '........', '..######', '########'],
      { width: 32, height: 10 },
    );
    const walker = box(10, 40, 20);
    Object.assign(walker.body, { stepHeight: 10, cornerCorrection: 5 });
    world.remove(walker.body);
    run(3);
    world.add(walker.body);
    physics.add.collider(walker, layer);
    run(3);
    walker.setVelocityX(120);
    run(83);
    assertNear([walker.body.x, walker.body.bottom], [176, 50]);
    walker.setVelocity(0, -400);
    run(10);
    assertNear([walker.body.right, walker.body.velocity.y], [192, -250]);
  },
);
