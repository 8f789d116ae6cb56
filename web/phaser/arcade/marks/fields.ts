// The fields of Phaser's objects that a mark holds, as a row of numbers for each object.
import { type Point, type Sides, bitsOf, setSides } from '../../../bindings/arcade-body.js';
import { TL_ALL_SIDES } from '../../../bindings/generated.js';

type Fields = Record<string, unknown>;

const NONE = TL_ALL_SIDES + 1;

const packed = (sides: Sides): number => bitsOf(sides) | (sides.none ? NONE : 0);

const namesIn = (text = ''): string[] => text.split(/\s+/).filter(Boolean);

/** One kind of object. A field that this version of Phaser lacks is passed by. */
export class Layout {
  readonly size: number;
  private readonly numbers: string[];
  private readonly switches: string[];
  private readonly points: string[];
  private readonly sides: string[];

  /** Each is a list of names, with spaces between. */
  constructor({
    numbers,
    switches,
    points,
    sides,
  }: Partial<Record<'numbers' | 'switches' | 'points' | 'sides', string>>) {
    this.numbers = namesIn(numbers);
    this.switches = namesIn(switches);
    this.points = namesIn(points);
    this.sides = namesIn(sides);
    this.size = this.numbers.length + this.switches.length + 2 * this.points.length + this.sides.length;
  }

  /** This and `load` give where the row ends. */
  save(object: object, row: Float64Array, at: number): number {
    const fields = object as Fields;
    for (const name of this.numbers) row[at++] = fields[name] as number;
    for (const name of this.switches) row[at++] = fields[name] ? 1 : 0;
    for (const name of this.points) {
      const point = fields[name] as Point | undefined;
      row[at++] = point ? point.x : 0;
      row[at++] = point ? point.y : 0;
    }
    for (const name of this.sides) {
      row[at++] = packed(fields[name] as Sides);
    }
    return at;
  }

  /** Writes only what differs, since a game object's setters do work. */
  load(object: object, row: Float64Array, at: number): number {
    const fields = object as Fields;
    for (const name of this.numbers) {
      const value = row[at++];
      if (!Object.is(fields[name] ?? NaN, value)) fields[name] = value;
    }
    for (const name of this.switches) {
      const value = row[at++] === 1;
      if (Boolean(fields[name]) !== value) fields[name] = value;
    }
    for (const name of this.points) {
      const point = fields[name] as Point | undefined;
      if (point) {
        point.x = row[at];
        point.y = row[at + 1];
      }
      at += 2;
    }
    for (const name of this.sides) {
      const sides = fields[name] as Sides;
      const bits = row[at++];
      if (bits === packed(sides)) continue;
      setSides(sides, bits);
      sides.none = (bits & NONE) !== 0;
    }
    return at;
  }

  describe(object: object): Fields {
    const fields = object as Fields;
    const described: Fields = {};
    for (const name of this.points) {
      const point = fields[name] as Point | undefined;
      described[name] = point && { x: point.x, y: point.y };
    }
    for (const name of this.numbers) described[name] = fields[name];
    for (const name of this.switches) described[name] = Boolean(fields[name]);
    for (const name of this.sides) {
      const { up, down, left, right, none = false } = fields[name] as Sides;
      described[name] = { up, down, left, right, none };
    }
    return described;
  }
}
