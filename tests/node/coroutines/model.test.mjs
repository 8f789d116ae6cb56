import assert from 'node:assert/strict';
import { test } from 'node:test';
import { CoroutinesManager, WaitForFrames, WaitForSeconds, memoryInUse, native } from 'tickloom';
import { seededRandom, seeds } from '../../support/random.mjs';
import { ModelManager, ModelRace, asNative } from './model.mjs';
import { imports } from './scripts-game.mjs';

const SEEDS = seeds(1500);

const [RETURN, AWAIT, RACE, FAIL] = [0, 1, 2, 3];

/** What `puppet` in scripts.c should do. */
function* modelPuppet(self) {
  function* arm(index) {
    try {
      yield imports.armWait(self);
      return index;
    } finally {
      imports.cleanUpArm(self, index);
    }
  }
  imports.begin(self);
  try {
    for (let move, earlier = null; (move = imports.move(self)) !== RETURN;) {
      if (move === FAIL) throw new Error(imports.excuse(self));
      const wait =
        move === AWAIT ? imports.wait(self) : new ModelRace([0, 1, 2].map((i) => asNative(arm(i))));
      const result = (yield wait) ?? null;
      imports.got(self, result, earlier);
      if (move === AWAIT) earlier = result;
    }
    return imports.nameOf(self);
  } finally {
    imports.cleanUp(self);
  }
}

/** Plays random coroutines that meddle with each other, and gives a log of all that happened. */
function play(Manager, seed, shareOfC) {
  const random = seededRandom(seed);
  const below = (count) => Math.floor(random() * count);
  const log = [];
  const handles = [];
  const manager = new Manager(undefined, { onError: (error) => log.push(`reported ${error.message}`) });
  let births = 0;

  const someone = () => handles[handles.length - 1 - below(Math.min(handles.length, 12))];
  function meddle() {
    const choice = below(12);
    if (choice < 3 && births < 150) {
      const family = {};
      handles.push((family.handle = manager.start(script(family), below(4) ? 0 : below(8) / 8, !below(10))));
    } else if (choice < 4) someone()?.stop();
    else if (choice < 6) someone()?.pause();
    else if (choice < 10) someone()?.resume();
  }

  function chooseWait(family) {
    const choice = below(10);
    const other = someone();
    if (choice < 3) return new WaitForSeconds(below(12) / 8, below(4) ? 0 : below(4));
    if (choice < 4) return new WaitForFrames(below(4));
    if (choice < 6 && births < 150) return script(family);
    return choice < 8 && other !== family.handle ? other : undefined;
  }

  function script(family) {
    if (random() >= shareOfC) return generator(family);
    return Manager === ModelManager ? asNative(modelPuppet({ family })) : native('puppet', { family });
  }

  function* errand(name) {
    try {
      yield new WaitForFrames(below(4));
      if (!below(8)) throw new Error(`from an errand of ${name}`);
    } finally {
      log.push(`an errand of ${name} ends`);
    }
  }

  Object.assign(imports, {
    begin: (self) => void Object.assign(self, { name: ++births, steps: below(8) }),
    move(self) {
      if (self.steps-- === 0) return RETURN;
      meddle();
      if (!below(25)) return FAIL;
      return below(4) || self.family.handle?.finished ? AWAIT : RACE;
    },
    wait: ({ family }) => chooseWait(family),
    armWait: ({ name }) => (below(2) ? errand(name) : new WaitForSeconds(below(6) / 8)),
    got: ({ name }, result, earlier) => void log.push(`${name} got ${result} after ${earlier}`),
    excuse: ({ name }) => `from ${name}`,
    nameOf: ({ name }) => name,
    cleanUpArm: ({ name }, index) => void log.push(`arm ${index} of ${name} cleans up`),
    cleanUp({ name }) {
      log.push(`${name} cleans up`);
      if (!below(4)) meddle();
    },
  });

  function* generator(family) {
    const name = ++births;
    try {
      for (let steps = below(8); steps > 0; steps--) {
        meddle();
        if (!below(25)) throw new Error(`from ${name}`);
        try {
          log.push(`${name} got ${yield chooseWait(family)}`);
        } catch (error) {
          log.push(`${name} caught ${error.message}`);
          if (below(2)) throw error;
        }
      }
      return name;
    } finally {
      log.push(`${name} cleans up`);
      if (!below(4)) meddle();
    }
  }

  for (let round = 0; round < 120; round++) {
    meddle();
    meddle();
    manager.tick(below(6) / 8, below(3) ? 0 : below(4));
    log.push(`${manager.size} live, ${handles.filter(({ finished }) => finished).length} finished`);
  }
  const result = [...log];
  manager.destroy?.();
  return result;
}

for (const [title, shareOfC] of [
  ['random starts, stops, pauses, joins and throws, in and out of ticks, go as in the model', 0],
  ['so do they with awaits, races and refs in C', 0.6],
]) {
  test(title, () => {
    let entries = 0;
    for (const seed of SEEDS) {
      const log = play(CoroutinesManager, seed, shareOfC);
      assert.deepEqual(log, play(ModelManager, seed, shareOfC), `seed ${seed}`);
      entries += log.length;
    }
    assert.ok(entries > SEEDS.length * 300, 'the coroutines hardly ran');
    assert.equal(memoryInUse(), 0);
  });
}
