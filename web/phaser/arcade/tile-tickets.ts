// Keeps the tiles that passes have listed, by number. As in Phaser, a tile that a callback removes is still visited.
import type { Tile } from './phaser.js';

export class TileTickets {
  /** The ticket that is given next. Zero stands for no tile. */
  next = 1;
  private readonly tiles: (Tile | undefined)[] = [undefined];

  issue(tile: Tile): number {
    this.tiles[this.next] = tile;
    return this.next++;
  }

  tileOf(ticket: number): Tile | undefined {
    return this.tiles[ticket];
  }

  /** Takes back the tickets from `first` on. */
  recall(first: number): void {
    const { tiles, next } = this;
    for (let ticket = first; ticket < next; ticket++) tiles[ticket] = undefined;
    this.next = first;
  }
}
