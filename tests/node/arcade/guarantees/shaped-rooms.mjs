// Seeded rooms of shaped and whole tiles, in which Phaser's rule and the solver hand bodies back and forth.
import assert from 'node:assert/strict';
import { seededRandom } from '../../../support/random.mjs';
import { FALL, RISE, polygon } from '../../support/tiled.mjs';
import { holds } from '../support/holds.mjs';

const SEEDS = Number(process.env.SEEDS ?? 6);
const FIRST_SEED = Number(process.env.FIRST_SEED ?? 1);
const SLACK = 1e-5;
/** By tile index. All are convex. */
const SHAPES = {
  1: polygon(0, 0, 32, 0, 32, 32, 0, 32),
  2: RISE,
  3: FALL,
  4: polygon(0, 32, 32, 16, 32, 32),
  5: polygon(0, 16, 32, 16, 32, 32, 0, 32),
  6: polygon(0, 0, 32, 0, 32, 32),
  7: polygon(16, -2, 30, 16, 16, 33, 2, 16),
};

/** Two convex shapes are apart if some direction parts them. */
function isInside(body, corners) {
  const { x, y } = body.center;
  const edges = corners.map((a, i) => [a.y - corners.at(i - 1).y, corners.at(i - 1).x - a.x]);
  const others = body.isCircle
    ? corners.map((a) => [a.x - x, a.y - y])
    : [
        [1, 0],
        [0, 1],
      ];
  return [...edges, ...others].every(([dx, dy]) => {
    const length = Math.hypot(dx, dy);
    const reach = body.isCircle
      ? body.width / 2
      : (Math.abs(dx) * body.width + Math.abs(dy) * body.height) / 2 / length;
    const along = corners.map((a) => ((a.x - x) * dx + (a.y - y) * dy) / length);
    return Math.min(...along) < reach - SLACK && Math.max(...along) > SLACK - reach;
  });
}

function play(seed, { physics, tiles, box, ball, onUpdate, run }) {
  const random = seededRandom(seed);
  const between = (low, high) => low + (high - low) * random();
  const layer = tiles(Array(12).fill('.'.repeat(16)));
  const solids = [];
  const sprites = [];
  layer.forEachTile(({ x, y }) => {
    const isWall = x % 15 === 0 || y % 11 === 0;
    if (isWall || random() < (y === 10 ? 0.7 : 0.14)) {
      const index = isWall ? 1 : Math.floor(between(1, 8));
      solids.push(SHAPES[index].map((point) => ({ x: point.x + 32 * x, y: point.y + 32 * y })));
      if (!isWall && random() < 0.2) solids.at(-1).zone = physics.add.staticPolygon(0, 0, solids.at(-1));
      else layer.putTileAt(index, x, y);
    } else if (random() < 0.1) {
      const isBall = seed % 2 === 0 && random() < 0.4;
      const sprite = isBall
        ? ball(32 * x + 16, 32 * y + 16, 10)
        : box(32 * x + 4, 32 * y + 4, 8 + (x % 3) * 8, 24);
      sprites.push(sprite.setBounce(random() < 0.2 ? 0.6 : 0));
      if (random() < 0.3) Object.assign(sprite.body, { stepHeight: 16, cornerCorrection: 5, maxSlope: 30 });
    }
  });
  physics.setTileShapes(layer.setCollisionBetween(1, 7), SHAPES);
  const partners = [layer, solids.flatMap(({ zone }) => zone ?? []), sprites];
  const isByHand = seed % 3 === 0;
  if (!isByHand) for (const partner of partners) physics.add.collider(sprites, partner);
  onUpdate(() => {
    if (isByHand) for (const partner of partners) physics.collide(sprites, partner);
    for (const sprite of sprites) {
      const [roll, most] = [random(), 10 ** between(1, 3.3)];
      if (roll < 0.03) sprite.setVelocity(between(-most, most), between(-most, most));
      else if (roll < 0.2) sprite.setVelocityX(between(-most, most));
      else if (roll < 0.22 && !isByHand) sprite.x += between(-6, 6);
    }
  });
  run(150, (frame) => {
    sprites.forEach(({ body }, i) => {
      const isNear = ([{ x, y }]) => Math.abs(x - body.x) < 70 && Math.abs(y - body.y) < 70;
      const solid = solids.find((corners) => isNear(corners) && isInside(body, corners));
      const place = `seed ${seed}, frame ${frame}: body ${i} at ${body.x}, ${body.y}`;
      assert.ok(!solid, `${place} is inside ${JSON.stringify(solid)}`);
      assert.ok(body.x > 0 && body.x < 512 && body.y > 0 && body.y < 384, `${place} has left the room`);
    });
  });
}

for (let seed = FIRST_SEED; seed < FIRST_SEED + SEEDS; seed++)
  holds(
    `nothing enters a shape in room ${seed}`,
    { arcade: { gravity: { y: seed % 5 ? 900 : 0 } } },
    (stage) => play(seed, stage),
  );
