// Seeded games with every kind of animation, tracks, input that is given up, settling and saves.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setImmediate as settle } from 'node:timers/promises';
import { WaitForSeconds, WaitUntil, all, race } from 'tickloom';
import { Engine, Scheduler } from 'tickloom/rot';
import { seededDice, seeds } from '../../support/random.mjs';
import { KINDS, repeating, runner } from './support.mjs';

const TURNS = 25;

/** Keeps its own record of each animation, and holds the engine to the manual's table as they start. */
class Stage {
  records = [];
  faults = [];
  isSkipping = false;

  /** With `nests`, animations wait for each other, which may rightly change their order. */
  constructor(seed, nests) {
    this.dice = seededDice(seed);
    this.nests = nests;
    this.turns = 0;
    const actors = [3, 5, 8].map((speed, id) => ({ ...runner(id, speed), act: () => this.act() }));
    const options = {
      clock: 'manual',
      frameMs: this.dice.pick([0, 50, 50]),
      onError: (error) => this.faults.push(error),
    };
    this.engine = new Engine(repeating(new Scheduler.Speed(), actors), options);
  }

  living = (...kinds) =>
    this.records.filter(({ handle, blocking }) => !handle?.finished && kinds.includes(blocking));

  act() {
    assert.equal(this.living(true).length, 0, 'a turn came during a blocking animation');
    if (++this.turns === TURNS) return void this.engine.lock();
    const handles = Array.from({ length: this.dice.integer(0, 3) }, () => this.animate(0));
    return this.dice.pick([
      () => {},
      () => handles[0],
      async () => await handles[0],
      () => this.waitForKey(),
    ])();
  }

  async waitForKey() {
    const slides = this.living('input');
    await this.engine.nextInput({ timeoutMs: this.dice.integer(0, 100) });
    // A torch may start another between the key and the microtask that delivers it.
    assert.ok(
      slides.every(({ handle }) => handle.finished),
      'a key came during a slide',
    );
  }

  animate(depth) {
    const { dice } = this;
    const record = {
      blocking: dice.pick([true, 'input', false]),
      track: dice.pick([undefined, undefined, 0, 1]),
    };
    record.parallel = this.nests && dice.chance(0.3);
    const earlier = this.nests ? [] : this.living(true, 'input', false);
    const ahead = earlier.filter(({ track }) => track !== undefined && track === record.track);
    if (record.blocking === true) ahead.push(...earlier.filter(({ blocking }) => blocking));
    this.records.push(record);
    record.handle = this.engine.animate(this.script(record, ahead, depth), record);
    if (!this.nests) assert.equal(Boolean(record.hasStarted), record.blocking !== true && ahead.length === 0);
    return record.handle;
  }

  *script(record, ahead, depth) {
    const { dice } = this;
    record.hasStarted = true;
    assert.ok(
      ahead.every(({ handle }) => handle.finished),
      'it started too soon',
    );
    const child = () => this.animate(depth + 1);
    const nested = [
      () => void child(),
      child,
      () => child().done,
      () => Promise.all([child(), child()]),
      () => all(child(), race(child(), new WaitForSeconds(0.1))),
      (handle = child()) => new WaitUntil(() => handle.finished),
    ];
    const steps = [
      () => null,
      () => new WaitForSeconds(dice.between(0, 0.2)),
      ...(this.nests && depth < 2 ? nested : []),
    ];
    for (let count = dice.integer(0, 3); count > 0; count--) {
      const step = dice.pick(steps);
      yield step();
      if (nested.includes(step)) continue;
      assert.ok(record.blocking || !this.isSkipping, 'a skip moved an animation that holds nothing back');
    }
  }

  async skip(action) {
    this.isSkipping = true;
    await action();
    this.isSkipping = false;
  }

  async meddle() {
    const { dice, engine } = this;
    if (dice.chance(0.05)) await this.skip(() => engine.fastForward());
    if (dice.chance(0.05))
      await this.skip(async () => assert.equal(await engine.settle(), !engine.animating));
    if (dice.chance(0.02)) engine.stopAnimations();
    if (dice.chance(0.05)) dice.pick(this.records)?.handle.stop();
    if (dice.chance(0.05)) engine.frameMs = dice.pick([0, 20, 50]);
    if (dice.chance(0.1)) engine.sendInput('.');
  }
}

test('each kind of animation starts and holds back as promised, and no wait for one hangs', async () => {
  for (const seed of seeds(250)) {
    const stage = new Stage(seed, seed % 2 === 0);
    stage.engine.start();
    for (let frames = 0; stage.turns < TURNS || stage.living(true, 'input', false).length > 0; frames++) {
      assert.ok(frames < 3000, `seed ${seed} is stuck`);
      if (seed % 4 < 2) await stage.meddle();
      await settle();
      assert.equal(stage.engine.animating, stage.living(true, 'input').length > 0);
      stage.engine.update(50);
    }
    assert.deepEqual(stage.faults, [], `seed ${seed}`);
    stage.engine.destroy();
  }
});

function* pause(seconds) {
  yield new WaitForSeconds(seconds);
}

test('no key is lost, doubled or reordered, however the waits for them are given up', async () => {
  for (const seed of seeds(100)) {
    const dice = seededDice(seed);
    const [sent, heard, faults] = [[], [], []];
    const hear = (key) => key === undefined || heard.push(key);
    const soon = () => new WaitForSeconds(dice.between(0, 0.15));
    function* banner() {
      const key = engine.nextInput({ timeoutMs: dice.pick([undefined, 60]) });
      hear((yield race(...dice.shuffled([key, dice.chance(0.8) ? soon() : (function* () {})()]))).value);
    }
    let interrupt;
    const ways = [
      async () => hear(await engine.nextInput()),
      async () => hear(await engine.nextInput({ timeoutMs: dice.integer(0, 120) })),
      async () => {
        const menu = new AbortController();
        interrupt = () => menu.abort();
        hear(await engine.nextInput(menu).catch(() => undefined));
      },
      async () => {
        const handle = engine.animate(banner(), { blocking: dice.pick([true, 'input', false]) });
        interrupt = () => handle.stop();
        await handle;
      },
    ];
    const hero = { act: () => (sent.length < 60 ? dice.pick(ways) : ways[0])() };
    const bat = {
      act: () => engine.animate(pause(dice.between(0, 0.1)), { blocking: dice.pick([true, 'input']) }),
    };
    const engine = new Engine(repeating(new Scheduler.Simple(), [hero, bat]), {
      clock: 'manual',
      inputBuffer: dice.integer(0, 3),
      frameMs: dice.pick([0, 50, 50]),
      onError: (error) => faults.push(error),
    });
    engine.start();
    for (let step = 0; sent.length < 60 || heard.length < sent.length; step++) {
      assert.ok(step < 5000, `seed ${seed} has lost a key`);
      if (sent.length < 60 && dice.chance(0.4) && engine.sendInput(step)) sent.push(step);
      if (dice.chance(0.2)) interrupt?.();
      if (dice.chance(0.02)) await engine.settle();
      if (dice.chance(0.5)) engine.update(dice.integer(0, 80));
      if (dice.chance(0.5)) await settle();
    }
    assert.deepEqual([heard, faults], [sent, []], `seed ${seed}`);
    engine.destroy();
  }
});

/** All of the game's state is `world`, and every effect stirs its one number, so any change of order shows. */
function openGame({ kind, style, frameMs }, world, turns) {
  const scheduler = new Scheduler[kind]({ turnTime: 60 });
  const engine = new Engine(scheduler, { clock: 'manual', frameMs });
  const roll = (event, sides = 1) => {
    world.log.push(`${event} ${scheduler.getTime()}`);
    world.state = (Math.imul(world.state, 1664525) + 1013904223) >>> 0;
    return (world.state >>> 16) % sides;
  };
  function* shot(id) {
    yield pause(roll('aim', 3) / 20);
    roll(`hit by ${id}`);
  }
  const moves = [
    (id) => engine.animate(pause(0.1), { blocking: 'input', track: id }),
    (id) => engine.animate(shot(id)),
    (id) => shot(id),
    async (id) => (await engine.animate(shot(id)), roll('recoil')),
    () => kind !== 'Simple' && scheduler.setTimeOf(actors[roll('haste', 4)], roll('by', 9)),
    () => scheduler.setDuration?.(1 + roll('rest', 3)),
  ];
  const play = (key) => void moves[key % 2](0);
  const heroTurn = {
    lock: () => engine.lock(),
    promise: async () => play(await engine.nextInput()),
    *generator() {
      play(yield engine.nextInput());
    },
  };
  const actors = [5, 3, 7, 12].map((speed, id) => ({
    ...runner(id, speed),
    act: id === 0 ? heroTurn[style] : () => moves[roll(`turn ${id}`, moves.length)](id),
  }));
  if (turns) scheduler.load(turns, (id) => actors[id]);
  else repeating(scheduler, actors);
  engine.start();
  const press = (key) => (style === 'lock' ? (play(key), engine.unlock()) : engine.sendInput(key));
  return { engine, press, save: () => JSON.stringify({ world, turns: scheduler.save(({ id }) => id) }) };
}

for (const style of ['promise', 'lock', 'generator']) {
  test(`a ${style}-style game that is saved and loaded at every player turn ends as one that never was`, async () => {
    for (const seed of seeds(18)) {
      const dice = seededDice(seed);
      const setUp = { kind: KINDS[seed % 3], style, frameMs: 50 };
      const plain = openGame(setUp, { state: seed, log: [] });
      let reloaded = openGame({ ...setUp, frameMs: dice.pick([0, 50]) }, { state: seed, log: [] });
      for (let turn = 0; turn < 12; turn++) {
        for (let frames = 0; frames < 25; frames++) await settle(plain.engine.update(200));
        reloaded.engine.update(dice.integer(0, 200));
        assert.equal(await reloaded.engine.settle(), style !== 'generator');
        const file = reloaded.save();
        assert.equal(file, plain.save(), `seed ${seed}`);
        reloaded.engine.destroy();
        const { world, turns } = JSON.parse(file);
        reloaded = openGame(setUp, world, turns);
        const key = dice.integer(0, 9);
        for (const game of [plain, reloaded]) game.press(key);
      }
    }
  });
}
