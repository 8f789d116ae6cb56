// Seeded levels. Each gives what to collide with, and places where a body is free to start.
import { readFileSync } from 'node:fs';

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const ONLY_FROM_ABOVE = { left: false, right: false, down: false };

function scatteredTiles(stage, random, size, choices) {
  const [columns, rows] = [Math.floor(800 / size), Math.floor(590 / size)];
  const cell = (row) =>
    row === rows - 1 ? '#' : random.chance(size / 220) ? random.pick([...choices]) : '.';
  return stage.tiles(
    times(rows, (row) => times(columns, () => cell(row)).join('')),
    { width: size },
  );
}

/** Ground that rises and falls, with pits, shelves and shafts, as a designer would draw it. */
function terrainRows(random, columns, rows) {
  const grid = times(rows, () => Array(columns).fill('.'));
  const fill = (x, y, width, height, cell) =>
    grid.slice(y, y + height).forEach((row) => row.fill(cell, x, x + width));
  for (let x = 0, ground = rows - 4; x < columns;) {
    const width = random.integer(1, 6);
    fill(x, random.chance(0.15) ? rows - 1 : ground, width, rows, '#');
    ground = Math.max(rows - 9, Math.min(rows - 2, ground + random.integer(-2, 2)));
    x += width;
  }
  for (let i = 0; i < columns / 3; i++) {
    const [width, height] = random.chance(0.8)
      ? [random.integer(2, 6), 1]
      : [random.integer(1, 2), random.integer(2, 5)];
    fill(random.integer(0, columns - 2), random.integer(2, rows - 6), width, height, '#');
  }
  return grid.map((row) => row.join(''));
}

function slabs(make, random) {
  return times(20, (i) =>
    make(
      (i % 5) * 160 + random.integer(0, 30),
      110 + Math.floor(i / 5) * 120 + random.integer(0, 20),
      random.integer(50, 120),
      random.integer(12, 50),
    ),
  );
}

export const LEVELS = {
  tiles: (stage, random) => [scatteredTiles(stage, random, 32, '#')],
  '16 px tiles': (stage, random) => [scatteredTiles(stage, random, 16, '#')],
  terrain: ({ tiles }, random) => [tiles(terrainRows(random, 25, 18))],
  'terrain of 16 px tiles, scaled and moved': ({ tiles }, random) => [
    tiles(terrainRows(random, 32, 24), { width: 16, x: 7, y: 11 }).setScale(1.5),
  ],
  'one-way tiles'(stage, random) {
    const layer = scatteredTiles(stage, random, 32, '#xx');
    layer.forEachTile((tile) => tile.index === stage.TILE.x && tile.setCollision(false, false, true, false));
    return [layer];
  },
  'static slabs': ({ physics, wall }, random) => [physics.add.staticGroup(slabs(wall, random))],
  'static blocks laid edge to edge'({ physics, wall }, random) {
    const rows = terrainRows(random, 25, 18);
    const blocks = rows.flatMap((row, y) =>
      [...row].flatMap((cell, x) => (cell === '#' ? wall(32 * x, 32 * y) : [])),
    );
    return [physics.add.staticGroup(random.shuffled(blocks))];
  },
  'one-way bodies'({ wall }, random) {
    const shelves = slabs(wall, random);
    for (const { body } of shelves)
      if (random.chance(0.7)) Object.assign(body.checkCollision, ONLY_FROM_ABOVE);
    return [shelves];
  },
  'moving platforms'({ scene, platform }, random) {
    const platforms = slabs(platform, random).filter((_, i) => i % 2 === 0);
    for (const one of platforms)
      one.setVelocity(random.pick([0, 41.3, -63.1]), random.pick([0, 0, 37.7, -29.3]));
    let frame = 0;
    scene.events.on('postupdate', () => {
      if (++frame % 50 === 0) for (const { body } of platforms) body.velocity.negate();
    });
    return [platforms];
  },
  'tiles and slabs': (stage, random) => [
    stage.tiles(terrainRows(random, 25, 18)),
    stage.physics.add.staticGroup(slabs(stage.wall, random).slice(0, 10)),
  ],
};

/** A level from a map that Tiled saved, whose fullest layer short of a background is solid. */
export const tiledLevel = (file) => (stage) => {
  const { layers, width } = JSON.parse(readFileSync(file, 'utf8'));
  const filled = ({ data = [] }) => data.filter(Boolean).length;
  const [{ data }] = layers
    .filter((layer) => filled(layer) < 0.5 * layer.data?.length)
    .sort((a, b) => filled(b) - filled(a));
  const rows = times(data.length / width, (row) =>
    data
      .slice(row * width, (row + 1) * width)
      .map((id) => (id ? '#' : '.'))
      .join(''),
  );
  stage.world.setBounds(0, 0, 24 * width, 24 * rows.length);
  return [stage.tiles(rows, { width: 24 })];
};
