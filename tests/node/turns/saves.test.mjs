import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { Engine, Scheduler } from 'tickloom/rot';
import { KINDS, randomFrom, repeating, runner, take } from './support.mjs';

const fixture = (version) =>
  readFileSync(new URL(`../../fixtures/turns-v${version}.json`, import.meta.url), 'utf8');
const cast = {
  hero: runner('hero', 10),
  bat: runner('bat', 21),
  statue: runner('statue', 0),
  bomb: runner('bomb', 1),
};
const idOf = ({ id }) => id;
const actorOf = (id) => cast[id];
const throughJson = (data) => JSON.parse(JSON.stringify(data));

function fixtureGame() {
  const scheduler = repeating(new Scheduler.Speed(), [cast.hero, cast.bat, cast.statue]);
  scheduler.add(cast.bomb, false, 0.35);
  take(scheduler, 6);
  return scheduler;
}

function firstToAct(file) {
  const log = [];
  const scheduler = new Scheduler.Speed();
  const engine = new Engine(scheduler);
  scheduler.load(JSON.parse(file), (id) => ({ ...cast[id], act: () => log.push(id) && engine.lock() }));
  engine.start();
  return log.join();
}

test('a version 1 save still loads, and an engine starts it with the next turn', () => {
  const loaded = new Scheduler.Speed({ turnTime: 100 }).load(JSON.parse(fixture(1)), actorOf);
  assert.equal(loaded._current, cast.hero);
  assert.equal(loaded.peek(7).map(idOf).join(' '), 'bat bat hero bat bomb bat hero');
  assert.deepEqual(loaded.save(idOf), fixtureGame().save(idOf));
  assert.equal(firstToAct(fixture(1)), 'bat');
});

test('a version 2 save loads, and is what save writes', () => {
  const scheduler = new Scheduler.Speed({ turnTime: 210 });
  const engine = new Engine(scheduler);
  const acting = ({ id, speed }) => ({ ...runner(id, speed), act: () => id === 'hero' && engine.lock() });
  repeating(scheduler, [cast.hero, cast.bat, cast.statue].map(acting));
  engine.start();
  scheduler.setTimeOf(scheduler._current, 5);
  assert.equal(JSON.stringify(scheduler.save(idOf)), fixture(2));

  const loaded = new Scheduler.Speed().load(JSON.parse(fixture(2)), actorOf);
  assert.equal(JSON.stringify(loaded.save(idOf)), fixture(2));
  assert.deepEqual([take(loaded, 4).map(idOf).join(' '), loaded.getTime()], ['hero bat bat hero', 47]);
  assert.equal(firstToAct(fixture(2)), 'hero');
});

for (const kind of KINDS) {
  test(`${kind} goes on exactly from a save made at any point`, () => {
    for (let seed = 1; seed <= 40; seed++) {
      const setUp = randomFrom(seed);
      const actors = Array.from({ length: 20 }, (_, id) => runner(id, setUp.getUniformInt(0, 9) / 3));
      function play(scheduler, random, turns) {
        return Array.from({ length: turns }, () => {
          const actor = scheduler.next();
          scheduler.setDuration?.(random.getUniformInt(1, 9) / 10);
          const other = random.getItem(actors);
          const choice = random.getUniform();
          if (choice < 0.1) scheduler.remove(other);
          else if (choice > 0.9) scheduler.setTimeOf(choice > 0.95 && actor ? actor : other, choice);
          else if (choice < 0.2)
            scheduler.add(other, choice < 0.15, random.getItem([undefined, -0, -Infinity, 0.1]));
          return [actor?.id, scheduler.getTime(), scheduler.getTimeOf(other)];
        });
      }
      const original = repeating(new Scheduler[kind]({ exact: seed % 2 === 0 }), actors);
      play(original, setUp, (seed - 1) * 3);

      const loaded = repeating(new Scheduler[kind](), [runner('stranger', 1)]);
      loaded.load(throughJson(original.save(idOf)), (id) => actors[id]);
      assert.deepEqual(
        play(loaded, randomFrom(seed), 200),
        play(original, randomFrom(seed), 200),
        `seed ${seed}`,
      );
      loaded.peek(seed);
      assert.equal(JSON.stringify(loaded.save(idOf)), JSON.stringify(original.save(idOf)), `seed ${seed}`);
    }
  });
}

test('each actor is named once and looked up once, and ids may be renamed', () => {
  const asked = [];
  const data = fixtureGame().save((actor) => (asked.push(actor.id), actor.id));
  data.actors = data.actors.map((id) => id.toUpperCase());
  new Scheduler.Speed().load(data, (id) => (asked.push(id), cast[id.toLowerCase()]));
  assert.equal(asked.sort().join(' '), 'BAT BOMB HERO STATUE bat bomb hero statue');
});

/** Every way to break one value of some JSON data. */
function* damaged(value) {
  yield* [undefined, null, 'junk', {}, 0.123];
  if (typeof value === 'number') yield value + 1;
  if (typeof value === 'boolean') yield !value;
  if (Array.isArray(value) && value.length > 0) yield* [value.slice(0, -1), [...value, value[0]]];
  if (typeof value !== 'object') return;
  for (const key of Object.keys(value)) {
    for (const inner of damaged(value[key])) yield Object.assign(structuredClone(value), { [key]: inner });
  }
}

test('any damage is refused, and the scheduler stays as it was', () => {
  const scheduler = repeating(new Scheduler.Speed(), [cast.bat]);
  const before = scheduler.save(idOf);
  const cases = [1, 2].flatMap((version) => [...damaged(JSON.parse(fixture(version)))]);
  assert.ok(cases.length > 150);
  for (const data of cases) {
    assert.throws(
      () => scheduler.load(data, actorOf),
      /^(Type|Range)Error: Scheduler.load: /,
      JSON.stringify(data),
    );
    assert.deepEqual(scheduler.save(idOf), before);
  }
});

test('each refusal names its cause', () => {
  const data = JSON.parse(fixture(2));
  const scheduler = new Scheduler.Speed().load(data, actorOf);
  for (const [call, message] of [
    [() => scheduler.load({ version: 3 }, actorOf), /version 3, from a later tickloom/],
    [() => scheduler.load({ ...data, queue: 7 }, actorOf), /damaged: bad or missing queue/],
    [() => scheduler.load(fixture(2), actorOf), /data must be an object/],
    [() => scheduler.load(data, (id) => (id === 'bat' ? undefined : cast[id])), /unknown actor.*"bat"/],
    [() => scheduler.load(data, () => assert.fail('no such monster')), /no such monster/],
    [() => scheduler.load(data), /actorOf must be a function/],
    [() => new Scheduler.Action().load(data, actorOf), /kind must be "Action".*got "Speed"/],
    [() => scheduler.save(), /idOf must be a function/],
    [() => scheduler.save((actor) => actor.name), /a string or a finite number, got undefined/],
    [() => scheduler.save(() => 'monster'), /two actors the id "monster"/],
  ]) {
    assert.throws(call, message);
  }
  assert.deepEqual(scheduler.save(idOf), data);
});
