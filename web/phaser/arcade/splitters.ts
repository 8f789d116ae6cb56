// The turns of one layer's splitters. The engine keeps them, and this resets one when the game replaces its tile.
import { type ArcadeCore, CALL } from '../../bindings/arcade-core.js';
import { throwOnFailure } from '../../runtime/status.js';
import type { Tile } from './phaser.js';

interface Layer {
  readonly id: number;
  tileAt(column: number, row: number): Tile | undefined;
}

/** A tile whose `index` has been made an accessor, since Phaser replaces a tile by assigning that and tells nobody. */
interface Watch {
  index: number;
  readonly owners: Set<Splitters>;
}

const CELLS_A_ROW = 2 ** 26;
const watches = /* @__PURE__ */ new WeakMap<Tile, Watch>();

function watchOf(tile: Tile): Watch {
  const known = watches.get(tile);
  if (known) return known;
  const watch: Watch = { index: tile.index, owners: new Set() };
  watches.set(tile, watch);
  Object.defineProperty(tile, 'index', {
    configurable: true,
    enumerable: true,
    get: () => watch.index,
    set(index: number) {
      watch.index = index;
      for (const owner of watch.owners) owner.reset(tile);
    },
  });
  return watch;
}

export class Splitters {
  private readonly core: ArcadeCore;
  private readonly layer: Layer;
  /** By cell, for each that has ever had a splitter. */
  private readonly tiles = new Map<number, Tile | undefined>();

  constructor(core: ArcadeCore, layer: Layer) {
    this.core = core;
    this.layer = layer;
  }

  /** For a tile that may be given a turn. It calls nothing in the engine, so an import may call it. */
  watch(tile: Tile): void {
    const cell = tile.y * CELLS_A_ROW + tile.x;
    if (this.tiles.get(cell) !== undefined) return;
    this.tiles.set(cell, tile);
    watchOf(tile).owners.add(this);
  }

  reset({ x, y }: Tile): void {
    if (this.core.pointer !== 0) this.core.wasm.lanes_set_turn(this.core.world, this.layer.id, x, y, 0);
  }

  /** Resets the turns of tiles that the layer no longer has. */
  refresh(): void {
    this.tiles.forEach(this.followCell);
  }

  private readonly followCell = (watched: Tile | undefined, cell: number): void => {
    const tile = this.layer.tileAt(cell % CELLS_A_ROW, Math.floor(cell / CELLS_A_ROW));
    if (tile === watched) return;
    if (watched) {
      this.reset(watched);
      watchOf(watched).owners.delete(this);
    }
    this.tiles.set(cell, undefined);
    if (tile) this.watch(tile);
  };

  getTurn(column: number, row: number): number {
    this.refresh();
    return this.peek({ x: column, y: row });
  }

  /** A turn as of the last `refresh`. */
  peek({ x, y }: Pick<Tile, 'x' | 'y'>): number {
    return this.core.wasm.lanes_get_turn(this.core.world, this.layer.id, x, y);
  }

  setTurn(column: number, row: number, turn: number): void {
    this.refresh();
    const tile = this.layer.tileAt(column, row);
    if (!tile) return;
    this.watch(tile);
    throwOnFailure(this.core.wasm.lanes_set_turn(this.core.world, this.layer.id, column, row, turn), CALL);
  }

  /** Comes before the layer's number is given to another. */
  dispose(): void {
    for (const tile of this.tiles.values()) if (tile) watchOf(tile).owners.delete(this);
    this.tiles.clear();
    if (this.core.pointer !== 0) this.core.wasm.lanes_forget_layer(this.core.world, this.layer.id);
  }
}
