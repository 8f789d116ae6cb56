// Bodies that meet nothing: every setting, every way to move or resize one, at several frame rates.
import { listOf } from '../support/describe.mjs';
import { sameForSeeds } from '../support/compare.mjs';

const READINGS =
  `position prev prevFrame center halfWidth halfHeight left right top bottom offset newVelocity speed
  angle facing rotation preRotation angularVelocity acceleration isCircle radius sourceWidth sourceHeight`.split(
    /\s+/,
  );
const DELTAS = ['deltaX', 'deltaY', 'deltaAbsX', 'deltaAbsY', 'deltaXFinal', 'deltaYFinal', 'deltaZ'];

function noteReadings(note, { name, body, angle }) {
  const noise = [
    ...(body.directControl ? ['newVelocity'] : []), // Phaser leaves an old value there.
    ...(body.speed < 1e-3 ? ['angle'] : []), // At rest it depends on rounding.
    ...(body.syncBounds ? ['center', 'halfWidth', 'halfHeight'] : []), // They are rounded down.
  ];
  const isCurrent = (key) => !noise.includes(key);
  note(`readings of ${name}`, {
    spriteAngle: angle,
    ...Object.fromEntries(READINGS.filter(isCurrent).map((key) => [key, body[key]])),
    ...Object.fromEntries(DELTAS.map((key) => [key, body[key]()])),
  });
}

/** For bodies that miss steps, in which Phaser leaves the other readings as they were. */
function notePlace(note, { name, body }) {
  if (body.enable && listOf(body.world.bodies).includes(body))
    note(`place of ${name}`, [body.x, body.y, body.right, body.bottom]);
}

const pair = (random, low, high) => [random.between(low, high), random.between(low, high)];

const SETTINGS = {
  velocity: ({ body }, random) => body.setVelocity(...pair(random, -500, 500)),
  acceleration: ({ body }, random) => body.setAcceleration(...pair(random, -400, 400)),
  accelerationX: ({ body }, random) => (body.acceleration.x = random.pick([0, 250])),
  drag: ({ body }, random) => body.setDamping(false).setDrag(...pair(random, 0, 900)),
  damping: ({ body }, random) => body.setDamping(true).setDrag(...pair(random, 1e-9, 0.9)),
  gravity: ({ body }, random) => body.setGravity(...pair(random, -300, 300)),
  maxVelocity: ({ body }, random) => body.setMaxVelocity(...pair(random, 0, 300)),
  maxSpeed: ({ body }, random) => body.setMaxSpeed(random.pick([-1, 0, 77, 240])),
  allowDrag: ({ body }, random) => (body.allowDrag = random.chance()),
  allowGravity: ({ body }, random) => (body.allowGravity = random.chance()),
  allowRotation: ({ body }, random) => (body.allowRotation = random.chance()),
  angularVelocity: ({ body }, random) => body.setAngularVelocity(random.between(-700, 700)),
  angularAcceleration: ({ body }, random) => body.setAngularAcceleration(random.pick([0, -310, 900])),
  angularDrag: ({ body }, random) => body.setAngularDrag(random.between(30, 900)),
  maxAngular: ({ body }, random) => (body.maxAngular = random.between(0, 400)),
  deltaMax: ({ body }, random) => body.deltaMax.set(...pair(random, 0, 6)),
  stop: ({ body }) => body.stop(),
};

const WRITES = {
  spriteStep: (sprite, random) => (sprite.x += random.between(-5, 5)),
  spritePlace: (sprite, random) => sprite.setPosition(...pair(random, 0, 600)),
  spriteAngle: (sprite, random) => sprite.setAngle(random.between(-170, 170)),
  bodyStep: ({ body }, random) => (body.y += random.between(-5, 5)),
  bodyPlace: ({ body }, random) => body.position.set(...pair(random, 0, 600)),
  reset: ({ body }, random) => body.reset(...pair(random, 0, 600)),
  refresh: (sprite) => sprite.refreshBody(),
};

const SHAPES = {
  size: ({ body }, random) => body.setSize(random.integer(1, 50), random.integer(1, 50), random.chance()),
  offset: ({ body }, random) => body.setOffset(...pair(random, -9, 9)),
  circle: ({ body }, random) => body.setCircle(random.integer(0, 20)),
  scale: (sprite, random) => sprite.setScale(...pair(random, 0.3, 3)),
  mirror: (sprite) => (sprite.scaleX *= -1),
  origin: (sprite, random) => sprite.setOrigin(...pair(random, 0, 1)),
  syncBounds: ({ body }) => (body.syncBounds = true),
};

const SWITCHES = {
  moves: ({ body }, random) => (body.moves = random.chance(0.7)),
  enable: ({ body }, random) => (body.enable = random.chance(0.7)),
  immovable: ({ body }, random) => (body.immovable = random.chance()),
  disableBody: (sprite) => sprite.disableBody(true, true),
  enableBody: (sprite, random) => sprite.enableBody(true, ...pair(random, 0, 600), true, true),
  worldDisable: (sprite) => sprite.scene.physics.world.disable(sprite),
  worldEnable: (sprite) => sprite.scene.physics.world.enable(sprite),
};

const DIRECT = { directControl: ({ body }, random) => body.setDirectControl(random.chance(0.7)) };

const MOMENTS = ['preupdate', 'worldstep', 'update', 'postupdate'];

/** Scenes in which random `changes` come at random moments of the frame. */
const flights = (changes) => (setup) => {
  const arcade = {
    gravity: setup.chance() ? { x: setup.between(-50, 50), y: setup.between(-600, 600) } : { x: 0, y: 0 },
    fps: setup.pick([60, 60, 30, 120]),
    fixedStep: setup.chance(0.8),
    timeScale: setup.pick([1, 1, 0.5, 1.7]),
  };
  // Under direct control, Phaser counts a write again in each further step of the frame.
  const hertz = changes.directControl ? 240 : setup.pick([60, 60, 24, 75, 144]);
  function play({ scene, world, box, note, writesSprites, onUpdate, run }, random) {
    writesSprites();
    const sprites = [box(100, 100, 31, 44), box(300, 200, 16)];
    // Phaser takes no steps in a world without bodies.
    box(0, 0);
    let steps = 0;
    const changedInFrame = new Set();
    const change = (table, moment) => {
      const [name, sprite] = [random.pick(Object.keys(table)), random.pick(sprites)];
      const isMidFrame = steps > 0 && (moment === 'worldstep' || moment === 'update');
      // Phaser drops a write to a body unless it comes after a step and before drawing.
      // There it also gets these wrong, and any second change: it moves the sprite twice, or not at all.
      if (
        isMidFrame &&
        (['refresh', 'moves', 'enable', 'worldEnable'].includes(name) || changedInFrame.has(sprite))
      )
        return;
      if (isMidFrame) changedInFrame.add(sprite);
      const isKept = isMidFrame && sprite.body.moves && sprite.body.enable;
      if (name.startsWith('body') && !isKept) return;
      note(`${name} of ${sprite.name} at ${moment}`);
      table[name](sprite, random);
    };
    for (let i = 0; i < 12; i++) change(SETTINGS, 'the start');
    const noteAll = () =>
      sprites.forEach((sprite) => (changes.enable ? notePlace : noteReadings)(note, sprite));
    // By the first step of a frame, Phaser's bodies have caught up with writes too.

    scene.events.on('preupdate', () => {
      steps = 0;
      changedInFrame.clear();
    });
    world.on('worldstep', () => steps++ === 0 && noteAll());
    const sometimes = (moment) => () => random.chance(0.15) && change(changes, moment);
    for (const moment of MOMENTS) {
      if (moment === 'update') onUpdate(sometimes(moment));
      else (moment === 'worldstep' ? world : scene.events).on(moment, sometimes(moment));
    }
    run(40, undefined, hertz);
  }
  return { arcade, play, about: `${JSON.stringify(arcade)} at ${hertz} Hz` };
};

sameForSeeds('free flight with every setting', 12, flights(SETTINGS));
sameForSeeds('free flight with written positions', 12, flights(WRITES));
sameForSeeds('free flight while the shape changes', 12, flights(SHAPES));
sameForSeeds('free flight while bodies are switched off and on', 12, flights(SWITCHES));
sameForSeeds('free flight under direct control', 12, flights({ ...DIRECT, spriteStep: WRITES.spriteStep }));
sameForSeeds('free flight with all of that', 12, flights({ ...SETTINGS, ...WRITES, ...SHAPES, ...SWITCHES }));

sameForSeeds('bouncing around the world bounds', 12, (setup) => ({
  arcade: { x: 10, y: 20, width: 300, height: 200, checkCollision: { up: setup.chance(0.8) } },
  play({ Phaser, world, box, ball, note, spy, run }, random) {
    const sprites = [box(100, 100, 21, 30), ball(150, 100, 9), box(100, 80, 10), box(-70, 400, 12)];
    for (const { body } of sprites) {
      body.setVelocity(...pair(random, -900, 900)).setBounce(...pair(random, 0.2, 1.1));
      body.setCollideWorldBounds(true, ...(random.chance(0.3) ? pair(random, 0.2, 1) : []));
      body.onWorldBounds = true;
      body.immovable = random.chance(0.2);
    }
    sprites[2].body.setBoundsRectangle(new Phaser.Geom.Rectangle(60, 50, 120, 90));
    world.on('worldbounds', spy('worldbounds'));
    run(50, () => sprites.forEach((sprite) => noteReadings(note, sprite)));
  },
}));
