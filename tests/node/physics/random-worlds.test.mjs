// Seeded worlds, checked after every step. SEEDS=10000 runs more of them, and SEED=n runs one.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ALL, World } from 'tickloom';
import { seededRandom } from '../../bench/support/random.mjs';
import { DT, EVENTS, PLAYER, ROBOT, depthBetween } from './stage.mjs';

const { SEED, SEEDS = 60, FIRST_SEED = 1 } = process.env;
const SEED_LIST = SEED ? [+SEED] : Array.from({ length: +SEEDS }, (_, i) => +FIRST_SEED + i);
const STEPS = 60;
const [TILE, COLUMNS, ROWS] = [32, 16, 12];
const [WIDTH, HEIGHT] = [TILE * COLUMNS, TILE * ROWS];
const SLACK = 1e-6;

class Dice {
  constructor(seed) {
    this.next = seededRandom(seed);
  }
  between = (low, high) => low + (high - low) * this.next();
  chance = (share) => this.next() < share;
  pick = (items) => items[Math.floor(this.next() * items.length)];
  /** As often in each power of ten. */
  scaled = (low, high) => low * (high / low) ** this.next();
  pair = (most) => ({ x: this.between(-most, most), y: this.between(-most, most) });
}

function addMaze(world, dice) {
  const kind = () => (dice.chance(0.15) ? dice.pick([1, 1, 2, 3]) : dice.pick([0, 0, 0, 4, 5, 6, 7]));
  const speed = dice.pick([120, 120, 3000]);
  return world.addTilemap({
    tiles: Array.from({ length: ROWS }, () => Array.from({ length: COLUMNS }, kind)),
    tileWidth: TILE,
    tileHeight: TILE,
    kinds: {
      1: { blocks: ALL },
      2: { blocks: ROBOT, touches: PLAYER },
      3: { blocks: ALL, belt: { x: speed } },
      4: { belt: { x: speed } },
      5: { belt: { x: -speed } },
      6: { belt: { y: speed } },
      7: { belt: { y: -speed }, touches: ROBOT },
    },
  });
}

/** Anywhere at all, walls included. */
function spawn(world, dice, { hasCircles }, more) {
  const bounce = dice.pick([0, 0, 0.5, 1]);
  const size = () => (dice.chance(0.5) ? dice.pick([8, 16, 32]) : dice.scaled(1, 60));
  return world.addBody({
    x: dice.between(0, WIDTH - 60),
    y: dice.between(0, HEIGHT - 60),
    ...(hasCircles && dice.chance(0.4) ? { radius: size() / 2 } : { width: size(), height: size() }),
    mass: dice.scaled(1, 10_000),
    velocity: dice.pair(dice.scaled(10, 100_000)),
    bounce: { x: bounce, y: bounce },
    category: dice.pick([PLAYER, ROBOT]),
    ...more,
  });
}

function build(seed) {
  const dice = new Dice(seed);
  const world = new World({ gravity: { y: dice.pick([0, 600]) }, bounds: { width: WIDTH, height: HEIGHT } });
  const style = { hasCircles: dice.chance(0.3), hasMovers: dice.chance(0.3) };
  addMaze(world, dice);
  for (let i = 0; i < 4; i++) spawn(world, dice, style, { type: 'static', sensor: i === 0 });
  for (let i = 0; i < 30; i++) spawn(world, dice, style);
  for (let i = 0; i < 2 && style.hasMovers; i++) {
    spawn(world, dice, style, { type: 'kinematic', velocity: dice.pair(200), bounce: { x: 1, y: 1 } });
  }
  return { world, style };
}

/** One thing that a game might do, between steps or in a callback. Returns the body if it may now be anywhere. */
function meddle(world, dice, style, body) {
  if (body.type !== 'dynamic') return undefined;
  const { x, y } = dice.pair(1);
  return dice.pick([
    () => void body.velocity.set(x * dice.scaled(10, 100_000), y * 500),
    () => void body.moveBy(300 * x, 300 * y),
    () => Object.assign(body, { x: body.x + x * body.width, y: body.y + y * body.height }),
    () => Object.assign(body, { x: dice.between(0, WIDTH), y: dice.between(0, HEIGHT) }),
    () => Object.assign(body, { width: dice.scaled(1, 60) }),
    () => void body.destroy(),
    () => spawn(world, dice, style),
  ])();
}

/** Plays a seed's steps from `first`. Each step has its own dice, so a replay may start anywhere. */
function play({ world, style }, seed, first, afterStep) {
  let dice;
  const placed = new Set();
  const events = [];
  world.events.removeAllListeners();
  for (const name of EVENTS) {
    world.events.on(name, (a, b) => {
      assert.ok(!a.destroyed && !b?.destroyed);
      events.push({ name, a, b });
      if (dice.chance(0.01)) placed.add(meddle(world, dice, style, a));
    });
  }
  for (let step = first; step < STEPS; step++) {
    dice = new Dice(seed * 1000 + step);
    if (step === 0) for (const body of world.bodies) placed.add(body);
    placed.add(meddle(world, dice, style, dice.pick(world.bodies)));
    world.step(DT);
    afterStep?.({ step, events, placed });
    events.length = 0;
    placed.clear();
  }
}

const describe = (body) => JSON.stringify([body.type, body.x, body.y, body.width, body.height, body.radius]);

/** Returns a check of promise 1 that remembers the overlaps to which it gives way. */
function solidityCheck(world, where) {
  let tangled = new Set();
  const numbers = new Map();
  const numberOf = (body) => numbers.get(body) ?? numbers.set(body, numbers.size).get(body);

  return ({ step, events, placed }) => {
    const crushed = new Set(events.flatMap(({ name, a }) => (name === 'crush' ? [a] : [])));
    const bodies = world.bodies.filter(({ sensor }) => !sensor);
    const shapes = bodies.map(({ type, x, y, width, height, radius }) => ({
      type,
      x,
      y,
      width,
      height,
      radius,
    }));
    const stillTangled = new Set();
    shapes.forEach((shape, i) => {
      const body = bodies[i];
      const fail = (what) => assert.fail(`${where}, step ${step}: ${describe(shape)} ${what}`);
      if (!Number.isFinite(shape.x + shape.y + body.velocity.x + body.velocity.y)) fail('is not finite');
      if (shape.type !== 'dynamic') return;

      const { x, y, width, height } = shape;
      const inner = [x + SLACK, y + SLACK, width - 2 * SLACK, height - 2 * SLACK];
      const isOutside = x < -SLACK || y < -SLACK || x + width > WIDTH + SLACK || y + height > HEIGHT + SLACK;
      const isInTile = world.tilemaps[0].queryRect(...inner, body.category).length > 0;
      if ((isOutside || isInTile) && !crushed.has(body)) fail('is in a tile or out of bounds');

      shapes.forEach((otherShape, j) => {
        const other = bodies[j];
        if (i === j || depthBetween(shape, otherShape) <= SLACK) return;
        const pair = `${numberOf(body)} ${numberOf(other)}`;
        const isExcused = crushed.has(body) || crushed.has(other);
        const mayTangle = placed.has(body) || placed.has(other) || tangled.has(pair);
        if (!isExcused && !(mayTangle && otherShape.type === 'dynamic'))
          fail(`is in ${describe(otherShape)}`);
        stillTangled.add(pair);
      });
    });
    tangled = stillTangled;
  };
}

test('whatever a game does, no body ends a step inside a solid without being told', () => {
  const failures = [];
  for (const seed of SEED_LIST) {
    const game = build(seed);
    try {
      play(game, seed, 0, solidityCheck(game.world, `seed ${seed} ${JSON.stringify(game.style)}`));
    } catch (error) {
      failures.push(error.message);
    }
    game.world.destroy();
  }
  assert.equal(failures.length, 0, [`${failures.length} seeds failed`, ...failures.slice(0, 10)].join('\n'));
});

test('a snapshot from the middle of such a game replays the same, in its own world and in a new one', () => {
  for (const seed of SEED_LIST.filter((each) => SEED || each % 3 === 0)) {
    const game = build(seed);
    let saved;
    play(game, seed, 0, ({ step }) => step === 29 && (saved = game.world.snapshot()));
    const hash = game.world.hash();
    for (const world of [game.world, new World()]) {
      world.restore(saved);
      play({ ...game, world }, seed, 30);
      assert.equal(world.hash(), hash, `seed ${seed}`);
      world.destroy();
    }
  }
});

test('nothing crosses a thin wall, however it is moved', () => {
  for (const seed of SEED_LIST) {
    const dice = new Dice(seed);
    const world = new World({ gravity: dice.pair(600), bounds: { width: 2 * WIDTH, height: HEIGHT } });
    const style = { hasCircles: dice.chance(0.5) };
    for (let y = 0; y < HEIGHT; y += 12) world.addBody({ type: 'static', x: WIDTH, y, width: 1, height: 12 });
    world.addBody({
      type: 'static',
      width: WIDTH,
      height: HEIGHT,
      sensor: true,
      surfaceVelocity: { x: 900 },
    });
    const bodies = Array.from({ length: 20 }, (_, i) =>
      spawn(world, dice, style, { x: 100 * (i % 5), y: 90 * Math.floor(i / 5) }),
    );
    for (let step = 0; step < STEPS; step++) {
      dice.pick(bodies).moveBy(dice.scaled(1, 5000), dice.between(-50, 50));
      dice.pick(bodies).velocity.x = dice.scaled(10, 100_000);
      world.step(DT);
      for (const body of bodies) {
        assert.ok(
          body.x + body.width <= WIDTH + SLACK,
          `seed ${seed}, step ${step}: ${describe(body)} got through`,
        );
      }
    }
    world.destroy();
  }
});
