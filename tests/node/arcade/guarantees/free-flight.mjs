// Motion without contacts matches Phaser to 1e-9, so that tuned games feel the same.
import { holdsAsInPhaser } from '../support/holds.mjs';

const tolerance = 1e-9;
const state = ({ x, y, body }) => ({ x, y, vx: body.velocity.x, vy: body.velocity.y });

/** A scene in which one prepared box flies for some frames. */
const flight =
  (frames, prepare, hertz = 60) =>
  ({ box, run }) => {
    const sprite = box(100, 100);
    prepare(sprite);
    run(frames, undefined, hertz);
    return state(sprite);
  };

const thrown = (sprite) => sprite.setVelocity(130, -260);

holdsAsInPhaser(
  'gravity of the world and of the body add up, on top of acceleration',
  {
    arcade: { gravity: { x: 15, y: 300 } },
    want: { x: 336.72888888889, y: 247.54277777778, vx: 142.93333333334, vy: 415.76666666667 },
    tolerance,
  },
  flight(97, (sprite) => thrown(sprite).setGravity(-40, 125).setAcceleration(33, -7)),
);

holdsAsInPhaser(
  'linear drag slows one axis and stops the other',
  { want: { x: 381.02777777778, y: 75.76666666667, vx: 146.66666666667, vy: 0 }, tolerance },
  flight(70, (sprite) => sprite.setVelocity(310, -95).setDrag(140, 110)),
);

holdsAsInPhaser(
  'drag waits while its axis accelerates, but not for gravity',
  {
    arcade: { gravity: { y: 300 } },
    want: { x: 233.15277777778, y: 58.625, vx: 71.66666666667, vy: 105 },
    tolerance,
  },
  flight(70, (sprite) => thrown(sprite).setAccelerationX(-50).setDrag(200, 90)),
);

holdsAsInPhaser(
  'damping keeps a share of the speed each second',
  { want: { x: 202.68242019328, y: 32.70072986847, vx: 24.58259661267, vy: -4.12301758686 }, tolerance },
  flight(83, (sprite) => thrown(sprite).setDamping(true).setDrag(0.3, 0.05)),
);

holdsAsInPhaser(
  'maxVelocity caps each axis',
  { want: { x: 343.5, y: -193, vx: 170, vy: -255 }, tolerance },
  flight(90, (sprite) => sprite.setAcceleration(500, -430).setMaxVelocity(170, 255)),
);

holdsAsInPhaser(
  'maxSpeed caps the length of the velocity',
  { want: { x: 388.70050121435, y: 160.54918919903, vx: 166.27834127448, vy: 128.26345240562 }, tolerance },
  flight(90, (sprite) => thrown(sprite).setAcceleration(400, 350).body.setMaxSpeed(210)),
);

holdsAsInPhaser(
  'world bounds bounce a falling box',
  {
    arcade: { gravity: { y: 500 } },
    want: { x: 428.965, y: 458.53983333333, vx: 353.97, vy: 101.27 },
    tolerance,
  },
  flight(280, (sprite) => sprite.setVelocity(437, -390).setBounce(0.9, 0.7).setCollideWorldBounds(true)),
);

holdsAsInPhaser(
  "a body's own bounds and world bounce replace the usual ones",
  { want: { x: 149.2125, y: 108.50453333333, vx: 79.25, vy: -119.296 }, tolerance },
  ({ Phaser, box, run }) => {
    const sprite = box(100, 100).setVelocity(317, 233).setBounce(1);
    sprite.body.setCollideWorldBounds(true, 0.5, 0.8);
    sprite.body.setBoundsRectangle(new Phaser.Geom.Rectangle(50, 60, 200, 150));
    run(150);
    return state(sprite);
  },
);

holdsAsInPhaser(
  'angular velocity, acceleration, drag and cap turn the sprite',
  {
    want: [
      [11.525, 181.83333333333],
      [137.9, -250],
      [0, 90],
    ],
    tolerance,
  },
  ({ box, run }) => {
    const slowing = box(0, 0).setAngularVelocity(400).setAngularDrag(170);
    const speeding = box(0, 100).setAngularAcceleration(-310);
    speeding.body.maxAngular = 250;
    const locked = box(0, 200).setAngularVelocity(90);
    locked.body.setAllowRotation(false);
    run(77);
    return [slowing, speeding, locked].map(({ angle, body }) => [angle, body.angularVelocity]);
  },
);

holdsAsInPhaser(
  'speed, angle, facing, deltas and centre describe the last step',
  {
    want: {
      speed: 150,
      angle: 2.21429743559,
      facingDown: true,
      delta: [-1.5, 2],
      prev: [86.5, 118],
      centre: [101, 136],
    },
    tolerance,
  },
  ({ Phaser, box, run }) => {
    const { body } = box(100, 100).setVelocity(-90, 120);
    run(10);
    return {
      speed: body.speed,
      angle: body.angle,
      facingDown: body.facing === Phaser.Physics.Arcade.FACING_DOWN,
      delta: [body.deltaX(), body.deltaY()],
      prev: [body.prev.x, body.prev.y],
      centre: [body.center.x, body.center.y],
    };
  },
);

holdsAsInPhaser(
  'a 144 Hz screen gets 60 steps a second',
  {
    arcade: { gravity: { y: 300 } },
    want: { x: 204.83333333333, y: 10.08333333333, vx: 130, vy: -55 },
    tolerance,
  },
  flight(100, thrown, 144),
);

holdsAsInPhaser(
  'slow frames run several steps of the configured rate',
  {
    arcade: { gravity: { y: 300 }, fps: 120 },
    want: { x: 228.66666666667, y: 4.41666666667, vx: 130, vy: 0 },
    tolerance,
  },
  flight(20, thrown, 23),
);

holdsAsInPhaser(
  'without fixedStep each frame is one step',
  {
    arcade: { gravity: { y: 300 }, fixedStep: false },
    want: { x: 226.63829787234, y: 6.08601177003, vx: 130, vy: -4.68085106383 },
    tolerance,
  },
  flight(40, thrown, 47),
);
