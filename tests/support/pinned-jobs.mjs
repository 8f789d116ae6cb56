// A seeded cave, and searches of it, which must be the same everywhere.
import { distanceMap, findPath, generateCaves } from 'tickloom';

export const expected = { cave: 2070093448, costs: [190, 159.53910524340097], distances: 1804579398 };

const WIDTH = 96;

const hashOf = (numbers) => numbers.reduce((hash, number) => (Math.imul(hash, 31) + number) >>> 0, 0);

export function run() {
  const cave = generateCaves(WIDTH, 64, { seed: 2024 }).run();
  const ends = [cave.costs.indexOf(1), cave.costs.lastIndexOf(1)];
  const [from, to] = ends.map((index) => ({ x: index % WIDTH, y: Math.floor(index / WIDTH) }));
  const paths = [4, 8].map((topology) => findPath(cave, from, to, { topology }).run());
  const { distances } = distanceMap(cave, [from], { topology: 8 }).run();
  return {
    cave: hashOf(cave.costs),
    costs: paths.map(({ cost }) => cost),
    distances: hashOf(new Uint8Array(distances.buffer)),
  };
}
