// arcade: { interpolate: true }
import assert from 'node:assert/strict';
import { assertNear, sceneTest } from './stage.mjs';

const smooth = { interpolate: true };
const differences = (values) => values.slice(1).map((value, i) => value - values[i]);

for (const hertz of [144, 75, 50]) {
  sceneTest(`a sprite is drawn evenly at ${hertz} Hz`, smooth, ({ box, run }) => {
    const sprite = box(0, 0).setVelocity(120, 60);
    run(5, undefined, hertz);
    const strides = differences(run(50, () => sprite.x, hertz));
    assertNear(
      strides,
      strides.map(() => 120 / hertz),
    );
  });
}

sceneTest('without interpolation it stands still in most frames at 144 Hz', ({ box, run }) => {
  const sprite = box(0, 0).setVelocityX(120);
  const strides = differences(run(145, () => sprite.x, 144));
  assert.equal(strides.filter((stride) => stride === 0).length, 84);
});

sceneTest(
  'the body, and the sprite as update() sees it, are not interpolated',
  smooth,
  ({ box, onUpdate, run }) => {
    const sprite = box(0, 0).setVelocityX(60);
    const seen = [];
    onUpdate(() => seen.push(sprite.x, sprite.body.x));
    run(145, undefined, 144);
    assertNear(seen, seen.map(Math.round));
    assertNear(sprite.body.x, 60);
  },
);

sceneTest(
  'a sprite is never drawn inside a wall, and comes to lie against it',
  smooth,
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
  sceneTest(`${name} is not drawn as a journey, whenever it comes`, smooth, ({ box, onUpdate, run }) => {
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
  });
}

sceneTest('writes in update() add up as they do without interpolation', smooth, ({ box, onUpdate, run }) => {
  const sprite = box(0, 0).setVelocityX(60);
  onUpdate(() => (sprite.x += 1));
  run(145, undefined, 144);
  assertNear(sprite.body.x, 205);
});
