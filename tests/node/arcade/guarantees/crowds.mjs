import assert from 'node:assert/strict';
import { seededRandom } from '../../../support/random.mjs';
import { holds, holdsAsInPhaser } from '../support/holds.mjs';

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const FALLING = { gravity: { y: 600 } };

/** Sends a crowd at a wall with a door of one tile, and gives the share that has got through. */
function rushDoor({ physics, tiles, run, onUpdate }, make, config) {
  const random = seededRandom(1);
  const crowd = times(80, (i) =>
    make(200 + (i % 10) * 26 + 4 * random(), 190 + Math.floor(i / 10) * 26 + 4 * random()),
  );
  const group = physics.add.group(config).addMultiple(crowd);
  physics.add.collider(group, group);
  physics.add.collider(group, tiles(times(19, (row) => '.'.repeat(15) + (row === 9 ? '.' : '#'))));
  onUpdate(() =>
    crowd.forEach((each) => (each.x < 520 ? physics.moveTo(each, 530, 304, 100) : each.setVelocity(100, 0))),
  );
  run(600);
  return crowd.filter(({ x }) => x > 520).length / crowd.length;
}

holdsAsInPhaser(
  'circles flow through a door that is under two of them wide',
  { want: { atLeast: 0.4 } },
  (stage) => rushDoor(stage, (x, y) => stage.ball(x, y, 10), {}),
);

holds('soft boxes flow through it too', { want: { atLeast: 0.5 } }, (stage) =>
  rushDoor(stage, (x, y) => stage.box(x, y, 20), { softness: 0.05 }),
);

holdsAsInPhaser(
  'a surrounded player shoulders out',
  { want: { atLeast: 100 } },
  ({ physics, ball, run, onUpdate }) => {
    const player = ball(400, 300, 10);
    const crowd = times(12, (i) =>
      ball(
        400 + 15 * Math.sqrt(i + 3) * Math.cos(2.4 * i),
        300 + 15 * Math.sqrt(i + 3) * Math.sin(2.4 * i),
        10,
      ),
    );
    physics.add.collider(crowd, crowd);
    physics.add.collider(player, crowd);
    let speed = 0;
    onUpdate(() => {
      player.setVelocity(speed, 0);
      for (const enemy of crowd) physics.moveToObject(enemy, player, 60);
    });
    run(60);
    speed = 200;
    run(180);
    return player.x - Math.max(...crowd.map(({ x }) => x));
  },
);

holds(
  'with a softness of 0, circles in a crowd are hard',
  { want: { atLeast: 20 } },
  ({ physics, ball, run, onUpdate }) => {
    const crowd = times(30, (i) => ball(300 + (i % 6) * 25 + i / 10, 200 + Math.floor(i / 6) * 25, 10));
    physics.add.collider(physics.add.group({ softness: 0 }).addMultiple(crowd), crowd);
    onUpdate(() => crowd.forEach((enemy) => physics.moveTo(enemy, 400, 300, 100)));
    const nearest = () =>
      Math.min(...crowd.flatMap((a, i) => crowd.slice(0, i).map((b) => Math.hypot(a.x - b.x, a.y - b.y))));
    return Math.min(...run(90, nearest));
  },
);

for (const isByHand of [false, true]) {
  holds(
    `soft boxes part at their rate, and touch without being blocked${isByHand ? ', when collided by hand' : ''}`,
    { want: { overlap: 8 * Math.exp(-1), calls: 6, touching: true, blocked: false } },
    ({ physics, box, run, onUpdate }) => {
      const [left, right] = [box(100, 100, 20), box(112, 100, 20)];
      left.body.softness = 0.1;
      let calls = 0;
      if (isByHand) onUpdate(() => physics.collide(left, right, () => calls++));
      else physics.add.collider(left, right, () => calls++);
      run(6);
      const { body } = left;
      return {
        overlap: body.right - right.body.x,
        calls,
        touching: body.touching.right,
        blocked: !body.blocked.none,
      };
    },
  );
}

holds(
  'softness has its defaults, comes from a group, and refuses what is no time',
  ({ physics, box, ball }) => {
    assert.deepEqual(
      [box(0, 0), ball(0, 0, 5)].map(({ body }) => body.softness),
      [0, 0.005],
    );
    const group = physics.add.group({ softness: 0.2, key: '__DEFAULT' });
    group.create(0, 0, '__DEFAULT');
    assert.deepEqual(
      group.getChildren().map(({ body }) => body.softness),
      [0.2, 0.2],
    );
    assert.throws(() => (box(0, 0).body.softness = -1), { name: 'RangeError', message: /softness.*-1/ });
    assert.throws(() => physics.add.group({ softness: '1' }), { name: 'TypeError', message: /softness/ });
  },
);

holds(
  'a queue of circles on a belt is exact',
  { want: [310, 290, 270, 250, 230, 210] },
  ({ physics, ball, tiles, wall, run }) => {
    const queue = times(6, (i) => ball(250 - 40 * i, 16, 10));
    physics.add.belts(queue, tiles(['>'.repeat(10)]), { 2: { x: 120 } });
    physics.add.collider(queue, queue);
    physics.add.collider(queue, wall(320, 0, 32));
    run(200);
    return queue.map(({ x }) => x);
  },
);

holds(
  'a heap of circles comes to rest',
  { arcade: { ...FALLING, width: 150 }, want: 0, tolerance: 1e-9 },
  ({ physics, ball, run }) => {
    const heap = times(40, (i) =>
      ball(15 + (i % 5) * 28 + (i % 3), 580 - Math.floor(i / 5) * 30, 8 + (i % 4)).setCollideWorldBounds(
        true,
      ),
    );
    physics.add.collider(heap, heap);
    run(600);
    const places = heap.map(({ x, y }) => ({ x, y }));
    run(30);
    return Math.max(...heap.map(({ x, y }, i) => Math.hypot(x - places[i].x, y - places[i].y)));
  },
);

for (const solids of ['tiles', 'walls']) {
  holds(
    `a body that outgrows a corridor of ${solids} stays in it, and gets crush`,
    { arcade: FALLING, want: { strayed: { atMost: 2 }, crushed: true, bottom: 128 } },
    ({ physics, world, tiles, wall, box, run }) => {
      const hero = box(300, 98, 30);
      physics.add.collider(
        hero,
        solids === 'tiles'
          ? tiles([...'..#.#'].map((c) => c.repeat(20)))
          : [wall(0, 92, 640, 4), wall(0, 128, 640, 4)],
      );
      let crushed = false;
      world.on('crush', () => (crushed = true));
      run(10);
      const strays = run(80, (frame) => Math.abs(hero.setScale(3 - Math.abs(frame - 39) / 20).y - 112));
      hero.setScale(1);
      run(20);
      return { strayed: Math.max(...strays), crushed, bottom: hero.body.bottom };
    },
  );
}

for (const isImmovable of [false, true]) {
  holds(
    `${isImmovable ? 'an immovable' : 'a movable'} body that grows pushes its neighbours away`,
    { want: [70, 150] },
    ({ physics, box, run }) => {
      const giant = box(100, 100, 20).setImmovable(isImmovable);
      const crates = [box(88, 105, 10), box(122, 105, 10)];
      physics.add.collider(giant, crates);
      run(2);
      giant.setScale(4);
      run(3);
      return [crates[0].body.right, crates[1].body.x];
    },
  );
}

for (const kind of ['collider', 'overlap']) {
  for (const isFirst of [true, false]) {
    holds(
      `a fast shot that is ${isFirst ? 'first' : 'second'} in its ${kind} hits the nearer enemy first`,
      { want: 50 },
      ({ physics, ball, run }) => {
        const [shots, enemies] = [physics.add.group(), physics.add.group()];
        physics.add[kind](...(isFirst ? [shots, enemies] : [enemies, shots]), (...pair) => {
          const [shot, enemy] = isFirst ? pair : pair.reverse();
          shot.setData('hit', enemy).disableBody();
        });
        const rows = times(50, (i) => {
          const [far, near, shot] = [
            ball(321 + i, 50 * i, 10),
            ball(300 + i, 50 * i, 10),
            ball(0, 50 * i, 3),
          ];
          enemies.addMultiple([far, near]);
          shots.add(shot);
          shot.setVelocityX(3000).body.isBullet = kind === 'overlap';
          return { near, shot };
        });
        run(10);
        return rows.filter(({ near, shot }) => shot.getData('hit') === near).length;
      },
    );
  }
}

holds(
  'a bullet overlaps each tile and body on its path once, in order, and none behind a wall',
  { want: { columns: [9, 7, 4], foes: [250, 200] } },
  ({ physics, box, tiles, wall, run }) => {
    const shot = box(400, 10, 4).setVelocityX(-30_000);
    shot.body.isBullet = true;
    const seen = { columns: [], foes: [] };
    physics.add.overlap(
      shot,
      [200, 50, 250].map((x) => box(x, 0, 20)),
      (_, foe) => seen.foes.push(foe.body.x),
    );
    physics.add.overlap(
      shot,
      tiles(['.#..#..#.#']),
      (_, tile) => tile.index >= 0 && seen.columns.push(tile.x),
    );
    physics.add.collider(shot, wall(100, 0, 4, 32));
    run(3);
    return seen;
  },
);

for (const hertz of [20, 60, 144]) {
  holds(
    `an overlap by hand of a bullet and one sprite is found along its path, at ${hertz} Hz`,
    { want: [1, 1] },
    ({ physics, box, onUpdate, run }) => {
      const [shot, foe] = [box(0, 10, 4).setVelocityX(12_000), box(300, 0, 8, 32)];
      shot.body.isBullet = true;
      const hits = [0, 0];
      onUpdate(() => {
        hits[0] += physics.overlap(shot, foe);
        hits[1] += physics.overlap(foe, shot);
      });
      run(10, undefined, hertz);
      return hits;
    },
  );
}

holds('the debug view shows which bodies are soft', { want: [[20], [20, 10]] }, ({ scene, box }) =>
  [0, 0.1].map((softness) => {
    const widths = [];
    const graphic = scene.add.graphics();
    graphic.strokeRect = (_x, _y, width) => widths.push(width);
    graphic.lineBetween = (fromX, fromY, toX) => fromY === 0 && fromX === 0 && toX > 0 && widths.push(toX);
    const { body } = box(0, 0, 20);
    Object.assign(body.setSoftness(softness), { debugShowBody: true, debugShowVelocity: false }).drawDebug(
      graphic,
    );
    return widths;
  }),
);
