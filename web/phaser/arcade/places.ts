// Keeps the engine's index of where bodies are, for queries. A game that makes none pays nothing for it.
import type { Point } from '../../bindings/arcade-body.js';
import type { ArcadeCore } from '../../bindings/arcade-core.js';
import { writeView } from '../../bindings/arcade-steering.js';
import type { Interpolation } from './interpolation.js';
import type { Members } from './members.js';
import { type Body, type Sprite, isDynamic } from './phaser.js';
import type { Roster } from './roster.js';
import type { Sprites } from './sprites.js';

/** In pixels. A moving body is filed with this much room around it, so that it is seldom filed again. */
const ROOM = 8;
/**
 * Nothing announces an assignment to a position, so a query first looks at the moving bodies that it may find. For
 * `overlapRect` and `overlapCirc` that is all of them. Phaser's own look only once a step, so where there are more
 * bodies than the first of these, only so many calls do.
 */
const [FEW_BODIES, MOST_REVIEWS] = [128, 2];

/**
 * For each slot, as of when it was last looked at: the box that it is filed under and its own, each as left, top, right
 * and bottom, and how far its sprite had been written from it.
 */
const [FILED, SEEN, WRITTEN, FIELDS] = [0, 4, 8, 10];

function setBox(
  boxes: Float64Array,
  at: number,
  left: number,
  top: number,
  right: number,
  bottom: number,
): void {
  boxes[at] = left;
  boxes[at + 1] = top;
  boxes[at + 2] = right;
  boxes[at + 3] = bottom;
}

export class Places {
  private readonly core: ArcadeCore;
  private readonly roster: Roster;
  private readonly sprites: Sprites;
  private readonly frame: { isFrameStepped: boolean };
  private readonly interpolation: Interpolation | undefined;
  /** The slots of the moving bodies, and of some that are no longer. */
  private readonly moving: number[] = [];
  private readonly isListedAsMoving: boolean[] = [];
  /** The slots of the bodies that are known to have moved. */
  private readonly moved = new Set<number>();
  private boxes = new Float64Array(0);
  private readonly place: Point = { x: NaN, y: NaN };
  private reviews = 0;
  private isInUse = false;

  constructor(
    core: ArcadeCore,
    roster: Roster,
    sprites: Sprites,
    frame: { isFrameStepped: boolean },
    interpolation: Interpolation | undefined,
  ) {
    this.core = core;
    this.roster = roster;
    this.sprites = sprites;
    this.frame = frame;
    this.interpolation = interpolation;
  }

  /** Any body may have moved. */
  noteChange(): void {
    this.reviews = 0;
  }

  noteMove(slot: number): void {
    if (this.isInUse) this.moved.add(slot);
  }

  /** For a body that the engine has moved. Only a search of an area, after its step's review, would miss that. */
  noteShift(slot: number): void {
    if (this.reviews > 0) this.moved.add(slot);
  }

  /** For a slot that has a new body. */
  add(slot: number, body: Body): void {
    if (!this.isInUse) return;
    if (FIELDS * slot >= this.boxes.length) {
      const grown = new Float64Array(2 * FIELDS * (slot + 1));
      grown.set(this.boxes);
      this.boxes = grown;
    }
    this.boxes[FIELDS * slot + FILED] = NaN;
    this.moved.add(slot);
    if (!isDynamic(body) || this.isListedAsMoving[slot]) return;
    this.isListedAsMoving[slot] = true;
    this.moving.push(slot);
  }

  /** Where a body is, with what has been written to its game object. The result is borrowed. */
  private placeOf(slot: number, body: Body): Point {
    if (!isDynamic(body) || !body.gameObject) return body.position;
    const sprite: Sprite = body.gameObject;
    const at = this.interpolation?.truePlaceOf(slot, sprite) ?? sprite;
    return this.sprites.placeOf(slot, body, sprite, at, this.frame.isFrameStepped);
  }

  /** Whether a body touched a box when it was last looked at. Asking this is much cheaper than looking again. */
  wasIn(slot: number, left: number, top: number, right: number, bottom: number): boolean {
    const { boxes } = this;
    const at = FIELDS * slot + SEEN;
    return boxes[at] <= right && boxes[at + 1] <= bottom && boxes[at + 2] >= left && boxes[at + 3] >= top;
  }

  /** As `placeOf`, with its sprite as that was when last looked at. Reading sprites is most of a search's cost. */
  recentPlaceOf(slot: number, { position }: Body): Point {
    const { boxes, place } = this;
    place.x = position.x + boxes[FIELDS * slot + WRITTEN];
    place.y = position.y + boxes[FIELDS * slot + WRITTEN + 1];
    return place;
  }

  /** The engine's `view_body`. */
  view(slot: number, out: number): void {
    const body = this.roster.bodies[slot] as Body;
    writeView(out, body, this.placeOf(slot, body), !isDynamic(body));
  }

  /** Comes first in every query. */
  fileKnownMoves(): void {
    if (!this.isInUse) {
      this.isInUse = true;
      this.roster.bodies.forEach((body, slot) => body && this.add(slot, body));
    }
    if (this.moved.size === 0) return;
    this.moved.forEach(this.file);
    this.moved.clear();
  }

  reviewMembers({ movers }: Members): void {
    for (let i = 0; i < movers.length; i++) this.file(movers[i]);
  }

  reviewForArea(): void {
    if (this.reviews++ < MOST_REVIEWS || this.moving.length <= FEW_BODIES) this.reviewAll();
  }

  reviewAll(): void {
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
    const { core, boxes } = this;
    const body = this.roster.bodies[slot];
    if (!body) return;
    const { x, y } = this.placeOf(slot, body);
    const right = x + body.width;
    const bottom = y + body.height;
    setBox(boxes, FIELDS * slot + SEEN, x, y, right, bottom);
    boxes[FIELDS * slot + WRITTEN] = x - body.position.x;
    boxes[FIELDS * slot + WRITTEN + 1] = y - body.position.y;
    const at = FIELDS * slot + FILED;
    if (x >= boxes[at] && y >= boxes[at + 1] && right <= boxes[at + 2] && bottom <= boxes[at + 3]) return;
    const room = isDynamic(body) ? ROOM : 0;
    if (core.wasm.arcade_file_body(core.pointer, slot, x - room, y - room, right + room, bottom + room))
      setBox(boxes, at, x - room, y - room, right + room, bottom + room);
  };
}
