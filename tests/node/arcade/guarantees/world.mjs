// Controlling the world as a whole, and the aiming and query methods of `scene.physics`.
import { holdsAsInPhaser } from '../support/holds.mjs';

holdsAsInPhaser(
  'a disabled body neither moves nor blocks until it is enabled again',
  { want: { disabled: [0, 230], enabled: [60, 192] } },
  ({ physics, box, wall, run }) => {
    const sleeper = box(0, 0).setVelocityX(60);
    const walker = box(100, 100).setVelocityX(130);
    const door = wall(160, 100);
    physics.add.collider(walker, door);
    sleeper.body.enable = false;
    physics.world.disable(door);
    run(60);
    const disabled = [sleeper.body.x, walker.body.x];
    sleeper.body.enable = true;
    physics.world.enable(door);
    walker.setVelocityX(-130);
    run(60);
    return { disabled, enabled: [sleeper.body.x, walker.body.x] };
  },
);

holdsAsInPhaser(
  'a pause stops the clock and saves up no steps',
  {
    arcade: { gravity: { y: 300 } },
    want: { y: [133.5, 133.5, 184.33333333, 184.33333333, 268.5], events: ['pause', 'resume'] },
  },
  ({ scene, physics, box, run }) => {
    const sprite = box(100, 100);
    const events = [];
    for (const event of ['pause', 'resume']) physics.world.on(event, () => events.push(event));
    const actions = [
      () => {},
      () => physics.pause(),
      () => physics.resume(),
      () => scene.scene.pause(),
      () => scene.scene.resume(),
    ];
    const y = actions.map((act) => {
      act();
      run(20);
      return sprite.y;
    });
    return { y, events };
  },
);

holdsAsInPhaser(
  'timeScale 2 is half speed and 0.5 is double',
  { want: [36, 122] },
  ({ physics, box, run }) => {
    const sprite = box(0, 0).setVelocityX(60);
    return [2, 0.5].map((timeScale) => {
      physics.world.timeScale = timeScale;
      run(41, undefined, 59);
      return sprite.x;
    });
  },
);

holdsAsInPhaser(
  'with customUpdate the game steps the world itself',
  { arcade: { customUpdate: true }, want: { untouched: 16, single: 17, byHand: 47 } },
  ({ physics, box, onUpdate, run }) => {
    const sprite = box(0, 0).setVelocityX(60);
    run(10);
    const untouched = sprite.x;
    physics.world.singleStep();
    const single = sprite.x;
    onUpdate(() => physics.world.update(0, 51));
    run(10);
    return { untouched, single, byHand: sprite.x };
  },
);

holdsAsInPhaser(
  'bounds and gravity can change while running, and a side can be left open',
  { want: { right: 200, y: 303.33333333 } },
  ({ physics, box, run }) => {
    const sprite = box(100, 100).setVelocityX(200).setCollideWorldBounds(true);
    run(5);
    physics.world.setBounds(0, 0, 200, 200, true, true, true, false);
    physics.world.gravity.y = 400;
    run(60);
    return { right: sprite.body.right, y: sprite.body.y };
  },
);

holdsAsInPhaser(
  'moveTo, accelerateTo and velocityFromAngle aim a body',
  {
    want: [
      [190, 220],
      [250, 40],
      [173.05, 222],
      [273.20508075689, 200],
    ],
    tolerance: 1e-9,
  },
  ({ physics, box, run }) => {
    const sprites = [0, 1, 2, 3].map(() => box(84, 84));
    physics.moveTo(sprites[0], 400, 500, 150);
    physics.moveToObject(sprites[1], { x: 250, y: 40 }, 0, 1000);
    physics.accelerateTo(sprites[2], 400, 500, 300, 100, 500);
    physics.velocityFromAngle(30, 200, sprites[3].body.velocity);
    run(60);
    return sprites.map(({ x, y }) => [x, y]);
  },
);

holdsAsInPhaser(
  'wrap takes a body to the far side without hitting what lies between',
  { want: { x: 90.66666667, vx: 250 } },
  ({ physics, box, wall, onUpdate, run }) => {
    const ship = box(740, 100).setVelocityX(250);
    physics.add.collider(ship, wall(400, 0, 32, 600));
    onUpdate(() => physics.world.wrap(ship, 16));
    run(40);
    return { x: ship.x, vx: ship.body.velocity.x };
  },
);

holdsAsInPhaser(
  'overlapRect, overlapCirc, closest and furthest find bodies where they are now',
  {
    want: {
      rectangle: ['arriving', 'near'],
      statics: ['wall'],
      circle: ['arriving'],
      closest: 'arriving',
      furthest: 'far',
    },
  },
  ({ physics, box, wall, run }) => {
    const near = box(100, 100).setName('near');
    const arriving = box(400, 100).setName('arriving').setVelocityX(-240);
    const far = box(600, 400).setName('far');
    wall(100, 150).setName('wall');
    run(60);
    const names = (bodies) => bodies.map(({ gameObject }) => gameObject.name).sort();
    return {
      rectangle: names(physics.overlapRect(90, 90, 100, 100)),
      statics: names(physics.overlapRect(90, 90, 100, 100, false, true)),
      circle: names(physics.overlapCirc(200, 116, 30)),
      closest: physics.closest(near, [arriving, far]).name,
      furthest: physics.furthest(near).gameObject.name,
    };
  },
);

holdsAsInPhaser(
  'a restarted scene begins with an empty world and plays the same',
  {
    arcade: { gravity: { y: 600 } },
    want: [
      [166, 184, 1, 1],
      [166, 184, 1, 1],
      [166, 184, 1, 1],
    ],
  },
  ({ scene, physics, box, wall, onCreate, run }) => {
    let player;
    onCreate(() => {
      player = box(100, 100).setVelocityX(50);
      physics.add.collider(player, wall(0, 200, 400, 32));
    });
    return [1, 2, 3].map(() => {
      scene.scene.restart();
      run(60);
      const { bodies, staticBodies } = physics.world;
      physics.world.gravity.y = -600;
      return [player.x, player.y, bodies.size, staticBodies.size];
    });
  },
);

holdsAsInPhaser(
  'the debug view draws the bodies',
  {
    arcade: { debug: true },
    want: [
      [117, 116, 16],
      [200, 100, 40, 20],
    ],
  },
  ({ physics, box, wall, run }) => {
    const drawn = [];
    physics.world.debugGraphic.strokeRect = (...rectangle) => drawn.push(rectangle);
    physics.world.debugGraphic.strokeCircle = (...circle) => drawn.push(circle);
    box(100, 100).setCircle(16).setVelocityX(60);
    wall(200, 100, 40, 20);
    run(1);
    return drawn;
  },
);
