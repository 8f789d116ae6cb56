// Callbacks that do anything a game might, to anything. Nothing throws, and the room still holds everyone.
import assert from 'node:assert/strict';
import { seededDice, seeds } from '../../../support/random.mjs';
import { onStage, TILE } from '../support/stage.mjs';
import { testEachVersion } from '../support/phasers.mjs';

const [COLUMNS, ROWS] = [10, 8];
const INSIDE = { left: 32, top: 32, right: 32 * (COLUMNS - 1), bottom: 32 * (ROWS - 1) };

function playMayhem({ physics, world, box, wall, tiles, ignore, onUpdate, run }, random) {
  const rowOf = (fill) => `#${fill.repeat(COLUMNS - 2)}#`;
  const layer = tiles([rowOf('#'), ...Array(ROWS - 2).fill(rowOf('.')), rowOf('#')]);
  const [movers, blocks] = [physics.add.group(), physics.add.staticGroup()];
  const somewhere = () => [random.between(80, 220), random.between(80, 160)];
  const velocity = () => [random.between(-500, 500), random.between(-500, 500)];
  const extras = [];

  function spawn() {
    if (movers.getLength() >= 14) return;
    const sprite = box(...somewhere(), random.integer(6, 20));
    movers.add(sprite);
    sprite.setVelocity(...velocity()).setBounce(random.pick([0, 1]));
    if (random.chance(0.3)) sprite.setCircle(sprite.width / 2);
    sprite.body.onCollide = true;
    ignore();
  }

  const DEEDS = [
    spawn,
    spawn,
    (sprite) => sprite.destroy(),
    (sprite) => sprite.disableBody(true, true),
    (sprite) => sprite.enableBody(true, ...somewhere(), true, true),
    (sprite) => sprite.setVelocity(...velocity()),
    (sprite) => sprite.body.reset(...somewhere()),
    (sprite) => (sprite.body.x += random.between(-1, 1)),
    (sprite) => sprite.setPushable(random.chance()).setMass(random.between(0.1, 9)),
    (sprite) => physics.collide(sprite, random.pick([movers, blocks, layer]), act),
    (sprite) => physics.overlap(sprite, random.pick([movers, blocks, layer]), act),
    (sprite) => physics.overlapCirc(sprite.x, sprite.y, 40, true, true),
    () => blocks.getLength() < 3 && blocks.add(wall(...somewhere(), 12)),
    () => blocks.getFirstAlive()?.destroy(),
    () => layer.putTileAt(random.pick([TILE['#'], TILE['.'], TILE['.']]), random.integer(3, 6), 3),
    () => extras.push(physics.add[random.pick(['collider', 'overlap'])](movers, movers, act, act)),
    () => extras.shift()?.destroy(),
  ];

  let deeds = 0;
  let allowance = 0;
  function act() {
    const sprite = random.pick(movers.getChildren());
    if (allowance > 0 && random.chance(0.3)) {
      allowance--;
      deeds++;
      (sprite ? random.pick(DEEDS) : spawn)(sprite);
    }
    return true;
  }

  for (let i = 0; i < 10; i++) spawn();
  physics.add.overlap(movers, blocks, act);
  physics.add.collider(movers, movers, act, () => act() && random.chance(0.9));
  physics.add.collider(movers, layer, act, random.pick([null, act]));
  physics.add.collider(blocks, movers, act);
  for (const event of ['collide', 'tilecollide', 'worldstep', 'crush']) world.on(event, act);
  onUpdate(act);

  const isInside = ({ body }) =>
    !body.enable ||
    (body.left >= INSIDE.left - 1e-6 &&
      body.right <= INSIDE.right + 1e-6 &&
      body.top >= INSIDE.top - 1e-6 &&
      body.bottom <= INSIDE.bottom + 1e-6);
  const hertz = random.pick([60, 30, 144]);
  run(
    80,
    (frame) => {
      allowance = 8;
      const stray = movers.getChildren().find((sprite) => !isInside(sprite));
      if (stray)
        assert.fail(`frame ${frame} at ${hertz} Hz: ${stray.name} is at ${stray.body.x}, ${stray.body.y}`);
    },
    hertz,
  );
  assert.ok(deeds > 5, `only ${deeds} deeds`);
}

testEachVersion('callbacks may spawn, destroy, move, rewire and collide', async ({ ours }) => {
  for (const seed of seeds(15)) {
    const arcade = { gravity: { y: seed % 2 ? 600 : 0 } };
    await onStage(ours, arcade, (stage) => playMayhem(stage, seededDice(seed))).catch((error) => {
      throw new Error(`SEED=${seed}: ${error.message}`, { cause: error });
    });
  }
});
