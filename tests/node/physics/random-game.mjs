// Seeded games that do all that a game might. SEEDS=10000 plays more of them, and SEED=n plays one.
import assert from 'node:assert/strict';
import { ALL, World } from 'tickloom';
import { seededDice, seeds } from '../../support/random.mjs';
import { DT, EVENTS, PLAYER, ROBOT } from './stage.mjs';

export const SEED_LIST = seeds(60);
export const STEPS = 60;
const [TILE, COLUMNS, ROWS] = [32, 16, 12];
export const [WIDTH, HEIGHT] = [TILE * COLUMNS, TILE * ROWS];
export const SLACK = 1e-6;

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
export function spawn(world, dice, { hasCircles }, more) {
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

export function build(seed) {
  const dice = seededDice(seed);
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
export function play({ world, style }, seed, first, afterStep) {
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
    dice = seededDice(seed * 1000 + step);
    if (step === 0) for (const body of world.bodies) placed.add(body);
    placed.add(meddle(world, dice, style, dice.pick(world.bodies)));
    world.step(DT);
    afterStep?.({ step, events, placed });
    events.length = 0;
    placed.clear();
  }
}
