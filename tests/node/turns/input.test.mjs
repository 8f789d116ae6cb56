import assert from 'node:assert/strict';
import { getEventListeners } from 'node:events';
import { test } from 'node:test';
import { setImmediate as settle } from 'node:timers/promises';
import { CoroutinesManager, WaitForSeconds, race } from 'tickloom';
import { Engine } from 'tickloom/rot';
import { oneTurnEach, show } from './support.mjs';

const newEngine = (options) => new Engine(oneTurnEach(), { clock: 'manual', ...options });
/** A kept key comes as soon as a promise that is resolved already. */
const keptKey = (engine) => {
  const wait = new AbortController();
  return Promise.race([engine.nextInput(wait), Promise.resolve('none')]).finally(() => wait.abort());
};

function* asking(log, makeWait) {
  log.push(yield makeWait());
}

test('slides hold back the player, but not an animation that asks', async () => {
  const [engine, log] = [newEngine({ inputBuffer: 2 }), []];
  void engine.nextInput().then((key) => log.push(`player ${key}`));
  engine.animate(show([], 1, 2, 3), { blocking: 'input' });
  engine.sendInput('a');
  engine.sendInput('b');
  engine.animate(
    asking(log, () => engine.nextInput()),
    { blocking: 'input' },
  );
  await settle(engine.update(100));
  assert.deepEqual(log, ['a']);
  await settle(engine.update(50));
  assert.deepEqual(log, ['a', 'player b']);
});

test("an abort rejects with the signal's reason, takes no key, and leaves no listener", async () => {
  const engine = newEngine();
  const menu = new AbortController();
  engine.sendInput('a');
  await assert.rejects(engine.nextInput({ signal: AbortSignal.abort('early') }), /early/);
  assert.equal(await engine.nextInput(menu), 'a');
  assert.equal(getEventListeners(menu.signal, 'abort').length, 0);

  const log = [];
  const waiting = engine.nextInput(menu);
  engine.animate(asking(log, () => engine.nextInput(menu))).done.catch((reason) => log.push(reason));
  engine.update(50);
  menu.abort('closed');
  engine.sendInput('b');
  assert.throws(() => engine.update(50), /closed/);
  await assert.rejects(waiting, /closed/);
  assert.deepEqual([log, await keptKey(engine)], [['closed'], 'b']);
});

test('a key that an animation never got to see goes back to the buffer', async () => {
  const waits = {
    stopped: (engine) => engine.nextInput(),
    'beaten in the same frame': (engine) => race(new WaitForSeconds(0.05), engine.nextInput()),
  };
  for (const [fate, makeWait] of Object.entries(waits)) {
    const engine = newEngine();
    const banner = engine.animate(asking([], () => makeWait(engine)));
    engine.update(50);
    engine.sendInput('h');
    if (fate === 'stopped') banner.stop();
    engine.update(50);
    assert.equal(await keptKey(engine), 'h', fate);
  }
});

test('a wait that loses a race before its arm begins, in any manager, takes no key', async () => {
  const engine = newEngine();
  engine.sendInput('h');
  new CoroutinesManager().start(asking([], () => race(show([]), engine.nextInput())));
  assert.equal(await keptKey(engine), 'h');
});

test('a wait that has lost a race may be raced again, or shared with the player', async () => {
  const [engine, log] = [newEngine(), []];
  function* prompt(key) {
    while ((yield race(key, new WaitForSeconds(0.1))).index > 0) log.push('blink');
    log.push(yield key);
  }
  engine.animate(prompt(engine.nextInput()));
  engine.update(250);
  engine.sendInput('a');
  engine.update(100);
  assert.deepEqual(log.splice(0), ['blink', 'blink', 'a']);

  const shared = engine.nextInput();
  void shared.then((key) => log.push(key));
  engine.animate(asking([], () => race(shared, new WaitForSeconds(0.1))));
  engine.update(500);
  await settle(engine.sendInput('b'));
  assert.deepEqual([log, await keptKey(engine)], [['b'], 'none']);
});

test('a skip that has paused for a key goes on when it comes', async () => {
  const [engine, log] = [newEngine({ frameMs: 0 }), []];
  engine.animate(asking(log, () => race(engine.nextInput(), new WaitForSeconds(60))));
  await settle();
  await settle(engine.sendInput('h'));
  assert.deepEqual(log, [{ index: 0, value: 'h' }]);
});

test('a timeout of 0 lets the page run, so a key interrupts a loop', async () => {
  const engine = new Engine(oneTurnEach());
  setTimeout(() => engine.sendInput('stop'), 10);
  let steps = 0;
  while ((await engine.nextInput({ timeoutMs: 0 })) === undefined) assert.ok(++steps < 1000);
  assert.ok(steps > 0);
});

test("with the manual clock a timeout counts update's time, and waits for slides", async () => {
  const [engine, log] = [newEngine(), []];
  const ask = () => void engine.nextInput({ timeoutMs: 100 }).then((key) => log.push(key));
  const after = async (deltaMs) => (await settle(engine.update(deltaMs)), log.splice(0));
  ask();
  assert.deepEqual([await after(99), await after(1)], [[], [undefined]]);
  engine.animate(show([], 1, 2, 3, 4), { blocking: 'input' });
  ask();
  assert.deepEqual(await after(150), []);
  engine.sendInput('h');
  assert.deepEqual(await after(50), ['h']);
});

test('clearInput empties the buffer', async () => {
  const engine = newEngine({ inputBuffer: 3 });
  for (const key of 'hhh') engine.sendInput(key);
  engine.clearInput();
  assert.equal(await keptKey(engine), 'none');
});
