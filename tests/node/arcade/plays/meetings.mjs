// Two movable bodies on courses that cross. Phaser decides whether they meet, and on which side.
import assert from 'node:assert/strict';
import { seededDice } from '../../../support/random.mjs';
import { onStage } from '../support/stage.mjs';
import { depth, endsInside, goesThrough } from './exceptions.mjs';

const STEPS = 30;
const boxOf = ({ body: { x, y, width, height } }) => ({ x, y, width, height });

/** Lists each step up to the first meeting: the two boxes before and after, and the flags that its callback saw. */
function play({ physics, world, box, wall, sides, run }, seed) {
  const random = seededDice(seed);
  const hasFloor = random.chance(0.4);
  world.gravity.y = hasFloor || random.chance() ? 700 : 0;
  const size = () => random.integer(12, 48);
  const target = box(400, 300, size(), size()).setPushable(random.chance(0.8));
  const [angle, speed] = [random.between(hasFloor ? Math.PI : 0, 2 * Math.PI), random.between(150, 500)];
  const comer = box(
    400 + 90 * Math.cos(angle),
    285 + 90 * Math.sin(angle) - (hasFloor ? 25 : 0),
    size(),
    size(),
  );
  const aim = angle + Math.PI + random.between(-0.5, 0.5);
  comer.setVelocity(speed * Math.cos(aim), speed * Math.sin(aim)).setMass(random.pick([1, 3]));
  target.setVelocity(random.pick([0, random.between(-120, 120)]), hasFloor ? 0 : random.between(-80, 80));
  const pair = random.shuffled([comer, target]);
  const addFloor = () => hasFloor && physics.add.collider(pair, wall(0, target.body.bottom, 800, 40));
  const isFloorFirst = random.chance();

  let meeting;
  if (isFloorFirst) addFloor();
  physics.add.collider(...pair, () => (meeting ??= pair.map(({ body }) => sides(body.touching))));
  if (!isFloorFirst) addFloor();
  const steps = [];
  // Where the floor's collider comes later, its flag is not yet set in Phaser's callback.
  const withoutFloor = (flags, i) =>
    hasFloor && pair[i].body.bottom >= target.body.bottom - 1 && flags !== 'down'
      ? flags.replace(/ ?down ?/, '')
      : flags;
  while (steps.length < STEPS && !meeting) {
    const before = pair.map(boxOf);
    run(1);
    steps.push({
      motions: pair.map((one, i) => ({ from: before[i], to: boxOf(one) })),
      meeting: meeting?.map(withoutFloor),
    });
  }
  return steps;
}

export async function compareMeeting({ stock, ours }, seed, tally) {
  const playOn = async (Phaser) =>
    (await onStage(Phaser, {}, (stage) => play(stage, seed), { isTraced: false })).result;
  const [wanted, got] = [await playOn(stock), await playOn(ours)];
  const last = Math.min(wanted.length, got.length) - 1;
  const [body, other] = wanted[last].motions;
  const solid = { ...other, bias: 4 };
  const about = `SEED=${seed}, step ${last}: ${JSON.stringify(wanted[last].motions)}`;
  let kind = wanted[last].meeting ? 'the same meeting' : 'no meeting';
  if (!wanted[last].meeting && (endsInside(body, solid) || goesThrough(body, solid))) kind = 'through';
  else assert.deepEqual(got[last].meeting, wanted[last].meeting, about);
  const [a, b] = got[last].motions;
  assert.ok(depth(a.from, b.from) > 0 || depth(a.to, b.to) < 1e-6, `${about} leaves them overlapping`);
  tally[kind] = (tally[kind] ?? 0) + 1;
}
