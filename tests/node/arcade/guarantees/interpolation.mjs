// arcade: { interpolate: true }
import assert from 'node:assert/strict';
import { assertNear, holds } from '../support/holds.mjs';

const smooth = { interpolate: true };
const differences = (values) => values.slice(1).map((value, i) => value - values[i]);

for (const hertz of [144, 75, 50]) {
  holds(`a sprite is drawn evenly at ${hertz} Hz`, { arcade: smooth }, ({ box, run }) => {
    const sprite = box(0, 0).setVelocity(120, 60);
    run(5, undefined, hertz);
    const strides = differences(run(50, () => sprite.x, hertz));
    assertNear(
      strides,
      strides.map(() => 120 / hertz),
    );
  });
}

holds('without interpolation it stands still in most frames at 144 Hz', ({ box, run }) => {
  const sprite = box(0, 0).setVelocityX(120);
  const strides = differences(run(145, () => sprite.x, 144));
  assert.equal(strides.filter((stride) => stride === 0).length, 84);
});

holds(
  'the body, and the sprite as update() sees it, are not interpolated',
  { arcade: smooth },
  ({ box, onUpdate, run }) => {
    const sprite = box(0, 0).setVelocityX(60);
    const seen = [];
    onUpdate(() => seen.push(sprite.x, sprite.body.x));
    run(145, undefined, 144);
    assertNear(seen, seen.map(Math.round));
    assertNear(sprite.body.x, 60);
  },
);

holds(
  'a sprite is never drawn inside a wall, and comes to lie against it',
  { arcade: smooth },
  ({ physics, box, wall, run }) => {
    const sprite = box(0, 0).setVelocityX(700);
    physics.add.collider(sprite, wall(100, 0));
    const drawn = run(60, () => sprite.getTopRight().x, 144);
    assertNear([Math.max(...drawn), drawn.at(-1)], [100, 100]);
  },
);

const TELEPORTS = {
  setPosition: (sprite) => sprite.setPosition(500, 16),
  reset: (sprite) => sprite.body.reset(500, 16),
  'a write to the body': (sprite) => (sprite.body.x = 484),
};
for (const [name, teleport] of Object.entries(TELEPORTS)) {
  holds(
    `${name} is not drawn as a journey, whenever it comes`,
    { arcade: smooth },
    ({ box, onUpdate, run }) => {
      for (let wait = 5; wait < 11; wait++) {
        const sprite = box(0, 0).setVelocityX(60);
        let frame = 0;
        onUpdate(() => wait % 2 === 0 && ++frame === wait && teleport(sprite));
        const drawn = run(20, (i) => [sprite.x, wait % 2 === 1 && i === wait && teleport(sprite)][0], 144);
        assert.deepEqual(
          drawn.filter((x) => x > 30 && x < 499),
          [],
        );
        assertNear(drawn.at(-1), { atLeast: 500, atMost: 510 });
      }
    },
  );
}

holds(
  'writes in update() add up as they do without interpolation',
  { arcade: smooth },
  ({ box, onUpdate, run }) => {
    const sprite = box(0, 0).setVelocityX(60);
    onUpdate(() => (sprite.x += 1));
    run(145, undefined, 144);
    assertNear(sprite.body.x, 205);
  },
);

holds(
  'with interpolate and carryWrites, a rider is drawn still on a tweened platform at 144 Hz',
  {
    arcade: { gravity: { y: 1200 }, interpolate: true, carryWrites: true },
    want: { shake: { atMost: 0.01 } },
  },
  ({ scene, physics, box, platform, run }) => {
    const ferry = platform(100, 300, 128, 16);
    const rider = box(140, 260);
    physics.add.collider(rider, ferry);
    run(30);
    scene.tweens.add({ targets: ferry, x: '+=300', duration: 1500 });
    run(30, undefined, 144);
    const offsets = run(60, () => rider.x - ferry.x, 144);
    return { shake: Math.max(...offsets) - Math.min(...offsets) };
  },
);

holds(
  'with interpolate, a moveBy in each step is drawn evenly at 144 Hz',
  { arcade: { interpolate: true }, want: [300 / 144, 300 / 144], tolerance: 0.01 },
  ({ physics, box, run }) => {
    const cart = box(0, 100);
    physics.world.on('worldstep', () => cart.body.moveBy(5, 0));
    run(72, undefined, 144);
    const xs = run(12, () => cart.x, 144);
    const strides = xs.slice(1).map((x, i) => x - xs[i]);
    return [Math.min(...strides), Math.max(...strides)];
  },
);
