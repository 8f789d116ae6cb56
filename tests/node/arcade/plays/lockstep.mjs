// Plays a seeded game with tickloom, and then on stock Phaser, which is put back to our state after every step.
// So each step is compared from the same start, and a play goes on after Phaser has gone wrong.
import assert from 'node:assert/strict';
import { seededDice } from '../../../support/random.mjs';
import { firstDifference } from '../support/describe.mjs';
import { onStage } from '../support/stage.mjs';
import { depth, endsInside, exceptionFor, goesThrough, isInBounds } from './exceptions.mjs';
import { BODIES, PLAYERS, keyboard } from './players.mjs';

const FRAMES = 240;
const SIDES = ['up', 'down', 'left', 'right'];
const boxOf = ({ x, y, width, height }) => ({ x, y, width, height });
const sidesOf = (flags) => SIDES.filter((side) => flags[side]);

function solidsOf(world, part) {
  if (!part.isTilemap) {
    return (part.getChildren?.() ?? part).map(({ body }) => ({
      body,
      bias: world.OVERLAP_BIAS,
      isOneWay: !body.checkCollision.down,
      to: boxOf(body),
    }));
  }
  return part
    .filterTiles((tile) => tile.collides)
    .map((tile) => ({
      tile,
      isTile: true,
      bias: world.TILE_BIAS,
      isOneWay: !tile.collideDown,
      to: boxOf(tile.getBounds()),
    }));
}

function putSomewhereFree(sprite, solids, { width, height }, random) {
  const { body } = sprite;
  body.updateFromGameObject();
  for (;;) {
    const box = { ...boxOf(body), x: random.between(0, width - 50), y: random.between(0, height - 50) };
    if (solids.some(({ to }) => depth(box, to) > -3)) continue;
    sprite.setPosition(sprite.x + box.x - body.x, sprite.y + box.y - body.y);
    body.updateFromGameObject();
    return;
  }
}

/** Builds the game, and calls `afterStep(state, body, solids)` whenever collisions have been settled. */
function play(stage, level, seed, afterStep) {
  const { physics, world, onUpdate, run } = stage;
  const random = seededDice(seed);
  const parts = level(stage, random);
  const solids = parts.flatMap((part) => solidsOf(world, part));
  const [bodyKind, playerKind] = [BODIES, PLAYERS].map((kinds) => random.pick(Object.keys(kinds)));
  const [hertz, isByHand, chooses] = [
    random.pick([30, 50, 60, 60, 75, 120, 144]),
    random.chance(0.25),
    random.chance(0.25),
  ];
  const sprite = BODIES[bodyKind](stage, random.integer(10, 30), random.integer(12, 44));
  const { body } = sprite;
  body.setCollideWorldBounds(true);
  putSomewhereFree(sprite, solids, world.bounds, random);
  const [press, keys] = [PLAYERS[playerKind](body, random), keyboard(random)];

  const numbers = new Map(solids.map((solid, i) => [solid.tile ?? solid.body.gameObject, i]));
  const numberOf = (a, b) => numbers.get(a) ?? numbers.get(b);
  const isVetoed = (number) => chooses && number % 7 === 3;
  let calls = [];
  let stops = [];
  function onCollide(a, b) {
    calls.push(`${numberOf(a, b)}: ${sidesOf(body.blocked)} at ${body.x.toFixed(5)} ${body.y.toFixed(5)}`);
    stops.push(...sidesOf(body.blocked).map((side) => ({ side, box: boxOf(body) })));
  }
  const onProcess = chooses ? (a, b) => !isVetoed(numberOf(a, b)) : null;
  for (const [number, solid] of solids.entries()) solid.isVetoed = isVetoed(number);
  for (const part of isByHand ? [] : parts) physics.add.collider(sprite, part, onCollide, onProcess);

  let from = boxOf(body);
  let seconds = 0;
  let wasOnFloor = false;
  for (const solid of solids) solid.from = solid.to;
  function settled() {
    for (const solid of solids) if (solid.body?.moves) [solid.from, solid.to] = [solid.to, boxOf(solid.body)];
    const state = {
      x: body.x,
      y: body.y,
      velocity: [body.velocity.x, body.velocity.y],
      blocked: sidesOf(body.blocked),
      touching: sidesOf(body.touching),
      calls,
    };
    const motion = {
      from,
      to: boxOf(body),
      isCircle: body.isCircle,
      wasOnFloor,
      bounds: world.bounds,
      steps: Math.round(seconds * 60),
      stops,
      speed: Math.max(Math.abs(body.deltaX()), Math.abs(body.deltaY())) * Math.round(seconds * 60),
      gravity: body.gravity.y / 60,
    };
    const near = solids.filter(({ to }) => depth(from, to) > -80);
    afterStep(
      state,
      body,
      motion,
      near,
      `${bodyKind} ${playerKind} at ${hertz} Hz${isByHand ? ', by hand' : ''}${chooses ? ', with a process callback' : ''}`,
    );
    [from, calls, stops, seconds, wasOnFloor] = [boxOf(body), [], [], 0, body.blocked.down];
  }
  world.on('worldstep', (delta) => {
    seconds += delta;
    if (!isByHand) settled();
  });
  onUpdate(() => {
    for (const part of isByHand && seconds > 0 ? parts : [])
      physics.collide(sprite, part, onCollide, onProcess);
    if (isByHand && seconds > 0) settled();
    press(keys());
  });
  run(Math.round((FRAMES * hertz) / 60), undefined, hertz);
}

function adopt(body, state) {
  body.position.set(state.x, state.y);
  body.updateCenter();
  body.velocity.set(...state.velocity);
  for (const name of ['blocked', 'touching']) {
    for (const side of SIDES) body[name][side] = state[name].includes(side);
    body[name].none = state[name].length === 0;
  }
}

/** A rebound that is weaker than one step's gravity is 0. */
function withoutWeakRebound(state, ours, { gravity }) {
  const isWeak =
    state.blocked.length > 0 && Math.abs(state.velocity[1] - ours.velocity[1]) <= gravity * (1 + 1e-6);
  return isWeak && gravity > 0 && (state.blocked.includes('down') || state.blocked.includes('up'))
    ? { ...state, velocity: [state.velocity[0], ours.velocity[1]] }
    : state;
}

/** Throws at the first step that differs without cause. Counts the others in `tally`, by their exceptions. */
export async function playInLockstep({ ours, stock }, level, seed, tally) {
  const steps = [];
  const playOn = (Phaser, afterStep) =>
    onStage(Phaser, {}, (stage) => play(stage, level, seed, afterStep), { isTraced: false });
  const show = JSON.stringify;
  await playOn(ours, (state, _, motion, solids, about) => {
    const broken =
      isInBounds(motion.from, motion.bounds) &&
      solids.find((solid) => endsInside(motion, solid) || goesThrough(motion, solid));
    const isCrushed = broken?.body?.moves;
    assert.ok(
      !broken || isCrushed,
      `SEED=${seed}, ${about}, step ${steps.length}: ${show(motion)} enters ${show(broken?.to)}`,
    );
    steps.push(state);
  });

  let step = 0;
  await playOn(stock, (state, body, motion, solids, about) => {
    const wanted = steps[step++];
    const difference = firstDifference(wanted, withoutWeakRebound(state, wanted, motion), 1e-6);
    const kind = difference
      ? exceptionFor(motion, solids)
      : state.calls.length > 0
        ? 'the same contact'
        : 'the same flight';
    const touched = () =>
      solids
        .filter(({ to }) => depth(motion.from, to) > -motion.speed - 2)
        .map(({ to, isOneWay }) => [...Object.values(to), ...(isOneWay ? ['one-way'] : [])]);
    if (!kind)
      assert.fail(
        `SEED=${seed}, ${about}, step ${step}: ${difference}\n from ${show(motion.from)} among ${show(touched())}\n ours ${show(wanted)}\nstock ${show(state)}`,
      );
    tally[kind] = (tally[kind] ?? 0) + 1;
    // Even a last bit would part the two in the end.
    adopt(body, wanted);
  });
  assert.equal(step, steps.length);
}
