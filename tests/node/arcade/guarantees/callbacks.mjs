// Who is told about a contact, with which arguments, and what they may do about it.
import { holdsAsInPhaser } from '../support/holds.mjs';

holdsAsInPhaser(
  'a sprite comes before a tile or a member of a physics group; other lists keep their place',
  {
    want: {
      layer: 'player tile',
      group: 'player member',
      staticGroup: 'player member',
      plainGroup: 'member player',
      array: 'member player',
    },
  },
  ({ scene, physics, box, wall, tiles, run }) => {
    const player = box(4, 4, 24).setName('player');
    const member = () => box(10, 10, 24).setName('member');
    const firstArguments = {
      layer: tiles(['o']),
      group: physics.add.group([member()]),
      staticGroup: physics.add.staticGroup([wall(10, 10).setName('member')]),
      plainGroup: scene.add.group([member()]),
      array: [member()],
    };
    const order = {};
    for (const [kind, first] of Object.entries(firstArguments)) {
      physics.add.overlap(first, player, (a, b) => (order[kind] = `${a.name ?? 'tile'} ${b.name ?? 'tile'}`));
    }
    run(1);
    return order;
  },
);

holdsAsInPhaser(
  'a process callback sees the unresolved position, and the collide callback the resolved one',
  {
    want: [
      ['process', 153, 180],
      ['collide', 151, 0],
    ],
  },
  ({ physics, box, wall, run }) => {
    const player = box(100, 100).setVelocityX(180);
    const context = { calls: [] };
    const note = (name) =>
      function ({ body }) {
        this.calls.push([name, body.right, body.velocity.x]);
        return true;
      };
    physics.add.collider(player, wall(151, 50, 32, 150), note('collide'), note('process'), context);
    run(7);
    return context.calls;
  },
);

holdsAsInPhaser(
  'a process callback that returns nothing keeps a body solid but lets a tile pass',
  {
    want: {
      true: { tile: 40, body: 40 },
      false: { tile: 141, body: 141 },
      undefined: { tile: 141, body: 40 },
    },
  },
  ({ physics, box, wall, tiles, run }) => {
    const results = {};
    for (const answer of [true, false, undefined]) {
      const movers = [box(11, 4, 24), box(11, 104, 24)].map((mover) => mover.setVelocityX(130));
      physics.add.collider(movers[0], tiles(['..#']), null, () => answer);
      physics.add.collider(movers[1], wall(64, 100), null, () => answer);
      run(60);
      results[answer] = { tile: movers[0].body.x, body: movers[1].body.x };
    }
    return results;
  },
);

holdsAsInPhaser(
  'an overlap moves nothing, fires every step, and sets touching while bodies move',
  {
    want: {
      moving: { calls: 6, player: 'right', coin: 'left' },
      still: { calls: 16, embedded: true },
      x: [120, 141],
      blocked: '',
    },
  },
  ({ physics, box, sides, run }) => {
    const player = box(100, 100).setVelocityX(120);
    const coin = box(141, 100);
    let calls = 0;
    physics.add.overlap(player, coin, () => calls++);
    run(10);
    const moving = { calls, player: sides(player.body.touching), coin: sides(coin.body.touching) };
    player.setVelocityX(0);
    run(10);
    const still = { calls, embedded: player.body.embedded };
    return { moving, still, x: [player.body.x, coin.body.x], blocked: sides(player.body.blocked) };
  },
);

holdsAsInPhaser(
  'collide() and overlap() called by hand answer and resolve at once',
  {
    want: {
      log: [
        { overlapping: false, hits: [false, false], rights: [127, 127] },
        { overlapping: true, hits: [true, true], rights: [128, 128] },
      ],
      drawn: [116, 116],
    },
  },
  ({ physics, box, wall, tiles, onUpdate, run }) => {
    const movers = [box(100, 104, 24), box(100, 4, 24)].map((mover) => mover.setVelocityX(180));
    const solids = [wall(128, 100), tiles(['....#'])];
    const log = [];
    onUpdate(() => {
      const overlapping = physics.overlap(movers[0], solids[0]);
      const hits = movers.map((mover, i) => physics.collide(mover, solids[i]));
      log.push({ overlapping, hits, rights: movers.map(({ body }) => body.right) });
    });
    run(2);
    return { log, drawn: movers.map(({ x }) => x) };
  },
);

holdsAsInPhaser(
  'a body stands on a floor that is collided by hand every frame',
  {
    arcade: { gravity: { y: 600 } },
    want: { before: { standing: true, y: 184 }, yOnceNobodyCollides: 261.5 },
  },
  ({ physics, box, wall, onUpdate, run }) => {
    const player = box(100, 100);
    const floor = physics.add.staticGroup([wall(0, 200, 300, 32)]);
    let standing = false;
    onUpdate(() => {
      physics.world.collide(player, floor);
      standing = player.body.touching.down;
    });
    run(90);
    const before = { standing, y: player.y };
    onUpdate(() => {});
    run(30);
    return { before, yOnceNobodyCollides: player.y };
  },
);

holdsAsInPhaser(
  'callbacks may destroy both bodies and create new ones',
  { want: { left: [0, 1], debrisFlies: [true, true, true], bodies: 4 } },
  ({ physics, box, run }) => {
    const rows = [0, 50, 100, 150];
    const enemies = physics.add.group(rows.map((y) => box(200, y)));
    const bullets = physics.add.group(rows.slice(1).map((y) => box(101, y + 12, 8)));
    bullets.setVelocityX(240);
    const debris = [];
    physics.add.collider(bullets, enemies, (bullet, enemy) => {
      debris.push(box(400, enemy.y, 8).setVelocityX(60));
      bullet.destroy();
      enemy.destroy();
    });
    run(60);
    return {
      left: [bullets.getLength(), enemies.getLength()],
      debrisFlies: debris.map(({ body }) => body.x > 430),
      bodies: physics.world.bodies.size,
    };
  },
);

holdsAsInPhaser(
  'a collider can be switched off, removed, or destroyed by its own callback',
  { want: { x: [128, 230, 230, 230], calls: 1 } },
  ({ physics, box, wall, run }) => {
    const pane = wall(160, -50, 16, 500);
    const movers = [0, 100, 200, 300].map((y) => box(100, y).setVelocityX(130));
    const colliders = movers.map((mover) => physics.add.collider(mover, pane));
    let calls = 0;
    const once = physics.add.overlap(movers[1], pane, () => {
      calls++;
      once.destroy();
    });
    run(2);
    colliders[1].active = false;
    colliders[2].destroy();
    physics.world.removeCollider(colliders[3]);
    run(58);
    return { x: movers.map(({ body }) => body.x), calls };
  },
);

holdsAsInPhaser(
  'the world emits events for the bodies that ask for them',
  {
    want: {
      tileoverlap: ['d', 2, true],
      worldstep: [30, 0.01666667],
      worldbounds: ['e', false, false, false, true],
      collide: ['a', 'wall', true],
      overlap: ['b', 'coin', true],
      tilecollide: ['c', 2, true],
      quiet: 800,
    },
  },
  ({ physics, box, wall, tiles, run }) => {
    const mover = (name, x, y) => box(x, y, 24).setName(name).setVelocityX(130);
    const [a, b, c, d] = [mover('a', 11, 104), mover('b', 11, 204), mover('c', 11, 4), mover('d', 11, 4)];
    const [e, quiet] = [mover('e', 750, 300), mover('quiet', 750, 400).setCollideWorldBounds(true)];
    a.body.onCollide = b.body.onOverlap = c.body.onCollide = d.body.onOverlap = true;
    e.body.setCollideWorldBounds(true, 0, 0, true);
    const layer = tiles(['..#']);
    physics.add.collider(a, wall(64, 100).setName('wall'));
    physics.add.overlap(b, wall(64, 200).setName('coin'));
    physics.add.collider(c, layer);
    physics.add.overlap(d, layer);

    const heard = {};
    const listen = (event, describe) =>
      physics.world.on(event, (...args) => (heard[event] = describe(...args)));
    const pair = (one, two, body1, body2) => [one.name, two.name, body1 === one.body && body2 === two.body];
    listen('collide', pair);
    listen('overlap', pair);
    listen('tilecollide', (sprite, tile, body) => [sprite.name, tile.x, body === sprite.body]);
    listen('tileoverlap', (sprite, tile, body) => [sprite.name, tile.x, body === sprite.body]);
    listen('worldbounds', (body, ...flags) => [body.gameObject.name, ...flags]);
    let steps = 0;
    listen('worldstep', (delta) => [++steps, delta]);
    run(30);
    return { ...heard, quiet: quiet.body.right };
  },
);
