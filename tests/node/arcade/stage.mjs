// Plays a scene on each Phaser with tickloom installed.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { install } from 'tickloom/phaser';
import { TILE, onStage } from '../arcade-parity/support/stage.mjs';
import { loadPhaser } from '../support/headless-phaser.mjs';

export { TILE };
export const PHASERS = ['phaser3', 'phaser'].map((name) => loadPhaser(name));
for (const Phaser of PHASERS) install(Phaser);

const BELT_DIRECTIONS = { 2: [1, 0], 3: [-1, 0], 4: [0, -1], 5: [0, 1] };

/** The sides that are set in `blocked` or `touching`, such as 'down right'. */
const sides = (flags) => ['up', 'down', 'left', 'right'].filter((side) => flags[side]).join(' ');

/** How far any of the sprites lies inside another of them, or inside a solid: a sprite, or a layer's walls. */
function deepestOverlap(sprites, ...solids) {
  const wallsOf = (layer) =>
    layer.filterTiles(({ index }) => index === TILE['#']).map((tile) => tile.getBounds());
  const bodies = sprites.map(({ body }) => body);
  const boxes = [...bodies, ...solids.flatMap((solid) => solid.body ?? wallsOf(solid))];
  const depth = (a, b) => Math.min(a.right - b.x, b.right - a.x, a.bottom - b.y, b.bottom - a.y);
  return Math.max(0, ...bodies.flatMap((body, i) => boxes.slice(i + 1).map((other) => depth(body, other))));
}

/** A conveyor belt as games write one: each belt tile shifts the body by `pixels`. */
const beltCallback =
  (pixels) =>
  ({ body }, { index }) => {
    const [x, y] = BELT_DIRECTIONS[index] ?? [0, 0];
    body.x += x * pixels;
    body.y += y * pixels;
  };

/** Compares numbers within `tolerance`. `{ atLeast, atMost }` stands for a range. */
export function assertNear(got, want, tolerance = 1e-6, path = 'result') {
  const range = typeof want === 'number' ? { atLeast: want, atMost: want } : want;
  if (range?.atLeast !== undefined || range?.atMost !== undefined) {
    const { atLeast = -Infinity, atMost = Infinity } = range;
    const isInRange = typeof got === 'number' && got >= atLeast - tolerance && got <= atMost + tolerance;
    assert.ok(isInRange, `${path} is ${got}, and should be ${JSON.stringify(want)}`);
  } else if (typeof want === 'object' && want !== null) {
    assert.deepEqual(Object.keys(got).sort(), Object.keys(want).sort(), `${path} is ${JSON.stringify(got)}`);
    for (const key of Object.keys(want)) assertNear(got[key], want[key], tolerance, `${path}.${key}`);
  } else {
    assert.equal(got, want, `${path} is ${got}, and should be ${want}`);
  }
}

/** A test for each Phaser. `arcade`, the configuration, may be left out. */
export function sceneTest(name, ...rest) {
  const [play, arcade] = rest.reverse();
  for (const Phaser of PHASERS) {
    test(`${name} (Phaser ${Phaser.VERSION})`, async () => {
      await onStage(Phaser, arcade, (stage) => {
        const unwatched =
          (make) =>
          (...args) => {
            const object = make(...args);
            stage.ignore();
            return object.setName('');
          };
        const [box, wall, ball, platform] = [stage.box, stage.wall, stage.ball, stage.platform].map(
          unwatched,
        );
        const tiles = (rows, { size, ...options } = {}) => stage.tiles(rows, { width: size, ...options });
        play({ ...stage, box, wall, ball, platform, tiles, TILE, sides, deepestOverlap, beltCallback });
      });
    });
  }
}
