// The player's hand: a drag lays belts, and a tap lays a piece or turns one.
import type Phaser from 'phaser';
import { TILE } from './plan.js';
import { drawToolbar } from './works-art.js';
import * as plan from './works-plan.js';
import type { Works } from './works.js';

const { BELT, EMPTY, MIXER, VAN } = plan;
type Pointer = Phaser.Input.Pointer;
type Tile = Phaser.Tilemaps.Tile;

const isFixed = ({ index }: Tile) => index === MIXER || index === VAN;
const quartersOf = ({ rotation }: Tile) => Math.round(rotation / (Math.PI / 2));

export class Builder {
  private readonly works: Works;
  private readonly showTool: (position: number) => void;
  private tool = BELT;
  /** Where the pointer is while it is down on the floor. */
  private last: Tile | undefined;
  private hasDragged = false;

  constructor(works: Works) {
    this.works = works;
    this.showTool = drawToolbar(works);
  }

  listen(): void {
    const { input } = this.works;
    input.on('pointerdown', (pointer: Pointer) => this.press(pointer));
    input.on('pointermove', (pointer: Pointer) => this.drag(pointer));
    input.on('pointerupoutside', () => (this.last = undefined));
    input.on('pointerup', () => {
      if (this.last && !this.hasDragged) this.tap(this.last);
      this.last = undefined;
    });
  }

  private tileAt(column: number, row: number): Tile | undefined {
    return this.works.layer.getTileAt(column, row, true) ?? undefined;
  }

  private press({ x, y }: Pointer): void {
    this.last = this.tileAt(Math.floor(x / TILE), Math.floor(y / TILE));
    this.hasDragged = false;
    if (y < plan.FLOOR_HEIGHT) return;
    const position = Math.min(
      Math.floor(x / plan.TOOL_WIDTH),
      plan.TOOLS.length - 1,
    );
    this.tool = plan.TOOLS[position].index;
    this.showTool(position);
  }

  private tap(tile: Tile): void {
    if (isFixed(tile)) return;
    if (this.tool === EMPTY) {
      for (const item of this.works.itemsAt(tile)) item.destroy();
    }
    const turns = tile.index === this.tool ? 1 : 0;
    this.works.lay(tile.x, tile.y, this.tool, quartersOf(tile) + turns);
  }

  /** Goes a tile at a time, so that a quick drag leaves no gap. */
  private drag({ x, y }: Pointer): void {
    const goal = this.tileAt(Math.floor(x / TILE), Math.floor(y / TILE));
    while (goal && this.last && this.last !== goal) {
      const from = this.last;
      const across = Math.sign(goal.x - from.x);
      const down = across === 0 ? Math.sign(goal.y - from.y) : 0;
      const to = this.tileAt(from.x + across, from.y + down) ?? goal;
      if (this.tool === EMPTY) {
        this.tap(from);
        this.tap(to);
      } else {
        this.join(from, to, across ? 1 - across : 2 - down);
      }
      this.last = to;
      this.hasDragged = true;
    }
  }

  /** A drag leaves machines as they are, and merges into the belt that it ends on. */
  private join(from: Tile, to: Tile, quarters: number): void {
    if (from.index === EMPTY || from.index === BELT)
      this.works.lay(from.x, from.y, BELT, quarters);
    if (to.index === EMPTY) this.works.lay(to.x, to.y, BELT, quarters);
  }
}
