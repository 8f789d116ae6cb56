// Saves the tiles that a game edits, in patches that marks share. A patch that nobody has edited is never copied.
import type { Tile } from '../phaser.js';
import { type Area, type LayerData, hearTileEdits } from './tile-edits.js';

const PATCH = 8;

/** These count for the hash. */
const SOLID_FIELDS = [
  'index',
  'collideLeft',
  'collideRight',
  'collideUp',
  'collideDown',
  'faceLeft',
  'faceRight',
  'faceTop',
  'faceBottom',
  'flipX',
  'flipY',
  'rotation',
] as const;
const FIELDS = [
  ...SOLID_FIELDS,
  'width',
  'height',
  'pixelX',
  'pixelY',
  'right',
  'bottom',
  'alpha',
  'visible',
  'tint',
  'properties',
  'collisionCallback',
  'collisionCallbackContext',
] as const;

/** For each cell, row by row: its tile, and if it has one, the values of its fields. */
type Patch = readonly unknown[];

/** What a layer says of tile indices. */
interface Rules {
  readonly collideIndexes: readonly number[];
  readonly callbacks: readonly unknown[];
}

interface SavedLayer {
  readonly rules: Rules;
  /** By number, those that differ from how they were found. */
  readonly patches: ReadonlyMap<number, Patch>;
}

export type SavedTiles = ReadonlyMap<LayerJournal, SavedLayer>;

const isSame = (a: readonly unknown[], b: readonly unknown[]): boolean =>
  a.length === b.length && a.every((value, index) => Object.is(value, b[index]));

const rulesOf = ({ collideIndexes, callbacks }: LayerData): Rules => ({
  collideIndexes: (collideIndexes as number[]).slice(),
  callbacks: (callbacks as unknown[]).slice(),
});

class LayerJournal {
  readonly layer: LayerData;
  /** The layer as it was found. */
  readonly start: SavedLayer;
  /** Each patch as it was before its first edit. */
  private readonly originals = new Map<number, Patch>();
  private readonly edited = new Set<number>();
  private last: SavedLayer;
  private isLastCurrent = true;

  constructor(layer: LayerData) {
    this.layer = layer;
    this.start = this.last = { rules: rulesOf(layer), patches: new Map() };
  }

  /** An edit may change the faces of the tiles around it. */
  beforeEdit([column, row, columns, rows]: Area): void {
    const { width, height } = this.layer;
    const patchOf = (cell: number, count: number): number =>
      Math.floor(Math.min(Math.max(cell, 0), count - 1) / PATCH);
    this.isLastCurrent = false;
    for (let y = patchOf(row - 1, height); y <= patchOf(row + rows, height); y++) {
      for (let x = patchOf(column - 1, width); x <= patchOf(column + columns, width); x++) {
        const number = y * this.patchesInRow + x;
        if (!this.originals.has(number)) this.originals.set(number, this.read(number));
        this.edited.add(number);
      }
    }
  }

  save(): SavedLayer {
    if (this.isLastCurrent) return this.last;
    const patches = new Map(this.last.patches);
    for (const number of this.edited) {
      const patch = this.read(number);
      if (isSame(patch, this.originals.get(number) as Patch)) patches.delete(number);
      else if (!isSame(patch, patches.get(number) ?? [])) patches.set(number, patch);
    }
    this.edited.clear();
    this.isLastCurrent = true;
    return (this.last = { rules: rulesOf(this.layer), patches });
  }

  load(saved: SavedLayer): void {
    const present = this.save();
    if (saved === present) return;
    for (const number of new Set([...present.patches.keys(), ...saved.patches.keys()])) {
      const patch = saved.patches.get(number);
      if (patch !== present.patches.get(number))
        this.write(number, patch ?? (this.originals.get(number) as Patch));
    }
    Object.assign(this.layer, rulesOf(saved.rules as unknown as LayerData));
    this.last = saved;
    // Phaser 4 may draw a layer from a texture of its tiles.
    (this.layer.tilemapLayer as { generateLayerDataTexture?(): void }).generateLayerDataTexture?.();
  }

  /** The cells that differ from how they were found, by column and row. */
  describe(): Record<string, unknown> {
    const cells: Record<string, unknown> = {};
    const { rules, patches } = this.save();
    for (const [number, patch] of patches) {
      const before = solidValuesIn(this.originals.get(number) as Patch);
      const now = solidValuesIn(patch);
      this.cellsOf(number).forEach(([x, y], index) => {
        const values = now[index];
        if (!isSame(values, before[index]))
          cells[`${x},${y}`] =
            values.length > 0 ? Object.fromEntries(SOLID_FIELDS.map((name, at) => [name, values[at]])) : null;
      });
    }
    if (!isSame(rules.collideIndexes, this.start.rules.collideIndexes))
      cells.collideIndexes = rules.collideIndexes;
    return cells;
  }

  private get patchesInRow(): number {
    return Math.ceil(this.layer.width / PATCH);
  }

  private cellsOf(number: number): [x: number, y: number][] {
    const { width, height } = this.layer;
    const [left, top] = [
      (number % this.patchesInRow) * PATCH,
      Math.floor(number / this.patchesInRow) * PATCH,
    ];
    const cells: [number, number][] = [];
    for (let y = top; y < Math.min(top + PATCH, height); y++) {
      for (let x = left; x < Math.min(left + PATCH, width); x++) cells.push([x, y]);
    }
    return cells;
  }

  private read(number: number): Patch {
    const patch: unknown[] = [];
    for (const [x, y] of this.cellsOf(number)) {
      const tile = this.layer.data[y][x] as Tile | null;
      patch.push(tile);
      if (tile) for (const name of FIELDS) patch.push(tile[name]);
    }
    return patch;
  }

  private write(number: number, patch: Patch): void {
    let at = 0;
    for (const [x, y] of this.cellsOf(number)) {
      const tile = (this.layer.data[y][x] = patch[at++] as Tile) as unknown as Record<string, unknown> | null;
      for (const name of tile ? FIELDS : []) {
        const value = patch[at++];
        if (tile && tile[name] !== value) tile[name] = value;
      }
    }
  }
}

/** For each cell. One with no tile has none. */
function solidValuesIn(patch: Patch): unknown[][] {
  const cells: unknown[][] = [];
  for (let at = 0; at < patch.length; at += patch[at] ? 1 + FIELDS.length : 1)
    cells.push(patch[at] ? patch.slice(at + 1, at + 1 + SOLID_FIELDS.length) : []);
  return cells;
}

/** One scene's edited layers. */
export class TileJournal {
  private readonly layers = new Map<LayerData, LayerJournal>();

  constructor(phaser: typeof Phaser, scene: Phaser.Scene) {
    hearTileEdits(phaser, scene, (layer, area) => {
      const journal = this.layers.get(layer) ?? new LayerJournal(layer);
      this.layers.set(layer, journal);
      journal.beforeEdit(area);
    });
  }

  save(): SavedTiles {
    return new Map(this.liveJournals().map((journal) => [journal, journal.save()]));
  }

  load(saved: SavedTiles): void {
    for (const journal of this.liveJournals()) journal.load(saved.get(journal) ?? journal.start);
  }

  /** By the layers' names, which need not differ. */
  describe(): unknown {
    const layers: Record<string, unknown[] | undefined> = Object.create(null) as Record<string, unknown[]>;
    for (const journal of this.liveJournals()) {
      const cells = journal.describe();
      if (Object.keys(cells).length > 0) (layers[journal.layer.name] ??= []).push(cells);
    }
    return layers;
  }

  private liveJournals(): LayerJournal[] {
    for (const layer of this.layers.keys()) if (!layer.tilemapLayer?.scene) this.layers.delete(layer);
    return [...this.layers.values()];
  }
}
