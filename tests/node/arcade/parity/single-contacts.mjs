// One box meets one flat face, from every side and however the game asks for it.
import { sameForSeeds } from '../support/compare.mjs';

const DIRECTIONS = { right: [1, 0], left: [-1, 0], down: [0, 1], up: [0, -1] };

/** Each makes an obstacle that covers the square from (300, 200) to (460, 360). */
const OBSTACLES = {
  'a static body': ({ wall }) => wall(300, 200, 160),
  'an immovable body': ({ platform }) => platform(300, 200, 160),
  'an immovable body that moves': ({ platform }, random) =>
    platform(300, 200, 160).setVelocity(random.between(-40, 40), random.between(-40, 40)).setFriction(0, 0),
  'a body that is not pushable': ({ box }) => box(300, 200, 160).setPushable(false),
  'a pushable body': ({ box }, random) => box(300, 200, 160).setBounce(random.pick([0, 0.4, 1])),
  'a tile': ({ tiles }) => tiles(['#'], { x: 300, y: 200, width: 160 }),
  'small tiles': ({ tiles }) => tiles(Array(10).fill('#'.repeat(10)), { x: 300, y: 200, width: 16 }),
};

function inPhysicsGroup({ physics }, sprite) {
  if (sprite.isTilemap) return sprite;
  const group = sprite.body.acceleration ? physics.add.group() : physics.add.staticGroup();
  group.defaults = {};
  return group.add(sprite);
}

const WRAPPERS = {
  alone: (stage, object) => object,
  'in an array': (stage, object) => [object],
  'in a plain group': ({ scene }, object) => (object.isTilemap ? object : scene.add.group([object])),
  'in a physics group': inPhysicsGroup,
};

function invent(obstacleKind, verb, setup) {
  const direction = setup.pick(Object.keys(DIRECTIONS));
  const wrappers = [0, 1].map(() => setup.pick(Object.keys(WRAPPERS)));
  const [byHand, swapped, withProcess] = [setup.chance(0.3), setup.chance(), setup.chance()];

  function play(stage, random) {
    const { physics, world, box, spy, note, onUpdate, run } = stage;
    const [dx, dy] = DIRECTIONS[direction];
    const distance = 92 + random.between(3, 20);
    const [speed, drift] = [random.between(100, 500), random.pick([0, random.between(-60, 60)])];
    const mover = box(368 - dx * distance + dy * 3, 268 - dy * distance + dx * 3, 24);
    mover.setVelocity(dx * speed + dy * drift, dy * speed + dx * drift).setBounce(random.pick([0, 0.3, 1]));
    mover.body.onCollide = mover.body.onOverlap = true;
    const obstacle = OBSTACLES[obstacleKind](stage, random);

    const pair = [mover, obstacle].map((object, i) => WRAPPERS[wrappers[i]](stage, object));
    if (swapped) pair.reverse();
    let met = false;
    const callbacks = [spy('callback', () => (met = true)), withProcess ? spy('process', () => true) : null];
    if (byHand) onUpdate(() => note('answer', physics[verb](...pair, ...callbacks)));
    else physics.add[verb === 'collide' ? 'collider' : verb](...pair, ...callbacks);
    const event = obstacle.isTilemap ? `tile${verb}` : verb;
    world.on(event, spy(event));

    for (let frame = 0; frame < 40 && !met; frame++) run(1);
    // Bodies that travel on flush with each other meet again in Phaser whenever rounding has it so.
    if (verb === 'overlap' || mover.body.bounce.x > 0) run(4);
  }
  return { play, about: JSON.stringify({ direction, wrappers, byHand, swapped, withProcess }) };
}

for (const kind of Object.keys(OBSTACLES)) {
  sameForSeeds(`a box collides with ${kind}`, 16, (setup) => invent(kind, 'collide', setup));
  sameForSeeds(`a box overlaps ${kind}`, 8, (setup) => invent(kind, 'overlap', setup));
}
