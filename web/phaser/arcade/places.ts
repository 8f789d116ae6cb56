// Keeps the engine's index of where bodies are, for queries. A game that makes none pays nothing for it.
import type { Point } from '../../bindings/arcade-body.js';
import type { ArcadeCore } from '../../bindings/arcade-core.js';
import { writeView } from '../../bindings/arcade-steering.js';
import { type Body, isDynamic } from './phaser.js';
import type { Roster } from './roster.js';
import type { Sprites } from './sprites.js';

/** In pixels. A moving body is filed with this much room around it, so that it is seldom filed again. */
const ROOM = 16;
/**
 * Nothing announces an assignment to a position, so a query looks at every moving body first. Where there are more
 * than the first of these, only so many queries do, each time that the engine has run.
 */
const [FEW_BODIES, MOST_REVIEWS] = [128, 3];

export class Places {
  private readonly core: ArcadeCore;
  private readonly roster: Roster;
  private readonly sprites: Sprites;
  private readonly frame: { isFrameStepped: boolean };
  /** The slots of the moving bodies, and of some that are no longer. */
  private readonly moving: number[] = [];
  private readonly isListedAsMoving: boolean[] = [];
  /** The slots of the bodies that are known to have moved. */
  private readonly moved = new Set<number>();
  /** For each slot: the left, top, right and bottom that it is filed under. */
  private filed = new Float64Array(0);
  private reviews = 0;
  private isInUse = false;

  constructor(core: ArcadeCore, roster: Roster, sprites: Sprites, frame: { isFrameStepped: boolean }) {
    this.core = core;
    this.roster = roster;
    this.sprites = sprites;
    this.frame = frame;
  }

  /** Whether no query has been made since the engine last ran. */
  get isStale(): boolean {
    return this.reviews === 0;
  }

  /** Any body may have moved. */
  noteChange(): void {
    this.reviews = 0;
  }

  noteMove(slot: number): void {
    if (this.isInUse) this.moved.add(slot);
  }

  /** For a slot that has a new body. */
  add(slot: number, body: Body): void {
    if (!this.isInUse) return;
    if (4 * slot >= this.filed.length) {
      const grown = new Float64Array(8 * (slot + 1));
      grown.set(this.filed);
      this.filed = grown;
    }
    this.filed[4 * slot] = NaN;
    this.moved.add(slot);
    if (!isDynamic(body) || this.isListedAsMoving[slot]) return;
    this.isListedAsMoving[slot] = true;
    this.moving.push(slot);
  }

  /** Where a body is, with what has been written to its game object. The result is borrowed. */
  placeOf(slot: number, body: Body): Point {
    return isDynamic(body) ? this.sprites.placeOf(slot, body, this.frame.isFrameStepped) : body.position;
  }

  /** The engine's `view_body`. */
  view(slot: number, out: number): void {
    const body = this.roster.bodies[slot] as Body;
    writeView(out, body, this.placeOf(slot, body), !isDynamic(body));
  }

  /** The engine's `file_bodies`. */
  fileBodies(): void {
    if (!this.isInUse) {
      this.isInUse = true;
      this.roster.bodies.forEach((body, slot) => body && this.add(slot, body));
    }
    if (this.moved.size > 0) {
      this.moved.forEach(this.file);
      this.moved.clear();
    }
    if (this.reviews++ < MOST_REVIEWS || this.moving.length <= FEW_BODIES) this.review();
  }

  private review(): void {
    const { moving } = this;
    const { bodies } = this.roster;
    for (let i = moving.length; i-- > 0;) {
      const slot = moving[i];
      const body = bodies[slot];
      if (body && isDynamic(body)) {
        this.file(slot);
        continue;
      }
      this.isListedAsMoving[slot] = false;
      moving[i] = moving[moving.length - 1];
      moving.pop();
    }
  }

  private readonly file = (slot: number): void => {
    const { core, filed } = this;
    const body = this.roster.bodies[slot];
    if (!body) return;
    const { x, y } = this.placeOf(slot, body);
    const right = x + body.width;
    const bottom = y + body.height;
    const at = 4 * slot;
    if (x >= filed[at] && y >= filed[at + 1] && right <= filed[at + 2] && bottom <= filed[at + 3]) return;
    const room = isDynamic(body) ? ROOM : 0;
    filed[at] = x - room;
    filed[at + 1] = y - room;
    filed[at + 2] = right + room;
    filed[at + 3] = bottom + room;
    if (!core.wasm.arcade_file_body(core.pointer, slot, x - room, y - room, right + room, bottom + room))
      filed[at] = NaN;
  };
}
