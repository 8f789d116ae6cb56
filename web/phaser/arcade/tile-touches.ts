// The `enter` and `exit` of tile rules: which indices each body is touching.
import { currentOf } from '../../runtime/rewinder.js';
import type { Body, Tile } from './phaser.js';
import type { TileRules } from './types.js';

/** A body's contact with the tiles of one index. */
export interface Touch {
  readonly item: unknown;
  readonly body: Body;
  readonly index: number;
  /** The last that it touched. */
  tile: Tile;
}

export class TileTouches {
  private readonly rules: TileRules<unknown>;
  /** In the order in which they began. */
  private touches: Touch[] = [];
  private readonly byBody = new Map<Body, Touch[]>();
  private readonly steps = new WeakMap<Touch, number>();
  private step = 0;

  constructor(rules: TileRules<unknown>) {
    this.rules = rules;
  }

  /** For each tile that a body touches in a step. Calls `enter` if that is news. */
  touch(item: unknown, body: Body, tile: Tile): void {
    const { index } = tile;
    const { enter, exit } = this.rules;
    if (!enter?.[index] && !exit?.[index]) return;
    const own = this.byBody.get(body);
    let known: Touch | undefined;
    for (let i = 0; own && i < own.length; i++) if (own[i].index === index) known = own[i];
    if (known) {
      known.tile = tile;
      this.steps.set(known, this.step);
      return;
    }
    this.add({ item, body, index, tile }, this.step);
    enter?.[index]?.(item, tile);
  }

  private add(touch: Touch, step: number): void {
    this.touches.push(touch);
    this.steps.set(touch, step);
    const own = this.byBody.get(touch.body);
    if (own) own.push(touch);
    else this.byBody.set(touch.body, [touch]);
  }

  /** Calls `exit` for the touches that this step has not renewed. Returns whether there were any. */
  endStep(errors: unknown[]): boolean {
    const { touches } = this;
    const step = this.step++;
    let kept = 0;
    let ended: Touch[] | undefined;
    for (let i = 0; i < touches.length; i++) {
      if (this.steps.get(touches[i]) === step) touches[kept++] = touches[i];
      else (ended ??= []).push(touches[i]);
    }
    if (!ended) return false;
    touches.length = kept;
    for (const touch of ended) {
      const own = this.byBody.get(touch.body) ?? [];
      own.splice(own.indexOf(touch), 1);
      if (own.length === 0) this.byBody.delete(touch.body);
    }
    for (const { item, body, index, tile } of ended) {
      // A destroyed sprite has no body, which a callback would not expect.
      if (item !== body && (item as { body?: Body }).body !== body) continue;
      try {
        this.rules.exit?.[index]?.(item, tile);
      } catch (error) {
        errors.push(error);
      }
    }
    return true;
  }

  /** These two are for between steps. */
  save(): readonly Touch[] {
    return this.touches.map((touch) => ({ ...touch }));
  }

  load(saved: readonly Touch[]): void {
    this.touches = [];
    this.byBody.clear();
    for (const touch of saved)
      this.add({ ...touch, item: currentOf(touch.item), body: currentOf(touch.body) }, this.step - 1);
  }
}
