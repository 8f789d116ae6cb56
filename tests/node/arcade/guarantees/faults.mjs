// Bad arguments, and callbacks that throw or do their worst.
import assert from 'node:assert/strict';
import { assertNear, holds } from '../support/holds.mjs';

holds(
  'bad arguments are refused by name, and change nothing',
  ({ Phaser, scene, physics, box, tiles, run }) => {
    const [sprite, layer] = [box(0, 0), tiles(['>'])];
    const { add, world } = physics;
    const refusals = [
      [() => add.belts(null, layer, {}), /^TypeError: physics\.add\.belts: bodies .* got null$/],
      [() => add.belts(layer, sprite, {}), /^TypeError: physics\.add\.belts: bodies must be/],
      [() => add.belts(sprite, layer.tilemap, {}), /^TypeError: .*layer must be a tilemap layer/],
      [() => add.belts(sprite, layer), /^TypeError: .*belts must be an object, got undefined$/],
      [() => add.belts(sprite, layer, { 2: 120 }), /^TypeError: .*belts\[2\] must be an object, got 120$/],
      [() => add.belts(sprite, layer, { 2: { x: NaN } }), /^RangeError: .*belts\[2\]\.x .* got NaN$/],
      [() => add.belts(sprite, layer, { x: 120, y: 0 }), /^TypeError: .*each key of belts .* got "x"$/],
      [() => add.tileRules(sprite, layer), /^TypeError: physics\.add\.tileRules: rules must be an object/],
      [() => add.tileRules(sprite, layer, { solid: 1 }), /^TypeError: .*rules\.solid must be an array/],
      [
        () => add.tileRules(sprite, layer, { solid: [undefined] }),
        /^TypeError: .*rules\.solid .* got undefined$/,
      ],
      [
        () => add.tileRules(sprite, layer, { on: { 6: 'hurt' } }),
        /^TypeError: .*rules\.on\[6\] must be a function/,
      ],
      [() => sprite.body.moveBy(5, NaN), /^RangeError: Body\.moveBy: dy must be a finite number, got NaN$/],
      [() => sprite.body.moveBy('5', 0), /^TypeError: Body\.moveBy: dx/],
      [() => world.step(NaN), /^RangeError: World\.step: delta/],
      [() => world.update(0, Infinity), /^RangeError: World\.update: delta/],
      [
        () => new Phaser.Physics.Arcade.World(scene, { interpolate: 1 }),
        /^TypeError: .*interpolate must be true or/,
      ],
    ];
    for (const [call, message] of refusals) assert.throws(call, message);
    run(1);
    assertNear([sprite.body.x, world.colliders.length], [0, 0]);
  },
);

holds('a timeScale of 0 is an error, where Phaser never returns', ({ world, box }) => {
  box(0, 0);
  world.timeScale = 0;
  assert.throws(() => world.singleStep(), /^RangeError: World\.update: timeScale/);
});

holds('callbacks that throw cost the others nothing', ({ physics, world, box, wall }) => {
  const movers = [0, 50, 100, 150].map((y) => box(0, y).setVelocityX(600));
  const pane = wall(35, 0, 4, 300);
  const fail = (message) => () => {
    throw new Error(message);
  };
  let calls = 0;
  physics.add.collider(movers[0], pane, fail('collide'));
  physics.add.collider(movers[1], pane, null, fail('process'));
  physics.add.collider(movers[2], pane, () => calls++);
  world.on('worldstep', () => calls++);
  assert.throws(
    () => world.singleStep(),
    ({ errors }) => errors.map(({ message }) => message).join() === 'collide,process',
  );
  assert.throws(() => physics.collide(movers[3], pane, fail('by hand')), /by hand/);
  assertNear([calls, ...movers.map(({ body }) => body.right)], [2, 35, 35, 35, 35]);
  world.singleStep();
  assert.equal(calls, 3);
});

holds('a step from inside a step throws', ({ physics, world, box }) => {
  const attempts = [() => world.step(1 / 60), () => world.update(0, 20), () => world.postUpdate()];
  let calls = 0;
  physics.add.overlap(box(0, 0), box(5, 5), () => {
    calls++;
    for (const attempt of attempts) assert.throws(attempt, /cannot be called from inside itself/);
  });
  world.singleStep();
  assert.equal(calls, 1);
});

holds('callbacks that keep writing do not hang a step', ({ physics, box, wall, run }) => {
  const ball = box(100, 0);
  const walls = Array.from({ length: 30 }, (_, i) => wall(i % 2 ? 66 : 134, 0));
  let direction = 1;
  for (const pane of walls)
    physics.add.collider(ball, pane, () => ball.body.moveBy((direction *= -1) * 50, 0));
  ball.body.moveBy(50, 0);
  assertNear(
    run(5, () => Math.abs(ball.body.x - 100)),
    [2, 2, 2, 2, 2],
  );
});

holds('a sprite that is lost to NaN harms no other, and can be put back', ({ physics, box, tiles, run }) => {
  const [lost, other] = [box(0, 0, 24), box(4, 36, 24).setVelocityX(600)];
  physics.add.collider([lost, other], tiles(['..#', '..#']));
  physics.add.collider(lost, other);
  physics.add.overlap([lost, other], tiles(['ooo']));
  lost.setPosition(NaN, Infinity).setMass(0);
  run(10);
  lost.setPosition(16, 16).setVelocityX(600);
  run(10);
  assertNear([lost.body.right, lost.y, other.body.right], [64, 16, 64]);
});

holds('a frame of ten minutes takes the steps of five seconds', ({ world, box }) => {
  const { body } = box(0, 0);
  body.setVelocityX(60);
  let steps = 0;
  world.on('worldstep', () => steps++);
  world.update(0, 600_000);
  assertNear([steps, body.x], [300, 300], 1.001);
});
