// Whole headless frames of one Phaser game, with and without install().
import { install } from 'tickloom/phaser';
import { bootGame, loadPhaser } from '../support/phaser.mjs';
import { seededRandom } from '../../support/random.mjs';

const BOX = 8;
const SQUARE = 24;
const SPEED = 100;
const GRAVITY = 600;
const STOCK = 'stock Phaser 4';

function play(step, frames) {
  for (let frame = 0; frame < frames; frame++) step();
}

function addWallTiles(scene, squares) {
  const edge = squares + 1;
  const data = Array.from({ length: squares + 2 }, (_, row) =>
    Array.from({ length: squares + 2 }, (_, column) => (row % edge === 0 || column % edge === 0 ? 0 : -1)),
  );
  scene.textures.createCanvas('wall', SQUARE, SQUARE);
  const map = scene.make.tilemap({ data, tileWidth: SQUARE, tileHeight: SQUARE });
  return map.createLayer(0, map.addTilesetImage('wall'), -SQUARE, -SQUARE).setCollision(0);
}

/** A room with one box to each square, itself square unless `rows` is given. Its walls are the bounds, or tiles. */
async function roomOfSprites({ size, installs, rows, isPile = false, hasTiles = false }) {
  const Phaser = await loadPhaser();
  if (installs) install(Phaser);
  const squares = Math.ceil(rows ? size / rows : Math.sqrt(size));
  const [width, height] = [squares * SQUARE, (rows ?? squares) * SQUARE];
  const arcade = { width, height, gravity: { x: 0, y: isPile ? GRAVITY : 0 } };
  const { game, step } = await bootGame(Phaser, { physics: { default: 'arcade', arcade } });
  const scene = game.scene.add('room', {}, true);
  scene.textures.createCanvas('box', BOX, BOX);

  const bounce = isPile ? 0 : 1;
  const group = scene.physics.add.group({ collideWorldBounds: !hasTiles, bounceX: bounce, bounceY: bounce });
  const sprites = Array.from({ length: size }, () => group.create(0, 0, 'box'));
  scene.physics.add.collider(group, group);
  if (hasTiles) scene.physics.add.collider(group, addWallTiles(scene, squares));
  const homeOf = (i) => [((i % squares) + 0.5) * SQUARE, (Math.floor(i / squares) + 0.5) * SQUARE];

  return {
    step,
    scatter() {
      const random = seededRandom(1);
      sprites.forEach((sprite, i) => {
        sprite.body.reset(...homeOf(i));
        sprite.setVelocity((2 * random() - 1) * SPEED, (2 * random() - 1) * SPEED);
      });
    },
    /** The shares of the sprites that have left their places, and that are still in the room. */
    survey() {
      const share = (test) => sprites.filter(test).length / size;
      return {
        moved: share(({ x, y }, i) => Math.hypot(x - homeOf(i)[0], y - homeOf(i)[1]) > 1),
        inside: share(({ x, y }) => Math.min(x, y) > -BOX && x < width + BOX && y < height + BOX),
      };
    },
    dispose() {
      game.destroy(true);
      step();
    },
  };
}

/** Each run starts from the scattered boxes, unless they are first left for `restFrames` to come to rest. */
function frameWorkload(name, title, { size, frames, restFrames, faster, note, ...room }) {
  const entrant =
    (installs) =>
    async ({ size }) => {
      const { step, scatter, survey, dispose } = await roomOfSprites({ size, installs, ...room });
      scatter();
      if (restFrames) play(step, restFrames);
      return {
        reset: restFrames ? undefined : scatter,
        run: () => play(step, frames),
        result: survey,
        dispose,
      };
    };
  return {
    name: `frame/${name}`,
    title: `A whole Phaser frame, {size} sprites: ${title}`,
    size,
    per: [frames, 'frame'],
    entrants: { tickloom: entrant(true), [STOCK]: entrant(false) },
    check({ moved, inside }) {
      if (moved < 0.9) throw new Error(`only ${moved} of the sprites moved`);
      if (inside < 0.98) throw new Error(`only ${inside} of the sprites stayed in the room`);
    },
    targets: [{ against: STOCK, faster }],
    note,
  };
}

/** The same sprites with no physics at all, which shows what Phaser's own loop allocates. */
async function roomWithoutPhysics({ size }) {
  const { game, step } = await bootGame(await loadPhaser());
  const scene = game.scene.add('room', {}, true);
  for (let i = 0; i < size; i++) scene.add.sprite(0, 0, '__DEFAULT');
  addWallTiles(scene, Math.ceil(Math.sqrt(size)));
  let hasUpdated = false;
  scene.events.once('update', () => (hasUpdated = true));
  return { step, isRunning: () => hasUpdated };
}

async function roomInMotion({ size }, installs) {
  const { step, scatter, survey } = await roomOfSprites({ size, installs, hasTiles: true });
  scatter();
  return { step, isRunning: () => survey().moved > 0.9 };
}

function garbageWorkload(frames) {
  const entrant = (makeRoom, installs) => async (options) => {
    const { step, isRunning } = await makeRoom(options, installs);
    return { run: () => play(step, frames), result: isRunning };
  };
  return {
    name: 'garbage/frame',
    part: 'garbage',
    title: 'A whole Phaser frame, {size} sprites and a tile layer',
    size: 500,
    per: [frames, 'frame'],
    entrants: {
      tickloom: entrant(roomInMotion, true),
      [STOCK]: entrant(roomInMotion, false),
      'Phaser 4 with no physics': entrant(roomWithoutPhysics),
    },
    check(isRunning, { entrant }) {
      if (!isRunning) throw new Error(`${entrant} did nothing`);
    },
    note: "This counts what Phaser's own loop allocates too, which the last entrant shows alone.",
  };
}

const many = { size: 5000, faster: [4, 15] };
const few = { size: 50, frames: 1000, faster: [1, 2] };
/** At other sizes the room is as high, so that the same frames hold the same part of the fall. */
const pile = { ...many, isPile: true, rows: Math.ceil(Math.sqrt(many.size)) };
/** The longest fall, and a second more. */
const restFrames = Math.ceil(60 * (1 + Math.sqrt((2 * SQUARE * Math.sqrt(many.size)) / GRAVITY)));

export default [
  frameWorkload('gas', 'gas', {
    ...many,
    frames: 40,
    note: 'One headless game step, with everything that Phaser itself does in it. The sprites are in one group that collides with itself.',
  }),
  frameWorkload('pile', 'a pile, falling', {
    ...pile,
    frames: 120,
    note: 'In the scaling table, the room of this pile and the next grows in width alone.',
  }),
  frameWorkload('pile-at-rest', 'a pile at rest', { ...pile, frames: 6, restFrames }),
  frameWorkload('few-gas', 'gas', few),
  frameWorkload('few-pile', 'a pile', { ...few, isPile: true }),
  frameWorkload('few-gas-tiles', 'gas, walled by a tile layer', { ...few, hasTiles: true }),
  frameWorkload('few-pile-tiles', 'a pile, walled by a tile layer', { ...few, isPile: true, hasTiles: true }),
  garbageWorkload(1000),
];
