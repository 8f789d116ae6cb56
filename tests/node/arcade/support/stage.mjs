// A running scene in an 800 by 600 world, short ways to fill it, and a trace of what happened in it.
import { bootGame } from '../../support/headless-phaser.mjs';
import { describe, stateOf } from './describe.mjs';

/** Tile indices by map character: empty, wall, four belts, and two that a scene gives its own meaning. */
export const TILE = { '.': -1, '#': 1, '>': 2, '<': 3, '^': 4, v: 5, x: 6, o: 7 };

const BELT_DIRECTIONS = { 2: [1, 0], 3: [-1, 0], 4: [0, -1], 5: [0, 1] };

const measures = {
  TILE,
  /** The sides that are set in `blocked` or `touching`, such as 'down right'. */
  sides: (flags) => ['up', 'down', 'left', 'right'].filter((side) => flags[side]).join(' '),
  /** How far any of the sprites lies inside another of them, or inside a solid: a sprite, or a layer's walls. */
  deepestOverlap(sprites, ...solids) {
    const wallsOf = (layer) =>
      layer.filterTiles(({ index }) => index === TILE['#']).map((tile) => tile.getBounds());
    const bodies = sprites.map(({ body }) => body);
    const boxes = [...bodies, ...solids.flatMap((solid) => solid.body ?? wallsOf(solid))];
    const depth = (a, b) => Math.min(a.right - b.x, b.right - a.x, a.bottom - b.y, b.bottom - a.y);
    return Math.max(0, ...bodies.flatMap((body, i) => boxes.slice(i + 1).map((other) => depth(body, other))));
  },
  /** A conveyor belt as games write one: each belt tile shifts the body by `pixels`. */
  beltCallback:
    (pixels) =>
    ({ body }, { index }) => {
      const [x, y] = BELT_DIRECTIONS[index] ?? [0, 0];
      body.x += x * pixels;
      body.y += y * pixels;
    },
};

/** Boxes are placed by their top left corner, balls by their centre. Everything made here is watched. */
function builders(scene, watch) {
  function texture(width, height = width) {
    const key = `${width}x${height}`;
    if (!scene.textures.exists(key)) scene.textures.createCanvas(key, width, height);
    return key;
  }
  const place = (kind, name, x, y, width, height) =>
    watch(scene.physics.add[kind](x + width / 2, y + height / 2, texture(width, height)), name);
  const box = (x, y, width = 32, height = width) => place('sprite', 'box', x, y, width, height);

  return {
    texture,
    box,
    wall: (x, y, width = 32, height = width) => place('staticImage', 'wall', x, y, width, height),
    ball: (x, y, radius) => box(x - radius, y - radius, 2 * radius).setCircle(radius),
    /** An immovable body that gravity leaves alone. */
    platform(x, y, width = 32, height = width) {
      const platform = place('image', 'platform', x, y, width, height).setImmovable(true);
      platform.body.setAllowGravity(false);
      return platform;
    },
    /** A tilemap layer drawn as rows of TILE characters, with '#' solid. */
    tiles(rows, { width = 32, height = width, x = 0, y = 0 } = {}) {
      const data = rows.map((row) => [...row].map((character) => TILE[character]));
      const map = scene.make.tilemap({ data, tileWidth: width, tileHeight: height });
      const layer = map.createLayer(0, map.addTilesetImage(texture(8 * width, height)), x, y);
      layer.setCollision(TILE['#']);
      return layer;
    },
  };
}

function recorder() {
  const trace = [];
  const watched = new Set();
  const spyWasCalled = new Map();
  let made = 0;
  let frame = 0;
  let spritesAreWritten = false;
  const note = (label, value) => void trace.push({ frame, label, value: describe(value) });
  const bodyStates = (values) =>
    values
      .map((value) => (value?.isBody ? value : value?.body))
      .flatMap((body) => (body ? stateOf(body) : []));

  return {
    trace,
    silentSpies: () => [...spyWasCalled.keys()].filter((label) => !spyWasCalled.get(label)),
    endFrame() {
      for (const { name, x, y, body } of watched) {
        const state = { drawnAt: [x, y], ...(body && stateOf(body)) };
        if (spritesAreWritten) for (const key of ['x', 'y', 'width', 'height']) delete state[key];
        note(name, state);
      }
      frame++;
    },
    tools: {
      note,
      watch(object, kind = 'object') {
        watched.add(object);
        return object.setName(`${kind} ${made++}`);
      },
      /** Leaves bodies' boxes out of each frame's trace: ours follow a write before drawing, Phaser's a frame later. */
      writesSprites: () => (spritesAreWritten = true),
      /** Leaves these objects, or all so far, out of the trace of each frame. */
      ignore: (...objects) =>
        objects.length ? objects.forEach((one) => watched.delete(one)) : watched.clear(),
      /** A callback that notes its arguments and their bodies' state, then calls `action`. It must be called. */
      spy(label, action = () => {}) {
        if (!spyWasCalled.has(label)) spyWasCalled.set(label, false);
        return function (...values) {
          spyWasCalled.set(label, true);
          note(label, { arguments: values, bodies: bodyStates(values) });
          return action.apply(this, values);
        };
      },
    },
  };
}

const games = new Map();

/** Plays `play(stage)` in a new scene. Gives its result, its trace and the spies that were never called. */
export async function onStage(Phaser, arcade, play, { isTraced = true } = {}) {
  if (!games.has(Phaser)) games.set(Phaser, await bootGame(Phaser, { physics: { default: 'arcade' } }));
  const { game } = games.get(Phaser);
  // Every scene starts at time 0, so that rounding in tweens does not depend on what was played before.
  let time = 0;
  const realNow = Date.now;
  Date.now = () => time;

  const hooks = { create() {}, update() {} };
  const scene = game.scene.add(
    'stage',
    { physics: { arcade: { ...arcade } }, create: () => hooks.create(), update: () => hooks.update() },
    true,
  );
  const { trace, silentSpies, endFrame, tools } = recorder();
  function step(delta) {
    time += delta;
    game.loop.delta = delta;
    game.headlessStep(time, delta);
    game.loop.frame++;
  }

  try {
    const result = play({
      Phaser,
      scene,
      physics: scene.physics,
      world: scene.physics.world,
      ...tools,
      ...measures,
      ...builders(scene, isTraced ? tools.watch : (object) => object),
      /** Gives up this game, for a scene that cannot be shut down. */
      abandon: () => games.delete(Phaser),
      /** Sets the scene's create(), for when it restarts. */
      onCreate: (create) => (hooks.create = create),
      /** Sets the scene's update(), which Phaser calls after the physics step. */
      onUpdate: (update) => (hooks.update = update),
      /** Runs whole frames, and lists what `after(frame)` gave after each: the state that would be drawn. */
      run: (frames, after = () => {}, hertz = 60) =>
        Array.from({ length: frames }, (_, frame) => {
          step(1000 / hertz);
          endFrame();
          return after(frame);
        }),
    });
    if (games.has(Phaser)) game.scene.stop('stage').remove('stage');
    return { result, trace, silentSpies: silentSpies() };
  } catch (error) {
    // A game that threw in the middle of a frame is of no use to the next scene.
    games.delete(Phaser);
    throw error;
  } finally {
    Date.now = realNow;
  }
}
