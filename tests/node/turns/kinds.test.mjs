// Slides, torches, tracks, and the ways to wait for an animation.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setImmediate as settle } from 'node:timers/promises';
import { WaitForEvent, WaitUntil, WaitWhile, race } from 'tickloom';
import { Engine } from 'tickloom/rot';
import { logByFrame, oneTurnEach, show, startGame } from './support.mjs';

const SLIDE = { blocking: 'input' };
const TORCH = { blocking: false };
const framesOf = (act, options) => logByFrame(startGame(act, options));

function* flicker(log) {
  for (;;) yield* show(log, '~');
}

test('slides start at once and hold back no turn, but a rocket waits for those before it', () => {
  const slideOnly = framesOf(
    (engine, log) => (engine.animate(show(log, 'a1', 'a2'), SLIDE), log.push('queued')),
  );
  assert.deepEqual(slideOnly, ['a1 queued monster', 'a2', '']);
  const frames = framesOf((engine, log) => {
    engine.animate(show(log, 'a1', 'a2'), SLIDE);
    engine.animate(show(log, 'rocket'));
    engine.animate(show(log, 'b1', 'b2', 'b3', 'b4'), SLIDE);
  });
  assert.deepEqual(frames, ['a1 b1', 'a2 b2', 'b3 rocket', 'b4 monster', '']);
});

test('one frame shows the first pictures of a round of slides, and idle comes after the last', async () => {
  const log = [];
  const slide = async () => void engine.animate(show(log, 's'), SLIDE);
  const engine = new Engine(
    oneTurnEach(slide, slide, () => engine.nextInput()),
    { clock: 'manual' },
  );
  for (const event of ['frame', 'idle']) engine.events.on(event, () => log.push(event));
  engine.start();
  await settle();
  assert.deepEqual(logByFrame({ engine, log }), ['s s frame', 'frame idle']);
});

test('a track plays in order, whatever the kinds', () => {
  const frames = framesOf((engine, log) => {
    for (const name of ['a1', 'a2']) engine.animate(show(log, name), { ...SLIDE, track: NaN });
    engine.animate(show(log, 'b1'), { ...TORCH, track: 0 });
    engine.animate(show(log, 'b2'), { track: 0 });
    engine.animate(show(log, 'b3'), { ...SLIDE, track: 0 });
  });
  assert.deepEqual(frames, ['a1 b1', 'a2', 'b2', 'b3 monster', '']);
});

test('an animation that waits for one behind it on its own track lets that one play', () => {
  const frames = framesOf((engine, log) => {
    function* lunge() {
      engine.animate(show(log, 'back'), { ...SLIDE, track: 'ogre' });
      yield engine.animate(show(log, 'bite'), { track: 'ogre' });
    }
    engine.animate(lunge(), { ...SLIDE, track: 'ogre' });
  });
  assert.deepEqual(frames, ['bite', 'back monster', '']);
});

test('inside an animation, parallel joins the last one that it queued, or itself', () => {
  const frames = framesOf((engine, log) => {
    function* barrel() {
      yield;
      engine.animate(show(log, 'flash'), { parallel: true });
      engine.animate(show(log, 'fire'));
      engine.animate(show(log, 'smoke'), { parallel: true });
      yield* show(log, 'bang');
    }
    engine.animate(barrel());
    engine.animate(show(log, 'arrow'));
  });
  assert.deepEqual(frames, ['', 'bang flash', 'fire smoke', 'arrow', 'monster']);
});

for (const frameMs of [50, 0]) {
  test(`at a frameMs of ${frameMs} a torch holds back nothing, is not skipped, and brings frames`, async () => {
    const { engine, log } = startGame((engine, log) => engine.animate(flicker(log), TORCH), { frameMs });
    engine.events.on('frame', () => log.push('|'));
    engine.animate(show(log, 'a', 'b'));
    engine.fastForward();
    assert.deepEqual([await engine.settle(), engine.animating], [true, false]);
    for (const deltaMs of [30, 30, 100]) engine.update(deltaMs);
    assert.equal(log.join(' '), '~ monster a b | ~ | ~ | ~ |');
  });
}

test('on timers a torch gets a frame every 50 ms at a frameMs of 0, and a new frameMs counts at once', (t) => {
  t.mock.timers.enable({ apis: ['setInterval'] });
  const { engine, log } = startGame((engine, log) => engine.animate(flicker(log), TORCH), {
    clock: 'timers',
    frameMs: 0,
  });
  const after = (ms) => (t.mock.timers.tick(ms), log.splice(0).join(''));
  assert.deepEqual([49, 1].map(after), ['~monster', '~']);
  engine.frameMs = 10;
  assert.deepEqual([engine.frameMs, after(9), after(1)], [10, '', '~']);
  engine.stopAnimations();
  assert.equal(after(100), '');
});

test('setting frameMs to 0 skips what is playing', async () => {
  const { engine, log } = startGame((engine, log) => engine.animate(show(log, 'a', 'b', 'c')));
  engine.frameMs = 0;
  await settle();
  assert.deepEqual(log, ['a', 'b', 'c', 'monster']);
});

test('awaiting an animation gives its result, its error, or undefined if it is stopped', async () => {
  const engine = new Engine(oneTurnEach(), { frameMs: 0, onError() {} });
  function* giving(result) {
    yield;
    return result();
  }
  assert.equal(await engine.animate(giving(() => 7)), 7);
  await assert.rejects(async () => await engine.animate(giving(() => assert.fail('dud'))), /dud/);
  assert.equal(
    await engine.animate(
      giving(() => 7),
      { signal: AbortSignal.abort() },
    ),
    undefined,
  );
});

test('a generator from act() plays as a blocking animation', () => {
  const log = [];
  const engine = new Engine(
    oneTurnEach(
      () => show(log, 'a', 'b'),
      () => log.push('monster'),
    ),
    { clock: 'manual' },
  );
  assert.deepEqual(logByFrame({ engine: engine.start(), log }), ['a', 'b', 'monster']);
});

const WAYS_TO_WAIT = {
  done: (child) => child.done,
  'done, in a race': (child) => race(child.done, new WaitUntil(() => false)),
  'Promise.all': (child) => Promise.all([child]),
  'an async function': async (child) => void (await child),
  finished: (child) => new WaitUntil(() => child.finished),
  running: (child) => new WaitWhile(() => child.running),
  *'a loop'(child) {
    while (!child.finished) yield;
  },
  'its event': (child) => new WaitForEvent(child.events, 'finished'),
};

for (const [way, waitFor] of Object.entries(WAYS_TO_WAIT)) {
  test(`an animation that waits for one that it queued does not hang: ${way}`, async () => {
    for (const frameMs of [50, 0]) {
      const { engine, log } = startGame(
        (engine, log) => {
          function* barrel() {
            yield waitFor(engine.animate(show(log, 'bang')));
            log.push('after');
          }
          engine.animate(barrel());
          engine.animate(show(log, 'arrow'));
        },
        { frameMs },
      );
      for (let frame = 0; frame < 6; frame++) await settle(engine.update(50));
      assert.deepEqual(log, ['bang', 'after', 'arrow', 'monster']);
    }
  });
}

async function playOut({ engine, log }) {
  for (let frame = 0; frame < 30; frame++) await settle(engine.update(50));
  return log.join(' ');
}

async function chain(engine, log, ...names) {
  for (const name of names) {
    await engine.animate(show(log, name));
    await settle();
  }
}

function* waitOn(begin) {
  yield begin();
}

for (const frameMs of [50, 0]) {
  test(`at a frameMs of ${frameMs} an animation may yield an async function that awaits several`, async () => {
    const game = startGame(
      (engine, log) => {
        engine.animate(waitOn(() => chain(engine, log, 'a', 'b', 'c')));
        engine.animate(show(log, 'arrow'));
      },
      { frameMs },
    );
    assert.equal(await playOut(game), 'a b c arrow monster');
  });
}

test('parallel animations may each yield such a function', async () => {
  const game = startGame((engine, log) => {
    engine.animate(waitOn(() => chain(engine, log, 'a1', 'a2', 'a3', 'a4')));
    engine.animate(
      waitOn(() => chain(engine, log, 'b1', 'b2')),
      { parallel: true },
    );
  });
  assert.equal(await playOut(game), 'a1 b1 a2 b2 a3 a4 monster');
});

test('what the game awaits keeps its place once that function has returned', async () => {
  let land;
  const game = startGame((engine, log) => {
    function* rocket() {
      yield chain(engine, log, 'a', 'b');
      yield new Promise((resolve) => (land = resolve));
      log.push('lands');
    }
    engine.animate(rocket());
  });
  await playOut(game);
  void chain(game.engine, game.log, 'arrow');
  await playOut(game);
  land();
  assert.equal(await playOut(game), 'a b lands arrow monster');
});

test("a callback on another's done leaves it in its place", () => {
  const frames = framesOf((engine, log) => {
    function* barrel() {
      void engine.animate(show(log, 'smoke')).done.then(() => {});
      yield* show(log, 'a', 'b');
    }
    engine.animate(barrel());
  });
  assert.deepEqual(frames, ['a', 'b', 'smoke', 'monster']);
});

test('stopAnimations stops every kind, and turns go on at the next frame', async () => {
  const handles = [];
  const { engine, log } = startGame((engine, log) => {
    function* tidy(name) {
      try {
        for (;;) yield;
      } finally {
        log.push(name);
      }
    }
    handles.push(engine.animate(tidy('torch'), TORCH), engine.animate(tidy('rocket')));
    handles.push(...['slide', 'never'].map((name) => engine.animate(tidy(name), { ...SLIDE, track: 1 })));
  });
  engine.stopAnimations();
  await settle();
  assert.deepEqual([log, engine.animating], [['torch', 'rocket', 'slide'], false]);
  assert.ok(handles.every(({ finished }) => finished));
  engine.update(50);
  assert.equal(log.at(-1), 'monster');
});

test('an endless chain of slides or torches that never takes a frame is an error, not a hang', () => {
  for (const options of [SLIDE, TORCH]) {
    function* again(engine) {
      engine.animate(again(engine), options);
    }
    assert.throws(() => startGame((engine) => engine.animate(again(engine), options)), /loop for ever/);
  }
});
