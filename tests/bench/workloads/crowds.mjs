// Crowds of circles in a Phaser game, with and without install(), and a settled heap of them in a World.
import { World } from 'tickloom';
import { install } from 'tickloom/phaser';
import { seededRandom } from '../../support/random.mjs';
import { bootGame, loadPhaser } from '../support/phaser.mjs';

const STOCK = 'stock Phaser 4';
const BOXES = 'the same heap of boxes';
const RADIUS = 8;
const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

function crowd(name, title, { softness, faster }) {
  const frames = 10;
  const entrant =
    (installs) =>
    async ({ size }) => {
      const Phaser = await loadPhaser();
      if (installs) install(Phaser);
      const { game, step } = await bootGame(Phaser, { physics: { default: 'arcade' } });
      const { events, physics, textures } = game.scene.add('crowd', {}, true);
      textures.createCanvas('enemy', 2 * RADIUS, 2 * RADIUS);
      const group = physics.add.group({ softness });
      const columns = Math.ceil(Math.sqrt(1.5 * size));
      const enemies = times(size, (i) =>
        group
          .create(
            400 + ((i % columns) - columns / 2) * 26,
            300 + (Math.floor(i / columns) - columns / 3) * 26,
            'enemy',
          )
          .setCircle(RADIUS),
      );
      physics.add.collider(group, group);
      let frame = 0;
      events.on('update', () => {
        const turn = frame++ / 120;
        const [x, y] = [400 + 150 * Math.cos(turn), 300 + 150 * Math.sin(turn)];
        for (const enemy of enemies) physics.moveTo(enemy, x, y, 70);
      });
      const play = (count) => times(count, () => step());
      play(300);
      return {
        run: () => play(frames),
        result: () => enemies.filter(({ body }) => !body.touching.none || body.overlapR > 0).length / size,
      };
    };
  return {
    name: `crowd/${name}`,
    title,
    note: 'Each is steered at 70 px/s toward a point that goes round, and they have had 5 s to gather.',
    size: 600,
    per: [frames, 'frame'],
    entrants: { tickloom: entrant(true), [STOCK]: entrant(false) },
    check(touchingShare, { entrant }) {
      if (!(touchingShare > 0.3))
        throw new Error(`on ${entrant}, only ${touchingShare} of them touch another`);
    },
    targets: [{ against: STOCK, faster }],
  };
}

const HEAP_STEPS = 20_000;

const heapOf =
  (shapeOf) =>
  ({ size }) => {
    const random = seededRandom(1);
    const columns = Math.ceil(Math.sqrt(size));
    const world = new World({ gravity: { y: 600 }, bounds: { width: 28 * columns, height: 28 * columns } });
    const bodies = times(size, (i) =>
      world.addBody({
        x: 28 * (i % columns) + 3 * random(),
        y: 28 * Math.floor(i / columns),
        ...shapeOf(8 + 4 * random()),
      }),
    );
    const play = (steps) => {
      for (let i = 0; i < steps; i++) world.step(1 / 60);
    };
    play(1200);
    return {
      run: () => play(HEAP_STEPS),
      result: () =>
        bodies.filter(({ x, y, previousX, previousY }) => x !== previousX || y !== previousY).length,
      dispose: () => world.destroy(),
    };
  };

export default [
  crowd('circles', 'A crowd of {size} circles that collide with each other', { faster: [2, 10] }),
  crowd('soft', 'The same crowd of {size} with a softness of 0.05 s', { softness: 0.05, faster: [5, 10] }),
  {
    name: 'crowd/heap',
    // Ten times as many are not at rest after 20 s.
    scales: false,
    title: 'World.step, a settled heap of {size} circles',
    note: 'They are from 16 to 24 px across, and have had 20 s to fall and settle.',
    size: 2000,
    per: [HEAP_STEPS, 'step'],
    entrants: {
      tickloom: heapOf((radius) => ({ radius })),
      [BOXES]: heapOf((half) => ({ width: 2 * half, height: 2 * half })),
    },
    check(moving, { entrant }) {
      if (moving !== 0) throw new Error(`${entrant}: ${moving} bodies still move`);
    },
    targets: [{ against: BOXES, timeAtMost: [5, 1] }],
  },
];
