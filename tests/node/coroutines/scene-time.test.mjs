// A scene's coroutines keep time with its timers.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  CoroutineExecutionAt as At,
  CoroutinesManager,
  WaitForEndOfFrame,
  WaitForFixedUpdate,
  WaitForInterval,
  WaitForSeconds,
  WaitForSecondsRealtime,
} from 'tickloom';
import { seededDice, seeds } from '../../support/random.mjs';
import { ARCADE, forEachPhaser, repeat } from './scene-support.mjs';
import { waitFor } from './support.mjs';

/** One of the ways in which a game interferes with its scene's time. */
function meddle(scene, { pick, chance }) {
  const { manager } = scene.scene;
  const control = chance() ? manager : scene.scene;
  const { sys } = scene;
  const ifRunning = (action) => () => sys.isActive() && manager._queue.length === 0 && action();
  pick([
    () => (scene.time.paused = chance(0.3)),
    () => (scene.time.timeScale = pick([0, 0.25, 0.5, 1, 1, 2, 5])),
    ifRunning(() => control.pause('level')),
    ifRunning(() => control.sleep('level')),
    ifRunning(() => chance(0.15) && scene.scene.restart()),
    () => sys.isPaused() && control.resume('level'),
    () => sys.isSleeping() && control.wake('level'),
    () => (chance(0.2) ? scene.game.pause() : scene.game.resume()),
    () => scene.events.off(pick(['pause', 'resume', 'sleep', 'wake', 'ready'])),
  ])();
}

forEachPhaser(({ bootScene }) => {
  test("under pauses, sleeps, time scales, restarts and any frame rate, a wait ends in its timer's frame", async (t) => {
    const { game, scene, step } = await bootScene(t);
    t.mock.method(console, 'warn', () => {});
    let ended = 0;
    for (const seed of seeds(60)) {
      const dice = seededDice(seed);
      const pairs = [];
      let frame = 0;
      function startPair() {
        const ms = dice.scaled(1, 1500);
        const pair = {};
        const wait = dice.chance() ? new WaitForSeconds(ms / 1000) : new WaitForInterval(ms / 1000);
        scene.time.delayedCall(ms, () => {
          pair.timer = frame;
          if (dice.chance(0.2)) meddle(scene, dice);
        });
        scene.coroutines.start(waitFor(wait)).events.once('finished', () => (pair.wait = frame));
        pairs.push(pair);
      }
      function inFrame() {
        if (dice.chance(0.3)) startPair();
        if (dice.chance(0.05)) meddle(scene, dice);
      }
      scene.events.on('postupdate', inFrame);
      const frameMs = dice.pick([() => 1000 / 30, () => 1000 / 144, () => dice.scaled(2, 200)]);
      for (; frame < 600; frame++) {
        if (dice.chance(0.15)) meddle(scene, dice);
        step(frameMs());
        // As the game's own loop does.
        if (seed % 2) game.loop.frame++;
      }
      scene.events.off('postupdate', inFrame);
      for (const { timer, wait } of pairs) assert.equal(wait, timer, `seed ${seed}`);
      ended += pairs.filter(({ timer }) => timer !== undefined).length;
      game.resume();
      step(1);
      game.scene.start('level');
      Object.assign(scene.time, { paused: false, timeScale: 1 });
    }
    assert.ok(ended > seeds(60).length * 20, `only ${ended} waits ended`);
  });

  test('a wait that begins between frames ends one frame after its timer', async (t) => {
    const { scene, play, waiter } = await bootScene(t);
    const [timer, coroutine] = [scene.time.delayedCall(100, () => {}), waiter(new WaitForSeconds(0.1))];
    play(5);
    assert.deepEqual([timer.hasDispatched, coroutine.finished], [true, false]);
    play(1);
    assert.equal(coroutine.finished, true);
  });

  test('while the clock is paused, realtime waits and bare yields go on', async (t) => {
    const { scene, play, waiter } = await bootScene(t);
    scene.time.paused = true;
    const waits = [
      new WaitForSeconds(0.1),
      new WaitForSeconds(0.1, At.FixedUpdate),
      new WaitForSecondsRealtime(0.1),
      null,
    ];
    const waiters = waits.map((wait) => waiter(wait));
    play(50);
    assert.deepEqual(
      waiters.map(({ finished }) => finished),
      [false, false, true, true],
    );
  });

  test("a game's own manager runs in a game that is stepped by hand, and so does a scene stepped alone", async (t) => {
    const { game, scene, play, waiter } = await bootScene(t);
    const manager = new CoroutinesManager(game);
    scene.events.on('update', (_, deltaMs) => manager.tick(deltaMs / 1000));
    const own = manager.start(waitFor(new WaitForSeconds(0.1)));
    play(6);
    assert.equal(own.finished, true);

    const coroutine = waiter(new WaitForSeconds(0.1));
    for (let i = 0; i < 6; i++) scene.sys.step(0, 20);
    assert.deepEqual([coroutine.finished, game.loop.frame], [true, 0]);
  });

  for (const [sceneScale, worldScale, rounds, fixedRounds] of [
    [2, 0.5, 200, 200],
    [0.25, 4, 25, 25],
    [2, 1, 200, 200],
    [1, 2, 100, 50],
  ]) {
    test(`time scales of ${sceneScale} for the scene and ${worldScale} for the world count once`, async (t) => {
      const { scene, play } = await bootScene(t, undefined, ARCADE);
      scene.physics.add.image(0, 0, '__DEFAULT');
      scene.time.timeScale = sceneScale;
      scene.physics.world.timeScale = worldScale;
      const counts = [0, 0, 0, 0];
      for (const phase of counts.keys())
        scene.coroutines.start(repeat(new WaitForSeconds(0.1, phase), () => counts[phase]++));
      play(500);
      for (const [phase, count] of counts.entries()) {
        const expected = phase === At.FixedUpdate ? fixedRounds : rounds;
        assert.ok(count === expected || count === expected - 1, `${count} rounds in ${At[phase]}`);
      }
    });
  }

  test('FixedUpdate stops while physics is paused, in an empty world too, and nothing is made up for', async (t) => {
    for (const hasBody of [true, false]) {
      const { scene, play } = await bootScene(t, undefined, ARCADE);
      if (hasBody) scene.physics.add.image(0, 0, '__DEFAULT');
      let steps = 0;
      scene.coroutines.start(repeat(new WaitForFixedUpdate(), () => steps++));
      scene.physics.pause();
      play(50);
      assert.equal(steps, 0);
      scene.physics.resume();
      play(51);
      assert.equal(steps, 61);
    }
  });

  test("every phase goes on after the game takes all of an event's listeners off", async (t) => {
    const { scene, play, waiter } = await bootScene(t, undefined, {
      physics: { default: 'arcade', arcade: { fps: 100 } },
    });
    scene.physics.add.image(0, 0, '__DEFAULT');
    let steps = 0;
    scene.coroutines.start(repeat(new WaitForFixedUpdate(), () => steps++));
    play(1);
    scene.physics.world.off('worldstep').on('worldstep', () => {});
    scene.events.off('preupdate').off('postupdate');
    const waiters = [new WaitForEndOfFrame(), new WaitForSeconds(0, At.PreUpdate)].map((wait) =>
      waiter(wait),
    );
    play(5);
    steps = 0;
    play(50);
    assert.deepEqual([steps, ...waiters.map(({ finished }) => finished)], [100, true, true]);
  });
});
