// Tells one frame of a game from the next.
import { hasMethods } from '../runtime/checks.js';
import { type Emitter, listen } from './emitters.js';

/** A `Phaser.Game`, or anything else that counts its frames there. */
export interface FrameCounter {
  readonly loop: { readonly frame: number };
}

/** @internal `loop.frame` stands still in a game that is stepped by hand, so the game's steps are counted too. */
export class Frames {
  private readonly game: Partial<FrameCounter>;
  private steps = 0;

  constructor(game: FrameCounter) {
    this.game = game;
    const { events } = game as { events?: Emitter };
    if (events && hasMethods(events, 'on', 'off')) listen(events, 'postrender', () => this.advance());
  }

  /** The game's own number. A game that has been destroyed may have no loop. */
  get number(): number {
    return this.game.loop?.frame ?? 0;
  }

  /** Differs from one frame to the next. */
  get mark(): number {
    return this.number + this.steps;
  }

  advance(): void {
    this.steps++;
  }
}

const framesByGame = /* @__PURE__ */ new WeakMap<FrameCounter, Frames>();

/** @internal A game gets one listener, however many managers it has. */
export function framesOf(game: FrameCounter): Frames {
  const frames = framesByGame.get(game) ?? new Frames(game);
  framesByGame.set(game, frames);
  return frames;
}
