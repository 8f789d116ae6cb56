// `interpolate`: draws game objects between the last two steps. The game's logic sees only their true positions.
import { type Point, travelOf } from '../../bindings/arcade-body.js';
import type { ArcadeCore } from '../../bindings/arcade-core.js';
import { type Sprite, type World, isDynamic } from './phaser.js';
import type { Roster } from './roster.js';

/** How much of a step has yet to pass before the next. */
export function pendingShareOf({ fixedStep, timeScale, _elapsed, _frameTimeMS }: World): number {
  return fixedStep ? Math.max(0, 1 - _elapsed / (_frameTimeMS * timeScale)) : 0;
}

export class Interpolation {
  private readonly core: ArcadeCore;
  private readonly roster: Roster;
  private readonly sprites: (Sprite | undefined)[] = [];
  /** For each of those: its true x and y, and where it is drawn. */
  private readonly places: number[] = [];
  /** By slot: its index among those, if it is one of them. */
  private readonly indices: number[] = [];
  private readonly place: Point = { x: NaN, y: NaN };
  private count = 0;

  constructor(core: ArcadeCore, roster: Roster) {
    this.core = core;
    this.roster = roster;
  }

  get isTrailing(): boolean {
    return this.count > 0;
  }

  /** Draws each sprite back along its last step, by a share of that. */
  trail(share: number): void {
    const { core, roster, places } = this;
    for (let slot = 0; slot < roster.bodies.length; slot++) {
      const body = roster.bodies[slot];
      const sprite = body?.gameObject;
      if (!sprite || sprite.parentContainer || !isDynamic(body) || !body.enable || !body.moves) continue;
      const dx = travelOf(core.row(slot), 0) * share;
      const dy = travelOf(core.row(slot), 1) * share;
      if (!roster.isListed(slot) || !(Math.abs(dx) + Math.abs(dy) > 0)) continue;
      const at = 4 * this.count;
      this.indices[slot] = this.count;
      this.sprites[this.count++] = sprite;
      places[at] = sprite.x;
      places[at + 1] = sprite.y;
      places[at + 2] = sprite.x -= dx;
      places[at + 3] = sprite.y -= dy;
    }
  }

  /** Where `catchUp` would put a sprite. The result is borrowed. */
  truePlaceOf(slot: number, sprite: Sprite): Point {
    const { places, place } = this;
    const index = this.indices[slot] ?? 0;
    if (this.sprites[index] !== sprite) return sprite;
    place.x = sprite.x === places[4 * index + 2] ? places[4 * index] : sprite.x;
    place.y = sprite.y === places[4 * index + 3] ? places[4 * index + 1] : sprite.y;
    return place;
  }

  /** Puts the sprites back. A coordinate that the game has set meanwhile stays. */
  catchUp(): void {
    const { sprites, places } = this;
    for (let i = 0; i < this.count; i++) {
      const sprite = sprites[i] as Sprite;
      if (sprite.x === places[4 * i + 2]) sprite.x = places[4 * i];
      if (sprite.y === places[4 * i + 3]) sprite.y = places[4 * i + 1];
      sprites[i] = undefined;
    }
    this.count = 0;
  }
}
