import * as ROT from 'rot-js';
import type { Room } from 'rot-js/lib/map/features.js';

export const WIDTH = 40;
export const HEIGHT = 22;
const SIGHT = 16;

export const KINDS = {
  hero: { glyph: '@', color: '#5eead4', speed: 10, hp: 20, damage: 2 },
  bat: { glyph: 'b', color: '#818cf8', speed: 20, hp: 2, damage: 1 },
  goblin: { glyph: 'g', color: '#a3e635', speed: 10, hp: 5, damage: 2 },
  ogre: { glyph: 'O', color: '#f472b6', speed: 5, hp: 12, damage: 5 },
  barrel: { glyph: '0', color: '#fbbf24', speed: 0, hp: 1, damage: 0 },
};

/** Plain data, so that JSON can save it. A cell is `y * WIDTH + x`. */
export interface Thing {
  id: number;
  kind: keyof typeof KINDS;
  cell: number;
  hp: number;
}

export const xy = (cell: number) =>
  [cell % WIDTH, Math.floor(cell / WIDTH)] as const;
export const cellAt = (x: number, y: number) => y * WIDTH + x;

export function distance(from: number, to: number): number {
  const [[x0, y0], [x1, y1]] = [xy(from), xy(to)];
  return Math.abs(x1 - x0) + Math.abs(y1 - y0);
}

/** The map and what stands on it. The hero is the first thing. */
export class Dungeon {
  readonly floor = new Uint8Array(WIDTH * HEIGHT);
  things: Thing[] = [];
  seen = new Set<number>();
  visible = new Set<number>();

  constructor(readonly seed: number) {
    ROT.RNG.setSeed(seed);
    const digger = new ROT.Map.Digger(WIDTH, HEIGHT, {
      roomWidth: [9, 16],
      roomHeight: [5, 7],
      dugPercentage: 0.45,
    });
    digger.create((x, y, wall) => (this.floor[cellAt(x, y)] = 1 - wall));

    const widthOf = (room: Room) => room.getRight() - room.getLeft();
    for (const room of digger.getRooms().sort((a, b) => widthOf(b) - widthOf(a))) {
      const [left, right, y] = [
        room.getLeft(),
        room.getRight(),
        room.getCenter()[1],
      ];
      if (this.things.length === 0) this.#put('hero', left, y);
      for (let x = left + 5; x < right; x += 2) this.#put('barrel', x, y);
      this.#put('ogre', right, y);
      this.#put('goblin', right - 1, y + 1);
      this.#put('bat', right, room.getTop());
    }
  }

  get hero(): Thing {
    return this.things[0];
  }

  thingAt(cell: number): Thing | undefined {
    return this.things.find((thing) => thing.cell === cell && thing.hp > 0);
  }

  /** What the hero can fire at, nearest first. */
  targets(): Thing[] {
    const range = ({ cell }: Thing) => distance(this.hero.cell, cell);
    return this.things
      .filter((thing) => thing !== this.hero && thing.hp > 0)
      .filter(({ cell }) => this.visible.has(cell))
      .sort((a, b) => range(a) - range(b));
  }

  look(): void {
    this.visible.clear();
    const fov = new ROT.FOV.PreciseShadowcasting(this.#isFloor);
    fov.compute(...xy(this.hero.cell), SIGHT, (x, y) => {
      if (x < 0 || x >= WIDTH) return;
      this.visible.add(cellAt(x, y));
      this.seen.add(cellAt(x, y));
    });
  }

  /** The cells after `from` on a shortest way to `to`. */
  path(from: number, to: number, topology: 4 | 8): number[] {
    const cells: number[] = [];
    const search = new ROT.Path.AStar(...xy(to), this.#isFloor, { topology });
    search.compute(...xy(from), (x, y) => cells.push(cellAt(x, y)));
    return cells.slice(1);
  }

  readonly #isFloor = (x: number, y: number) => this.floor[cellAt(x, y)] === 1;

  #put(kind: Thing['kind'], x: number, y: number): void {
    const id = this.things.length;
    this.things.push({ id, kind, cell: cellAt(x, y), hp: KINDS[kind].hp });
  }
}
