// Keeps bodies and their game objects in step. These loops are all that a frame does for each body in JavaScript.
import type { ArcadeCore } from './arcade-core.js';
import * as at from './arcade-layout.js';
import { f64, i32 } from './heap.js';

export interface Placement {
  x: number;
  y: number;
  scaleX: number;
  scaleY: number;
  displayOriginX: number;
  displayOriginY: number;
}

export interface Sprite extends Placement {
  angle: number;
  parentContainer: object | null;
}

export interface SpriteBody {
  /** Phaser's: measures the game object into `transform`, and resizes the body to its scale. */
  updateBounds(): void;
  transform: Placement;
}

/** Phaser works out a container's transform in 32-bit floats, so less than this is rounding. */
const CONTAINER_NOISE = 2 ** -10;
/** So many game objects are still in the cache when they are written, after being read. */
const BATCH = 64;
const FACING_UP = 11;
const FACING_DOWN = 12;
const FACING_LEFT = 13;
const FACING_RIGHT = 14;

function isSteered(options: number): boolean {
  return (options & at.DIRECT) !== 0 && (options & at.IMMOVABLE) !== 0;
}

/**
 * Finds the first awake body, from `first` on, whose game object may have been written. It calls nothing, so that the
 * processor can wait for several game objects' memory at once.
 */
function findWritten(core: ArcadeCore, startsFrame: boolean, first: number, end: number): number {
  const { sprites, awake, standings, pictures } = core;
  const doubles = f64;
  const words = i32;

  for (let i = first; i < end; i++) {
    const slot = words[awake + i];
    const options = words[2 * (standings + slot * at.STANDING_DOUBLES)];
    if ((options & (at.ACTIVE | at.STATIC)) !== at.ACTIVE) continue;
    const picture = pictures + slot * at.PICTURE_DOUBLES - at.PICTURE;
    if (startsFrame) doubles[picture + at.TURN] = doubles[picture + at.LAST_TURN] = 0;
    const sprite = sprites[slot];
    if (sprite === undefined) continue;
    const scaleX = doubles[picture + at.SCALE];
    const scaleY = doubles[picture + at.SCALE + 1];
    if (
      sprite.x + scaleX * (doubles[picture + at.OFFSET] - sprite.displayOriginX) !==
        doubles[picture + at.IMPLIED] ||
      sprite.y + scaleY * (doubles[picture + at.OFFSET + 1] - sprite.displayOriginY) !==
        doubles[picture + at.IMPLIED + 1] ||
      sprite.scaleX !== scaleX ||
      sprite.scaleY !== scaleY ||
      sprite.parentContainer ||
      options & at.SYNC_BOUNDS
    ) {
      return i;
    }
  }
  return end;
}

/** As in Phaser, a write before the frame's first step replaces the body's position, and a later one adds to it. */
function takeWrite(core: ArcadeCore, slot: number, options: number, startsFrame: boolean): void {
  const sprite = core.sprites[slot] as Sprite;
  const noise = sprite.parentContainer ? CONTAINER_NOISE : 0;
  let body = core.bodies + slot * at.BODY_DOUBLES;
  let picture = core.pictures + slot * at.PICTURE_DOUBLES - at.PICTURE;
  let placement: Placement = sprite;
  // For a game object that is in a container or whose size may have changed, Phaser does the measuring.
  const isRescaled =
    sprite.scaleX !== f64[picture + at.SCALE] || sprite.scaleY !== f64[picture + at.SCALE + 1];
  if (isRescaled || sprite.parentContainer || options & at.SYNC_BOUNDS) {
    const owner = (core.rows[slot] as { body: SpriteBody }).body;
    owner.updateBounds();
    placement = owner.transform;
  }

  const { x, y, scaleX, scaleY, displayOriginX, displayOriginY } = placement;
  for (let axis = 0; axis < 2; axis++, body++, picture++) {
    const scale = (f64[picture + at.SCALE] = axis ? scaleY : scaleX);
    const implied =
      (axis ? y : x) + scale * (f64[picture + at.OFFSET] - (axis ? displayOriginY : displayOriginX));
    if (implied === f64[picture + at.IMPLIED]) continue;
    f64[picture + at.IMPLIED] = implied;
    const shown = f64[picture + at.SHOWN];
    if (Math.abs(implied - shown) < noise) continue;
    f64[body] = startsFrame ? implied : implied + (f64[body] - shown || 0);
    f64[picture + at.SHOWN] = implied;
  }
}

/** Moves bodies by what has been written to their game objects. */
export function readSprites(
  core: ArcadeCore,
  startsFrame: boolean,
  isBeforeStep: boolean,
  first = 0,
  end = core.listAwake(),
): void {
  for (let i = first; (i = findWritten(core, startsFrame, i, end)) < end; i++) {
    const slot = i32[core.awake + i];
    const options = i32[2 * (core.standings + slot * at.STANDING_DOUBLES)];
    // The writes to a steered body are the next step's motion, since its velocity comes from them.
    if (isBeforeStep || !isSteered(options)) takeWrite(core, slot, options, startsFrame);
  }
}

/** Whether any body has been moved, resized or enabled since it was last solved. */
export function hasWrites(core: ArcadeCore, first = 0, end = core.listAwake()): boolean {
  const { awake, bodies } = core;
  const doubles = f64;
  const words = i32;
  for (let i = first; i < end; i++) {
    const body = bodies + words[awake + i] * at.BODY_DOUBLES;
    const flags = words[2 * body + at.FLAGS];
    const hasMoved =
      doubles[body] !== doubles[body + at.ANCHOR] || doubles[body + 1] !== doubles[body + at.ANCHOR + 1];
    if (flags & at.ENABLED && (hasMoved || flags & at.PLACED)) return true;
  }
  return false;
}

function limit(delta: number, most: number): number {
  return most === 0 ? delta : Math.max(-most, Math.min(delta, most));
}

/** Moves and turns game objects as their bodies have done. */
function writeSprites(core: ArcadeCore, restartsDelta: boolean, first: number, end: number): void {
  const { sprites, awake, bodies, standings, pictures } = core;
  const doubles = f64;
  const words = i32;

  for (let i = first; i < end; i++) {
    const slot = words[awake + i];
    const options = words[2 * (standings + slot * at.STANDING_DOUBLES)];
    if (options & at.STATIC) continue;
    const picture = pictures + slot * at.PICTURE_DOUBLES - at.PICTURE;
    const x = doubles[bodies + slot * at.BODY_DOUBLES];
    const y = doubles[bodies + slot * at.BODY_DOUBLES + 1];
    let dx = x - doubles[picture + at.SHOWN];
    let dy = y - doubles[picture + at.SHOWN + 1];
    const hasMoved = dx !== 0 || dy !== 0;
    doubles[picture + at.SHOWN] = x;
    doubles[picture + at.SHOWN + 1] = y;
    if ((options & at.ACTIVE) !== at.ACTIVE || (hasMoved && options & at.INERT)) {
      // The game object stays, and the body goes back to it.
      doubles[picture + at.IMPLIED] = doubles[picture + at.IMPLIED + 1] = NaN;
      continue;
    }

    const sprite = sprites[slot];
    if (hasMoved) {
      const isLimited = doubles[picture + at.DELTA_MAX] !== 0 || doubles[picture + at.DELTA_MAX + 1] !== 0;
      if (isLimited) {
        dx = limit(dx, doubles[picture + at.DELTA_MAX]);
        dy = limit(dy, doubles[picture + at.DELTA_MAX + 1]);
      }
      const facingX = dx < 0 ? FACING_LEFT : FACING_RIGHT;
      doubles[picture + at.FACING] = dy === 0 ? facingX : dy < 0 ? FACING_UP : FACING_DOWN;

      if (sprite === undefined) {
        // A bare body has nothing to move.
      } else if (isLimited || sprite.parentContainer || isSteered(options)) {
        sprite.x += dx;
        sprite.y += dy;
        doubles[picture + at.IMPLIED] = doubles[picture + at.IMPLIED + 1] = NaN;
      } else {
        const reachX = doubles[picture + at.SCALE] * (doubles[picture + at.OFFSET] - sprite.displayOriginX);
        const reachY =
          doubles[picture + at.SCALE + 1] * (doubles[picture + at.OFFSET + 1] - sprite.displayOriginY);
        if (dx !== 0) doubles[picture + at.IMPLIED] = (sprite.x = x - reachX) + reachX;
        if (dy !== 0) doubles[picture + at.IMPLIED + 1] = (sprite.y = y - reachY) + reachY;
      }
    }
    doubles[picture + at.FRAME_DELTA] = restartsDelta ? dx : doubles[picture + at.FRAME_DELTA] + dx;
    doubles[picture + at.FRAME_DELTA + 1] = restartsDelta ? dy : doubles[picture + at.FRAME_DELTA + 1] + dy;

    const turn = doubles[picture + at.TURN];
    if (turn !== 0 && sprite !== undefined && !(options & at.NO_ROTATION)) {
      sprite.angle += turn;
      doubles[picture + at.LAST_TURN] = turn;
      doubles[picture + at.TURN] = 0;
    }
  }
}

/** Reads and then writes every game object, and returns whether any body needs settling. */
export function exchangeSprites(core: ArcadeCore, hasStepped: boolean): boolean {
  let isUnsettled = false;
  for (let first = 0, count = core.listAwake(); first < count; first += BATCH) {
    const end = Math.min(first + BATCH, count);
    readSprites(core, false, false, first, end);
    isUnsettled ||= hasWrites(core, first, end);
    writeSprites(core, hasStepped, first, end);
  }
  return isUnsettled;
}

/** Follows `exchangeSprites`, once the bodies are settled. */
export function correctSprites(core: ArcadeCore): void {
  writeSprites(core, false, 0, core.listAwake());
}

/** Notes how far each body has come in the last step, for `trailSprites`. */
export function measureTravel(core: ArcadeCore): void {
  const count = core.listAwake();
  const { awake, bodies, motions } = core;
  for (let i = 0; i < count; i++) {
    const slot = i32[awake + i];
    const anchor = bodies + slot * at.BODY_DOUBLES + at.ANCHOR;
    const motion = motions + slot * at.MOTION_DOUBLES - at.MOTION;
    f64[motion + at.TRAVEL] = f64[anchor] - f64[motion + at.STEP_START];
    f64[motion + at.TRAVEL + 1] = f64[anchor + 1] - f64[motion + at.STEP_START + 1];
  }
}

/** Draws game objects `lag` of a step behind their bodies. One that the game has just moved is left there. */
export function trailSprites(core: ArcadeCore, lag: number): void {
  const count = core.listAwake();
  const { sprites, awake, standings, pictures } = core;
  for (let i = 0; i < count; i++) {
    const slot = i32[awake + i];
    const options = i32[2 * (standings + slot * at.STANDING_DOUBLES)];
    const sprite = sprites[slot];
    if (sprite === undefined || options & (at.STATIC | at.INERT) || sprite.parentContainer) continue;
    const picture = pictures + slot * at.PICTURE_DOUBLES - at.PICTURE;
    const travel = core.motions + slot * at.MOTION_DOUBLES - at.MOTION + at.TRAVEL;
    const reachX = f64[picture + at.SCALE] * (f64[picture + at.OFFSET] - sprite.displayOriginX);
    const reachY = f64[picture + at.SCALE + 1] * (f64[picture + at.OFFSET + 1] - sprite.displayOriginY);
    if (sprite.x + reachX === f64[picture + at.IMPLIED]) {
      sprite.x = f64[picture + at.SHOWN] - f64[travel] * lag - reachX;
      f64[picture + at.IMPLIED] = sprite.x + reachX;
    }
    if (sprite.y + reachY === f64[picture + at.IMPLIED + 1]) {
      sprite.y = f64[picture + at.SHOWN + 1] - f64[travel + 1] * lag - reachY;
      f64[picture + at.IMPLIED + 1] = sprite.y + reachY;
    }
  }
}
