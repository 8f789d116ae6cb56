// Every member that the installed Phaser declares for Arcade: it is there, and it does the same.
import assert from 'node:assert/strict';
import { CALLS } from '../support/calls.mjs';
import { declaredArcade } from '../support/declarations.mjs';
import { describe, stateOf } from '../support/describe.mjs';
import { VERSIONS, testEachVersion } from '../support/phasers.mjs';
import { onStage } from '../support/stage.mjs';
import { compare } from '../support/compare.mjs';

const DECLARED = new Map(VERSIONS.map((version) => [version, declaredArcade(version.packageName)]));
const arcade = { gravity: { y: 300 } };

const moving = (sprite) => sprite.setVelocity(60, -20).setAngularVelocity(40);
const withWorld = (pick) => (stage) => (moving(stage.box(100, 100)), pick(stage));

const SUBJECTS = {
  ArcadePhysics: withWorld(({ physics }) => physics),
  World: withWorld(({ world }) => world),
  Factory: withWorld(({ physics }) => physics.add),
  Body: ({ box }) => moving(box(100, 100, 30, 40)).body,
  StaticBody: ({ wall }) => wall(100, 100, 30, 40).body,
  Collider: ({ physics, box, wall }) => physics.add.collider(box(100, 100), wall(50, 132, 150, 32)),
  Group: ({ physics, box }) => physics.add.group([box(100, 100), box(200, 100)]),
  StaticGroup: ({ physics, wall }) => physics.add.staticGroup([wall(100, 100), wall(200, 100)]),
  Sprite: ({ box }) => box(100, 100, 30, 40).setVelocity(60, -20),
  Image: ({ physics, watch, texture }) =>
    watch(physics.add.image(100, 100, texture(30, 40))).setVelocity(60, -20),
};

/** Sprites and images are declared with all of their drawing members too. */
function membersOf(version, className) {
  const members = DECLARED.get(version).classes[className];
  if (className !== 'Sprite' && className !== 'Image') return members;
  const components = Object.values(version.stock.Physics.Arcade.Components);
  const isArcade = (name) => components.some((component) => Object.hasOwn(component, name));
  return Object.fromEntries(Object.entries(members).map(([kind, names]) => [kind, names.filter(isArcade)]));
}

/** Spatial indices are compared by what a search finds, and scratch space not at all. */
function reading(subject, name) {
  const value = subject[name];
  if (name === 'treeMinMax') return Object.keys(value);
  if (name === 'systems' || name === 'sys') return value === subject.scene?.sys;
  if (name === 'colliders') return value.getActive();
  if (name !== 'tree' && name !== 'staticTree') return value;
  return describe(value.search({ minX: -1e4, minY: -1e4, maxX: 1e4, maxY: 1e4 })).sort();
}

function noteProperties(version, { note }, label, className, subject) {
  const { properties } = membersOf(version, className);
  note(label, Object.fromEntries(properties.map((name) => [name, reading(subject, name)])));
  if (subject.body) noteProperties(version, { note }, label, 'Body', subject.body);
}

/** Runs every case, so that one failure names all the members that differ. */
async function forAll(cases, check) {
  const failures = [];
  for (const one of cases) await check(one).catch((error) => failures.push(error.message.split('\n')[0]));
  assert.ok(failures.length === 0, failures.join('\n'));
}

testEachVersion('every Arcade class is covered here, and the namespace keeps its members', (version) => {
  assert.deepEqual(Object.keys(DECLARED.get(version).classes).sort(), Object.keys(SUBJECTS).sort());
  assert.ok(membersOf(version, 'Body').methods.length > 60);
  const [stock, ours] = [version.stock, version.ours].map((Phaser) => Phaser.Physics.Arcade);
  for (const name of Object.keys(stock)) assert.equal(typeof ours[name], typeof stock[name], name);
});

for (const [className, make] of Object.entries(SUBJECTS)) {
  testEachVersion(`${className} has every member that Phaser's has`, (version) =>
    compare(version, { arcade }, (stage) => {
      const subject = make(stage);
      const { methods, properties } = membersOf(version, className);
      stage.note('instanceof', subject instanceof stage.Phaser.Physics.Arcade[className]);
      for (const name of [...methods, ...properties]) stage.note(name, typeof subject[name]);
      noteProperties(version, stage, 'defaults', className, subject);
    }),
  );

  testEachVersion(`each method of ${className} does what Phaser's does`, async (version) => {
    const table = Object.entries(CALLS[className]);
    await forAll(membersOf(version, className).methods, async (method) => {
      const [, argumentLists] = table.find(([names]) => names.split(' ').includes(method)) ?? [];
      assert.ok(argumentLists, `${method} is not in the table of calls`);
      const { result: count } = await onStage(version.stock, arcade, (stage) => argumentLists(stage).length);
      for (let i = 0; i < count; i++) {
        const play = (stage) => playCall(version, stage, className, method, () => argumentLists(stage)[i]);
        await compare(version, { arcade }, play, `${method}, call ${i}: `);
      }
    });
  });
}

/** Runs one frame with `action` in its update(), where Phaser keeps what is done to a body. */
function inUpdate({ onUpdate, writesSprites, run }, action) {
  writesSprites();
  onUpdate(action);
  run(1);
  onUpdate(() => {});
}

function playCall(version, stage, className, method, makeArguments) {
  const subject = SUBJECTS[className](stage);
  stage.run(2);
  const values = makeArguments();
  function call() {
    const result = subject[method](...values);
    // Phaser declares a boolean for separateCircle, and returns a record that holds it.
    stage.note('result', result === subject ? 'itself' : (result?.result ?? result));
    const body = result?.isBody ? result : result?.body;
    if (body) stage.note('body of the result', stateOf(body));
  }

  // Phaser fails when a scene destroys these a second time, and what is left of them is not for reading.
  if (/shutdown|destroy/.test(method) && /World|ArcadePhysics|StaticBody/.test(className)) {
    call();
    return stage.abandon();
  }
  inUpdate(stage, () => {
    call();
    noteProperties(version, stage, 'at once', className, subject);
  });
  stage.run(2);
  noteProperties(version, stage, 'two frames later', className, subject);
}

/** A different value of the same kind, or undefined for a property that holds another object of the game. */
function changed(Phaser, value) {
  if (typeof value === 'boolean') return !value;
  if (typeof value === 'number') return value + 3;
  if (value instanceof Phaser.Math.Vector2) return new Phaser.Math.Vector2(value.x + 3, value.y + 5);
  if (value instanceof Phaser.Geom.Rectangle) return new Phaser.Geom.Rectangle(1, 2, 300, 400);
  if (typeof value?.up === 'boolean') return { ...value, none: false, up: !value.up };
  return undefined;
}

/** Phaser itself fails after these writes: it has no graphics to draw on, or no such kind of body. */
const FATAL_WRITES = ['drawDebug', 'physicsType'];
/** These are worked out from other state. An assignment is accepted, and changes nothing. */
const DERIVED = ['center', 'transform', 'prevFrame', 'preRotation'];

for (const className of ['Body', 'StaticBody', 'World', 'Collider', 'Sprite']) {
  testEachVersion(`each property of ${className} can be assigned`, (version) => {
    const names = membersOf(version, className).writable.filter((name) => !FATAL_WRITES.includes(name));
    return forAll(names, (name) => {
      function play(stage) {
        const subject = SUBJECTS[className](stage);
        stage.run(2);
        inUpdate(stage, () => {
          const value = subject[name];
          subject[name] = DERIVED.includes(name) ? value : (changed(stage.Phaser, value) ?? value);
          stage.note('read back', reading(subject, name));
        });
        stage.run(2);
        if (!DERIVED.includes(name)) stage.note('two frames later', reading(subject, name));
      }
      return compare(version, { arcade }, play, `${name}: `);
    });
  });
}

const CONFIG = {
  fps: 90,
  fixedStep: false,
  timeScale: 2,
  gravity: { x: 20, y: 900 },
  x: 110,
  y: 110,
  width: 120,
  height: 120,
  checkCollision: { up: false, down: false, left: false, right: false },
  overlapBias: 9,
  tileBias: 40,
  forceX: true,
  isPaused: true,
  debug: true,
  debugShowBody: false,
  debugShowStaticBody: false,
  debugShowVelocity: false,
  debugBodyColor: 1,
  debugStaticBodyColor: 2,
  debugVelocityColor: 3,
  maxEntries: 4,
  useTree: false,
  customUpdate: true,
};

testEachVersion('each key of the configuration does what it does in Phaser', (version) => {
  const { configKeys } = DECLARED.get(version);
  assert.deepEqual(configKeys.toSorted(), Object.keys(CONFIG).sort());
  return forAll(configKeys, (key) => {
    function play(stage) {
      const { physics, box, wall, run } = stage;
      const player = moving(box(100, 100)).setCollideWorldBounds(true);
      physics.add.collider(box(300, 100), physics.add.staticGroup([wall(250, 134, 150, 32)]));
      run(12, undefined, 50);
      noteProperties(version, stage, 'world', 'World', stage.world);
      noteProperties(version, stage, 'body', 'Body', player.body);
      stage.note('debug drawing', stage.world.debugGraphic?.commandBuffer);
    }
    return compare(version, { arcade: { ...arcade, [key]: CONFIG[key] } }, play, `${key}: `);
  });
});
