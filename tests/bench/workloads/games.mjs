// Whole headless frames of ordinary Phaser games, with and without install().
import { install } from 'tickloom/phaser';
import { seededRandom } from '../../support/random.mjs';
import { bootGame, loadPhaser } from '../support/phaser.mjs';

const STOCK = 'stock Phaser 4';
const GRAVITY = { gravity: { x: 0, y: 600 } };
const times = (count, make) => Array.from({ length: Math.ceil(count) }, (_, i) => make(i));

/** What a game is built with. Boxes are placed by their top left corner. */
function stageFor(scene) {
  function texture(width, height = width) {
    const key = `${width}x${height}`;
    if (!scene.textures.exists(key)) scene.textures.createCanvas(key, width, height);
    return key;
  }
  return {
    scene,
    physics: scene.physics,
    texture,
    random: seededRandom(1),
    box: (x, y, side) => scene.physics.add.sprite(x + side / 2, y + side / 2, texture(side)),
    onUpdate: (update) => scene.events.on('update', update),
  };
}

/** Ten corridors of 60 tiles, with walkers that turn at the walls. */
function corridors({ scene, texture, box, random, onUpdate }, count, collide = () => {}) {
  const data = times(30, (row) => times(60, (column) => (row % 3 === 2 || column % 59 === 0 ? 1 : -1)));
  const map = scene.make.tilemap({ data, tileWidth: 32, tileHeight: 32 });
  const layer = map.createLayer(0, map.addTilesetImage(texture(64, 32))).setCollision(1);
  const walkers = times(count, (i) => box(40 + random() * 1800, (i % 10) * 96 + 30, 20));
  onUpdate(() => {
    for (const walker of walkers) {
      const { body } = walker;
      collide(walker, layer);
      if (body.velocity.x === 0) body.setVelocityX(body.blocked.right ? -80 : 80);
    }
  });
  return { layer, walkers, isPlayed: () => walkers.every(({ body }) => body.blocked.down) };
}

/** Eight floors of static blocks, with runners that turn at the bounds. */
function floors({ physics, texture, box, random }, count) {
  const blocks = physics.add.staticGroup();
  times(200, (i) => blocks.create((i % 25) * 32 + 16, 60 + 70 * Math.floor(i / 25), texture(32, 16)));
  const runners = times(count, (i) =>
    box(random() * 760, 20 + 70 * (i % 8), 16)
      .setCollideWorldBounds(true)
      .setBounceX(1)
      .setVelocityX(60),
  );
  return { blocks, runners, isPlayed: () => runners.every(({ body }) => body.touching.down) };
}

function platformer(stage, size) {
  const { physics, texture, random } = stage;
  const { layer, walkers, isPlayed } = corridors(stage, size);
  const [player, ...others] = walkers;
  const [enemies, coins] = [physics.add.group(others), physics.add.staticGroup()];
  times((size * 10) / 3, (i) => coins.create(40 + random() * 1800, (i % 10) * 96 + 10, texture(8)));
  physics.add.collider(player, layer);
  physics.add.collider(enemies, layer, () => {});
  physics.add.overlap(player, coins, () => {});
  physics.add.overlap(player, enemies, () => {});
  return isPlayed;
}

function tileProcess(stage, size) {
  const { layer, walkers, isPlayed } = corridors(stage, size);
  stage.physics.add.collider(walkers, layer, null, (_, tile) => tile.index > 0);
  return isPlayed;
}

function callbacks(stage, size) {
  const { blocks, runners, isPlayed } = floors(stage, size);
  stage.physics.add.collider(runners, blocks, () => {});
  return isPlayed;
}

const tilesByHand = (stage, size) =>
  corridors(stage, size, (walker, layer) => stage.physics.collide(walker, layer)).isPlayed;

function staticsByHand(stage, size) {
  const { blocks, runners, isPlayed } = floors(stage, size);
  stage.onUpdate(() => runners.forEach((runner) => stage.physics.collide(runner, blocks)));
  return isPlayed;
}

function shooter({ physics, box, random, onUpdate }, size) {
  const bullets = times(size, () => box(0, 0, 4));
  const enemies = physics.add.group(times(size / 4, () => box(random() * 780, random() * 200, 20)));
  let [fired, hits] = [0, 0];
  physics.add.overlap(physics.add.group(bullets), enemies, (bullet) => {
    hits++;
    bullet.disableBody(true, true);
  });
  const fire = () =>
    bullets[fired++ % size].enableBody(true, random() * 800, 600, true, true).setVelocityY(-400);
  let frame = 0;
  onUpdate(() => times((++frame * size) / 80 - fired, fire));
  return () => hits > 0;
}

function digging({ physics, texture, box, random, onUpdate }, size) {
  const rock = physics.add.staticGroup();
  const block = (i) => rock.create((i % 100) * 8 + 4, 584 + 8 * Math.floor(i / 100), texture(8));
  const blocks = times(size, block);
  const miners = times(5, () =>
    box(random() * 760, 560, 16)
      .setCollideWorldBounds(true)
      .setBounceX(1)
      .setVelocityX(60),
  );
  physics.add.collider(miners, rock);
  onUpdate(() => {
    const i = 100 + Math.floor(random() * (size - 100));
    blocks[i].destroy();
    blocks[i] = block(i);
  });
  return () => miners.every(({ body }) => body.touching.down);
}

function spawning({ physics, texture, onUpdate }, size) {
  const group = physics.add.group({ velocityX: 200 });
  physics.add.overlap(group, physics.add.staticImage(0, -100, texture(32)));
  const shots = [];
  onUpdate(() => {
    times(size / 60, (i) => shots.push(group.create(0, 40 * i, texture(8))));
    while (shots.length > size) shots.shift().destroy();
  });
  return () => shots[0].x > 0;
}

function horde({ physics, box, random, onUpdate }, size) {
  const enemies = times(size, () => box(random() * 780, random() * 200, 24));
  const player = box(400, 400, 32).setImmovable(true);
  let hits = 0;
  physics.add.collider(player, physics.add.group(enemies), () => hits++);
  onUpdate(() => {
    for (const enemy of enemies) physics.moveToObject(enemy, player, 120);
    times(3, () => physics.closest(player, enemies));
  });
  return () => hits > 0;
}

function crowdOfBoxes({ physics, box, onUpdate }, size) {
  const enemies = times(size, (i) => box((i % 30) * 26, Math.floor(i / 30) * 26, 16));
  const group = physics.add.group(enemies);
  physics.add.collider(group, group);
  let frame = 0;
  onUpdate(() => {
    const turn = frame++ / 120;
    for (const enemy of enemies)
      physics.moveTo(enemy, 400 + 150 * Math.cos(turn), 300 + 150 * Math.sin(turn), 70);
  });
  return () => enemies.some(({ body }) => !body.touching.none);
}

/** `build(stage, size)` returns a test of whether the game is really being played. */
function game(name, title, build, { size, frames, faster, arcade = {} }) {
  const entrant = (installs) => async (options) => {
    const Phaser = await loadPhaser();
    if (installs) install(Phaser);
    const booted = await bootGame(Phaser, { physics: { default: 'arcade', arcade } });
    const isPlayed = build(stageFor(booted.game.scene.add('game', {}, true)), options.size);
    const play = (count) => {
      for (let frame = 0; frame < count; frame++) booted.step();
    };
    play(180);
    return { run: () => play(frames), result: isPlayed };
  };
  return {
    name: `game/${name}`,
    title,
    size,
    per: [frames, 'frame'],
    entrants: { tickloom: entrant(true), [STOCK]: entrant(false) },
    check(isPlayed, { entrant }) {
      if (!isPlayed) throw new Error(`${entrant} is not playing the game`);
    },
    targets: [{ against: STOCK, faster }],
  };
}

const level = { size: 100, frames: 100, arcade: GRAVITY };

export default [
  game('platformer', 'A platformer: {size} walkers on tiles, with coins', platformer, {
    ...level,
    size: 30,
    frames: 300,
    faster: [1.2, 3],
  }),
  game('tile-process', '{size} walkers on tiles, with a process callback', tileProcess, {
    ...level,
    faster: [1.2, 3],
  }),
  game('callbacks', '{size} runners on static blocks, with a collide callback', callbacks, {
    ...level,
    faster: [1.2, 3],
  }),
  game('tiles-by-hand', '{size} calls of collide() with a tile layer', tilesByHand, {
    ...level,
    faster: [1, 2],
  }),
  game('statics-by-hand', '{size} calls of collide() with a static group', staticsByHand, {
    ...level,
    faster: [1, 2],
  }),
  game('shooter', 'A shooter with a pool of {size} bullets', shooter, {
    size: 400,
    frames: 60,
    faster: [2, 5],
  }),
  game('digging', 'Digging among {size} static blocks', digging, { ...level, size: 3000, faster: [1, 3] }),
  game('spawning', '{size} shots that are made and destroyed, with no pool', spawning, {
    size: 300,
    frames: 60,
    faster: [1, 1.3],
  }),
  game('horde', 'A horde of {size} that chases the player, with closest()', horde, {
    size: 500,
    frames: 60,
    faster: [1, 3],
  }),
  game('crowd', 'A crowd of {size} boxes that collide with each other', crowdOfBoxes, {
    size: 600,
    frames: 10,
    faster: [4, 10],
  }),
];
