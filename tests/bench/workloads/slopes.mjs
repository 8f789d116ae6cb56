// Slopes and queries, in headless Phaser games.
import { install } from 'tickloom/phaser';
import { seededRandom } from '../../support/random.mjs';
import { bootGame, loadPhaser } from '../support/phaser.mjs';

const STOCK = 'stock Phaser 4';
const RAYCASTER = 'phaser-raycaster';
const [WALL, RISE, FALL] = [1, 2, 3];
const points = (...pairs) => pairs.map(([x, y]) => ({ x, y }));
const SHAPES = { [RISE]: points([0, 32], [32, 0], [32, 32]), [FALL]: points([0, 0], [32, 32], [0, 32]) };
const times = (count, make) => Array.from({ length: Math.ceil(count) }, (_, i) => make(i));

async function open(installs, arcade = {}) {
  const Phaser = await loadPhaser();
  if (installs) install(Phaser);
  const { game, step } = await bootGame(Phaser, { physics: { default: 'arcade', arcade } });
  const scene = game.scene.add('game', {}, true);
  scene.textures.createCanvas('box', 16, 16);
  scene.textures.createCanvas('tiles', 128, 32);
  function addLayer(data) {
    const map = scene.make.tilemap({ data, tileWidth: 32, tileHeight: 32 });
    return map.createLayer(0, map.addTilesetImage('tiles')).setCollision([WALL, RISE, FALL]);
  }
  return { scene, physics: scene.physics, addLayer, play: (frames) => times(frames, () => step()) };
}

/** Ten corridors, whose floors are level or are nothing but peaks and valleys. */
const walkers =
  (hasSlopes) =>
  async ({ size }) => {
    const { scene, physics, addLayer, play } = await open(true, { gravity: { x: 0, y: 600 } });
    const tileAt = (column, row) =>
      row % 4 === 3 || column % 59 === 0 ? WALL : hasSlopes && row % 4 === 2 ? RISE + (column % 2) : -1;
    const layer = addLayer(times(40, (row) => times(60, (column) => tileAt(column, row))));
    if (hasSlopes) physics.setTileShapes(layer, SHAPES);
    const random = seededRandom(1);
    const sprites = times(size, (i) => physics.add.sprite(50 + random() * 1800, (i % 10) * 128 + 40, 'box'));
    physics.add.collider(sprites, layer);
    scene.events.on('update', () => {
      for (const { body } of sprites)
        if (body.velocity.x === 0) body.setVelocityX(body.blocked.right ? -80 : 80);
    });
    play(180);
    return { run: () => play(100), result: () => sprites.every(({ body }) => body.blocked.down) };
  };

const blasts =
  (installs) =>
  async ({ size }) => {
    const { scene, physics, play } = await open(installs);
    const random = seededRandom(1);
    const side = 800 * Math.sqrt(size / 1000);
    physics.world.setBounds(0, 0, side, side);
    times(size, () =>
      physics.add
        .sprite(random() * side, random() * side, 'box')
        .setVelocity(200 * random() - 100, 200 * random() - 100)
        .setCollideWorldBounds(true, 1, 1),
    );
    let found = 0;
    scene.events.on('update', () => {
      for (let i = 0; i < size / 10; i++)
        found += physics.overlapCirc(random() * side, random() * side, 40).length;
    });
    play(60);
    // The entrants warm up for different times, so their counts are compared as of now.
    const foundEarly = found;
    return { run: () => play(20), result: () => foundEarly };
  };

const RAY_LENGTH = 400;
const SIGHT = 250;

const CASTERS = {
  tickloom({ physics }, layer) {
    const [hit, corners] = [{}, []];
    return {
      ray: ({ x, y, angle }) =>
        physics.castRay(x, y, x + RAY_LENGTH * Math.cos(angle), y + RAY_LENGTH * Math.sin(angle), layer, hit),
      sight: ({ x, y }) => physics.visibleArea(x, y, SIGHT, layer, corners),
    };
  },
  async [RAYCASTER]({ scene }, layer) {
    // Its package names an entry that Node refuses.
    const { Raycaster } = await import('../node_modules/phaser-raycaster/src/raycaster-core.js');
    const raycaster = new Raycaster({ scene, autoUpdate: false });
    raycaster.setBoundingBox(0, 0, 1920, 1280);
    raycaster.mapGameObjects(layer, false, { collisionTiles: [WALL] });
    // With a `rayRange` that ends inside the layer, it misses the layer altogether.
    const [ray, eye] = [RAY_LENGTH, SIGHT].map((range) => raycaster.createRay({ detectionRange: range }));
    return {
      ray({ x, y, angle }) {
        const hit = ray.setOrigin(x, y).setAngle(angle).cast();
        return hit.object && Math.hypot(hit.x - x, hit.y - y) <= RAY_LENGTH ? hit : null;
      },
      sight: ({ x, y }) => eye.setOrigin(x, y).castCircle(),
    };
  },
};

/** A level of 60 by 40 tiles with a wall round it, and one tile in eight a pillar. */
const looking =
  (name, query) =>
  async ({ size }) => {
    const stage = await open(name === 'tickloom');
    const random = seededRandom(1);
    const data = times(40, (row) =>
      times(60, (column) => (row % 39 === 0 || column % 59 === 0 || random() < 1 / 8 ? WALL : -1)),
    );
    const ask = (await CASTERS[name](stage, stage.addLayer(data)))[query];
    const eyes = [];
    while (eyes.length < size) {
      const eye = { x: 1920 * random(), y: 1280 * random(), angle: 2 * Math.PI * random() };
      if (data[Math.floor(eye.y / 32)][Math.floor(eye.x / 32)] !== WALL) eyes.push(eye);
    }
    let total = 0;
    const measure =
      query === 'ray'
        ? (hit) => (hit ? Math.round(hit.x + hit.y) : 0)
        : (corners) => Number(corners.length > 3);
    return {
      run() {
        total = 0;
        for (const eye of eyes) total += measure(ask(eye));
      },
      result: () => total,
    };
  };

const againstRaycaster = (name, title, query, size) => ({
  name: `game/${name}`,
  title,
  note: 'The level has 60 by 40 tiles, and one in eight is a pillar.',
  size,
  per: [(count) => count, 'call'],
  entrants: { tickloom: looking('tickloom', query), [RAYCASTER]: looking(RAYCASTER, query) },
  targets: [{ against: RAYCASTER, faster: [10, 50] }],
});

export default [
  {
    name: 'game/slopes',
    title: '{size} walkers on slopes',
    note: 'Every walker is on a slope in every step.',
    size: 100,
    per: [100, 'frame'],
    entrants: { tickloom: walkers(true), 'flat tiles': walkers(false) },
    check(areOnGround, { entrant }) {
      if (!areOnGround) throw new Error(`${entrant} has a walker in the air`);
    },
    targets: [{ against: 'flat tiles', timeAtMost: [2, 1.2] }],
  },
  {
    name: 'game/overlap-circ',
    title: 'overlapCirc among {size} moving bodies, once a frame for every ten',
    size: 1000,
    per: [20, 'frame'],
    entrants: { tickloom: blasts(true), [STOCK]: blasts(false) },
    targets: [{ against: STOCK, faster: [2, 10] }],
  },
  againstRaycaster('rays', 'A ray of 400 px on a tile level', 'ray', 1000),
  againstRaycaster('visible-area', 'visibleArea of 250 px on a tile level', 'sight', 20),
];
