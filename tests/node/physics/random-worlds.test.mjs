// The promises, checked after every step of seeded worlds.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { World } from 'tickloom';
import { seededDice } from '../../support/random.mjs';
import { HEIGHT, SEED_LIST, SLACK, STEPS, WIDTH, build, play, spawn } from './random-game.mjs';
import { DT, depthBetween, run, stateOf } from './stage.mjs';

const shapeOf = ({ type, x, y, width, height, radius }) => ({ type, x, y, width, height, radius });
const describe = (body) => JSON.stringify(shapeOf(body));

/** Runs every seed, so that a failure tells how common it is. */
function forEachSeed(check) {
  const failures = [];
  for (const seed of SEED_LIST) {
    try {
      check(seed);
    } catch (error) {
      failures.push(`seed ${seed}: ${error.message}`);
    }
  }
  assert.equal(failures.length, 0, [`${failures.length} seeds failed`, ...failures.slice(0, 10)].join('\n'));
}

function isInScenery(world, { x, y, width, height, category }) {
  if (x < -SLACK || y < -SLACK || x + width > WIDTH + SLACK || y + height > HEIGHT + SLACK) return true;
  return (
    world.tilemaps[0].queryRect(x + SLACK, y + SLACK, width - 2 * SLACK, height - 2 * SLACK, category)
      .length > 0
  );
}

/** Returns a check of the first promise that remembers the overlaps to which it gives way. */
function solidityCheck({ world, style }) {
  let buried = new Set();
  let partners = new Map();

  return ({ step, events, placed }) => {
    const crushed = new Set(events.flatMap(({ name, a }) => (name === 'crush' ? [a] : [])));
    // Only a body that was put inside a wall may be inside one, and it must be told.
    buried = new Set([...buried, ...placed].filter((body) => crushed.has(body)));
    const bodies = world.bodies.filter(({ sensor }) => !sensor);
    const shapes = bodies.map(shapeOf);

    function mayOverlap(body, other) {
      if (buried.has(body) || buried.has(other)) return true;
      if (other.type === 'static') return false;
      if (style.hasMovers && (crushed.has(body) || crushed.has(other))) return true;
      const isTangled = placed.has(body) || placed.has(other) || partners.get(body)?.includes(other);
      return other.type === 'dynamic' && isTangled;
    }

    const checked = bodies.map((body, i) => {
      if (body.type !== 'dynamic') return [body, []];
      const fail = (what) => assert.fail(`step ${step}: ${describe(body)} ${what}`);
      if (!Number.isFinite(body.x + body.y + body.velocity.x + body.velocity.y)) fail('is not finite');
      if (isInScenery(world, body) && !buried.has(body)) fail('is in a tile or out of bounds');
      const others = bodies.filter((_, j) => j !== i && depthBetween(shapes[i], shapes[j]) > SLACK);
      for (const other of others) if (!mayOverlap(body, other)) fail(`is in ${describe(other)}`);
      return [body, others];
    });
    partners = new Map(checked);
  };
}

test('whatever a game does, bodies overlap only where the promises give way', () => {
  forEachSeed((seed) => {
    const game = build(seed);
    play(game, seed, 0, solidityCheck(game));
    game.world.destroy();
  });
});

test('a snapshot from the middle of such a game replays the same, in its own world and in a new one', () => {
  for (const seed of SEED_LIST.filter((_, index) => index % 3 === 0)) {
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
    const dice = seededDice(seed);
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

/** Up to 16 bodies from 1 to 500 px, well apart. */
function scatter(world, dice, hasCircles, more) {
  return Array.from({ length: 16 }, (_, i) => {
    const [width, height] = [dice.scaled(1, 500), dice.scaled(1, 500)];
    const shape = hasCircles && i % 2 ? { radius: width / 2 } : { width, height };
    const [x, y] = [510 * (i % 4) + dice.between(0, 9), 510 * Math.floor(i / 4) + dice.between(0, 9)];
    const velocity = { x: dice.between(0, 3) * (900 - x), y: dice.between(0, 3) * (900 - y) };
    return world.addBody({ x, y, ...shape, mass: dice.scaled(1, 10_000), velocity, ...more });
  });
}

test('bodies of any size and mass that crash together conserve momentum and gain no energy', () => {
  forEachSeed((seed) => {
    const dice = seededDice(seed);
    const world = new World();
    const bounce = dice.pick([0, 0.3, 1]);
    const bodies = scatter(world, dice, dice.chance(0.5), { bounce: { x: bounce, y: bounce } });
    const total = (term) => bodies.reduce((sum, { mass, velocity }) => sum + mass * term(velocity), 0);
    const measure = () => [total(({ x }) => x), total(({ y }) => y), total(({ x, y }) => x * x + y * y)];
    const [before, mass] = [measure(), total(() => 1)];
    run(world, STEPS, (step) => {
      const [x, y, energy] = measure();
      assert.ok(Math.hypot(x - before[0], y - before[1]) <= SLACK * mass, `step ${step}: momentum changed`);
      assert.ok(energy <= before[2] * (1 + 1e-9), `step ${step}: energy grew ${energy / before[2]} times`);
    });
    world.destroy();
  });
});

test('any heap of boxes comes to rest, and then does not change by a bit', () => {
  forEachSeed((seed) => {
    const dice = seededDice(seed);
    const world = new World({ gravity: { y: 3000 }, bounds: { width: 2100, height: 2100 } });
    const bodies = scatter(world, dice, false, { drag: { x: 2000 }, bounce: { y: dice.pick([0, 0.3]) } });
    run(world, 400);
    const resting = stateOf(bodies);
    run(world, 5);
    assert.deepEqual(stateOf(bodies), resting);
    assert.ok(bodies.every(({ velocity, blocked }) => velocity.x === 0 && velocity.y === 0 && blocked.down));
    world.destroy();
  });
});
