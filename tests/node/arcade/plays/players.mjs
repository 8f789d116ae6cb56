// Seeded bodies, and what their keys do.

/** Each makes a sprite whose body is about `width` by `height`. */
export const BODIES = {
  plain: ({ box }, width, height) => box(0, 0, width, height),
  'offset in its frame': ({ box }, width, height) =>
    box(0, 0, 48)
      .setSize(width, height)
      .setOffset(5, 48 - height),
  'scaled and flipped': ({ box }, width, height) =>
    box(0, 0, width, height).setOrigin(0.5, 1).setScale(1.3, 0.85).setFlipX(true),
  'in a container'({ scene, box }, width, height) {
    const child = box(0, 0, width, height);
    scene.add.container(37, -19, [child]);
    return child;
  },
  'a container'({ scene, physics }, width, height) {
    return physics.add.existing(scene.add.container(0, 0).setSize(width, height));
  },
  round: ({ ball }, width) => ball(0, 0, width >> 1),
};

/** Each sets a body up, and returns what the keys do to it in a frame. */
export const PLAYERS = {
  jumper(body, random) {
    const [speed, jump] = [random.between(100, 360), random.between(300, 560)];
    body.setGravityY(random.between(500, 1200)).setBounce(0, random.pick([0, 0, 0.2]));
    return ({ x, jumps }) => {
      body.setVelocityX(x * speed);
      if (jumps && (body.blocked.down || body.touching.down)) body.setVelocityY(-jump);
    };
  },
  skater(body, random) {
    body.setGravityY(random.between(500, 900)).setDragX(400).setMaxVelocity(320, 700);
    return ({ x, jumps }) => {
      body.setAccelerationX(x * 900);
      if (jumps && body.onFloor()) body.setVelocityY(-451);
    };
  },
  walker(body, random) {
    const speed = random.between(80, 300);
    return ({ x, y }) => body.setVelocity(x * speed, y * speed);
  },
  ball(body, random) {
    body.setBounce(1).setVelocity(random.between(100, 500), random.between(100, 500));
    return () => {};
  },
};

/** Keys that change now and then. Each press has its own strength, or rounding would decide exact arrivals. */
export function keyboard(random) {
  const tilt = () => random.pick([-1, -1, 0, 1, 1]) * random.between(0.9, 1);
  let keys;
  return () =>
    (keys = !keys || random.chance(0.04) ? { x: tilt(), y: tilt(), jumps: random.chance() } : keys);
}
