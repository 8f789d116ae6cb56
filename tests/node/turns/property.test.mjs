// Seeded games that mix animations, locks, promises, errors and fast-forwards.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setImmediate as settle } from 'node:timers/promises';
import { WaitForFrames, WaitForSeconds, all } from 'tickloom';
import { Engine, Scheduler } from 'tickloom/rot';
import { seeds } from '../../support/random.mjs';
import { randomFrom, repeating, runner, take } from './support.mjs';

const SEEDS = seeds(150);
const TURNS = 30;
/** Longer than any timed wait below. */
const QUIET_FRAMES = 8;

/** Every effect draws on one random sequence, so two effects out of order change all that follows. */
class Game {
  log = [];
  turns = [];
  animations = [];
  faults = [];
  /** Each ends the turn of an actor that is waiting. */
  keys = [];
  /** Each resolves a promise that an animation waits for. */
  downloads = [];

  constructor(seed, options) {
    this.random = randomFrom(seed);
    this.actors = [3, 5, 5, 8].map((speed, id) => ({ ...runner(id, speed), act: () => this.act(id) }));
    const onError = (error) =>
      error.message === 'planned' ? this.log.push('error') : this.faults.push(error);
    this.engine = new Engine(repeating(new Scheduler.Speed(), this.actors), {
      clock: 'manual',
      onError,
      ...options,
    });
  }

  act(id) {
    const { engine, random } = this;
    assert.ok(!engine.animating && this.animations.every(({ finished }) => finished), 'an animation lives');
    assert.equal(this.keys.length, 0, "the last actor's turn has not ended");
    this.log.push(`turn ${id}`);
    if (this.turns.push(id) === TURNS) return void engine.lock();

    for (let count = random.getUniformInt(0, 2); count > 0; count--) this.animate(0);
    return random.getItem([
      () => {},
      () => void engine.lock().unlock(),
      () => void this.keys.push(engine.lock().unlock.bind(engine)),
      () => new Promise((resolve) => this.keys.push(resolve)),
      () => assert.fail('planned'),
    ])();
  }

  animate(depth) {
    const animation = this.random.getUniform() < 0.2 ? this.flashes() : this.script(depth);
    const handle = this.engine.animate(animation, { parallel: this.random.getUniform() < 0.3 });
    this.animations.push(handle);
    return handle;
  }

  flashes() {
    const flash = { active: true };
    flash.runTurn = () => {
      this.log.push('flash');
      flash.active = this.random.getUniform() < 0.5;
    };
    return flash;
  }

  *script(depth) {
    const { engine, random } = this;
    const steps = [
      () => null,
      () => new WaitForSeconds(random.getUniformInt(0, 20) / 100),
      () => new WaitForFrames(2),
      () => new Promise((resolve) => this.downloads.push(resolve)),
      () => void engine.lock().unlock(),
      () => void random.getItem(this.animations.slice(-3)).stop(),
      () => (random.getUniform() < 0.3 ? assert.fail('planned') : null),
      () => this.script(depth + 1),
      () => void this.animate(depth + 1),
      () => this.animate(depth + 1),
      () => all(this.animate(depth + 1), this.script(depth + 1)),
    ].slice(0, depth < 2 ? undefined : -4);
    for (let count = random.getUniformInt(0, 3); count > 0; count--) {
      this.log.push(`step ${random.getUniformInt(0, 999)}`);
      yield random.getItem(steps)();
    }
  }

  /** `meddle` may do whatever should not change the outcome. */
  async play(meddle) {
    this.engine.start();
    for (let quiet = 0, frames = 0; this.turns.length < TURNS; frames++) {
      assert.ok(frames < 10_000, 'the game is stuck');
      const { length } = this.log;
      meddle(this);
      this.engine.update(50);
      quiet = this.log.length === length ? quiet + 1 : 0;
      if (quiet < QUIET_FRAMES) continue;
      // An animation's promise ends only once all else is still, or the timing would rightly matter.
      (this.downloads.shift() ?? this.keys.shift())?.();
      quiet = 0;
      await settle();
    }
    this.engine.destroy();
    assert.deepEqual(this.faults, []);
    return this;
  }
}

function meddler(seed) {
  const random = randomFrom(seed);
  return ({ engine, keys }) => {
    const choice = random.getUniform();
    if (choice < 0.1) engine.fastForward();
    else if (choice < 0.2) engine.lock().unlock();
    else if (choice < 0.3) keys.shift()?.();
    else if (choice < 0.4 && engine.animating && engine._lock === 0) engine.unlock();
    else if (choice < 0.5) engine.update(random.getUniformInt(0, 120));
  };
}

test('no actor acts during an animation, no turn is lost or doubled, and the pace changes nothing', async () => {
  for (const seed of SEEDS) {
    const plain = await new Game(seed).play(() => {});
    const order = take(repeating(new Scheduler.Speed(), plain.actors), TURNS).map(({ id }) => id);
    assert.deepEqual(plain.turns, order, `seed ${seed}`);

    for (const options of [{ frameMs: 0 }, { frameMs: 50 }, { frameMs: 50, budgetMs: 0 }]) {
      const { log } = await new Game(seed, options).play(meddler(seed));
      assert.deepEqual(log, plain.log, `seed ${seed}, ${JSON.stringify(options)}`);
    }
  }
});
