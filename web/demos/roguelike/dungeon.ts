import * as ROT from 'rot-js';
import type { Room } from 'rot-js/lib/map/features.js';
import {
  type FieldOfView,
  type GridPoint,
  costGrid,
  distanceMap,
  fieldOfView,
  findPath,
} from 'tickloom';

export const WIDTH = 40;
export const HEIGHT = 22;
export const SIGHT = 7;
const LONGEST_DETOUR = 8;

export const KINDS = {
  hero: { glyph: '@', color: '#5eead4', speed: 10, hp: 30, damage: 2 },
  bat: { glyph: 'b', color: '#818cf8', speed: 20, hp: 2, damage: 1 },
  goblin: { glyph: 'g', color: '#a3e635', speed: 10, hp: 5, damage: 1 },
  ogre: { glyph: 'O', color: '#f472b6', speed: 5, hp: 12, damage: 4 },
  barrel: { glyph: '0', color: '#fbbf24', speed: 0, hp: 1, damage: 0 },
};

/** Plain data, so that JSON can save it. */
export interface Thing extends GridPoint {
  id: number;
  kind: keyof typeof KINDS;
  hp: number;
  /** It has seen the hero. */
  isAwake: boolean;
}

export const cellOf = ({ x, y }: GridPoint) => y * WIDTH + x;
export const pointOf = (cell: number) => ({
  x: cell % WIDTH,
  y: Math.floor(cell / WIDTH),
});

export function distance(from: GridPoint, to: GridPoint): number {
  return Math.abs(to.x - from.x) + Math.abs(to.y - from.y);
}

export const isMonster = ({ kind }: Thing) => kind !== 'hero' && kind !== 'barrel';
export const isAfraid = ({ kind, hp }: Thing) => hp <= KINDS[kind].hp / 3;

/** The map and what stands on it. The hero is the first thing. */
export class Dungeon {
  readonly grid = costGrid(WIDTH, HEIGHT, () => 0);
  things: Thing[] = [];
  seen = new Set<number>();
  /** Seeing is mutual, so this also says who sees the hero. */
  view!: FieldOfView;

  constructor(readonly seed: number) {
    ROT.RNG.setSeed(seed);
    const digger = new ROT.Map.Digger(WIDTH, HEIGHT, {
      roomWidth: [9, 12],
      roomHeight: [5, 7],
      dugPercentage: 0.45,
    });
    digger.create((x, y, wall) => (this.grid.costs[cellOf({ x, y })] = 1 - wall));

    const widthOf = (room: Room) => room.getRight() - room.getLeft();
    for (const room of digger.getRooms().sort((a, b) => widthOf(b) - widthOf(a))) {
      const [right, y] = [room.getRight(), room.getCenter()[1]];
      if (this.things.length === 0) this.put('hero', right - 8, y);
      for (const x of [right - 4, right - 2]) this.put('barrel', x, y);
      this.put('barrel', right - 1, y - 1);
      this.put('ogre', right - 1, y);
      this.put('goblin', right - 1, y + 2);
      this.put('goblin', right - 2, y - 2);
      this.put('bat', right, y + 1);
    }
  }

  get hero(): Thing {
    return this.things[0];
  }

  isFloor(point: GridPoint): boolean {
    return point.x >= 0 && point.x < WIDTH && this.grid.costs[cellOf(point)] > 0;
  }

  thingAt({ x, y }: GridPoint): Thing | undefined {
    return this.things.find((it) => it.x === x && it.y === y && it.hp > 0);
  }

  readonly isFree = (x: number, y: number) => !this.thingAt({ x, y });

  /** What the hero sees, nearest first. */
  inSight(): Thing[] {
    const { hero, view } = this;
    return this.things
      .filter((it) => it !== hero && it.hp > 0 && view.has(it.x, it.y))
      .sort((a, b) => distance(hero, a) - distance(hero, b));
  }

  look(): void {
    this.view = fieldOfView(this.grid, this.hero, { radius: SIGHT }).run();
    this.view.forEach((x, y) => this.seen.add(cellOf({ x, y })));
  }

  /** The hero's next step towards the nearest of some cells. */
  stepTowards(goals: GridPoint[]): GridPoint | null {
    return distanceMap(this.grid, goals).run().toward(this.hero);
  }

  /** A monster's next step on a short way to the hero that leads round the others. */
  detour(monster: Thing): GridPoint | null {
    const costs = this.grid.costs.slice();
    for (const thing of this.things) if (thing.hp > 0) costs[cellOf(thing)] = 0;
    const grid = { ...this.grid, costs };
    const path = findPath(grid, monster, this.hero, { blockedEnds: true }).run();
    return path && path.cost <= LONGEST_DETOUR ? path.points[1] : null;
  }

  unexplored(): GridPoint[] {
    const cells = [...this.grid.costs.keys()];
    return cells.filter((cell) => !this.seen.has(cell)).map(pointOf);
  }

  private put(kind: Thing['kind'], x: number, y: number): void {
    const id = this.things.length;
    this.things.push({ id, kind, x, y, hp: KINDS[kind].hp, isAwake: false });
  }
}
