// Has Phaser's bodies integrate themselves, and copies between them and the engine.
import {
  isAt,
  isOn,
  readDetails,
  readSurface,
  writeContacts,
  writeMotion,
} from '../../bindings/arcade-body.js';
import type { ArcadeCore } from '../../bindings/arcade-core.js';
import {
  TL_HINT_BOUNDS,
  TL_HINT_BULLET,
  TL_HINT_DIRECT,
  TL_HINT_ENABLED,
  TL_HINT_MIRRORED,
  TL_HINT_SHIFTED,
  TL_HINT_STEPPED,
  TL_OPTION_WRITES_MOVE,
  TL_OPTION_WRITES_PLACE,
} from '../../bindings/generated.js';
import { currentOf } from '../../runtime/rewinder.js';
import { surfaceVelocityOf, writesOf } from './body-extras.js';
import { type Body, type DynamicBody, type World, isDynamic, isPresent, itemsOf } from './phaser.js';
import type { Roster } from './roster.js';
import type { Sprites } from './sprites.js';
import { type SavedStatics, TouchedStatics } from './touched-statics.js';
import type { Writes } from './types.js';

const optionFor = (writes: Writes): number =>
  writes === 'auto' ? 0 : writes === 'move' ? TL_OPTION_WRITES_MOVE : TL_OPTION_WRITES_PLACE;

/** How far a frame has got, and whose flags its next step clears. */
export interface SavedFrame {
  readonly isStepped: boolean;
  readonly touchedStatics: SavedStatics;
  readonly strides: readonly [DynamicBody, [x: number, y: number]][];
}

export class Bodies {
  /** Phaser is going to move the sprites by what their bodies have done since the frame began. */
  isFrameStepped = false;
  private readonly core: ArcadeCore;
  private readonly world: World;
  private readonly roster: Roster;
  private readonly sprites: Sprites;
  private readonly writes: Writes;
  private readonly errors: unknown[];
  private readonly onShift: (slot: number) => void;
  private readonly touchedStatics = new TouchedStatics();
  /** Bodies under direct control that have more of this frame's write to make, and each step's share of it. */
  private readonly strides = new Map<DynamicBody, [x: number, y: number]>();

  constructor(
    core: ArcadeCore,
    world: World,
    roster: Roster,
    sprites: Sprites,
    writes: Writes,
    errors: unknown[],
    onShift: (slot: number) => void,
  ) {
    this.onShift = onShift;
    this.core = core;
    this.world = world;
    this.roster = roster;
    this.sprites = sprites;
    this.writes = writes;
    this.errors = errors;
  }

  /** Reads the sprites. If the frame has any of Phaser's `steps`, it makes the first. */
  beginFrame(steps: number, delta: number): void {
    this.isFrameStepped = steps > 0;
    if (this.strides.size > 0) this.strides.clear();
    if (steps > 0) this.touchedStatics.reset();
    const { roster } = this;
    let slot = -1;
    for (const body of itemsOf(this.world.bodies)) {
      slot = roster.slotAfter(slot, body);
      if (isOn(body.enable)) {
        this.beginBody(slot, body, steps, delta);
      } else {
        this.sprites.forget(slot);
        this.advance(slot, body, 0);
      }
    }
    roster.reconcile(this.world.bodies);
  }

  /** Makes a step that is not a frame's first. */
  step(delta: number): void {
    this.isFrameStepped = true;
    let slot = -1;
    for (const body of itemsOf(this.world.bodies))
      this.stepBody((slot = this.roster.slotAfter(slot, body)), body, delta);
  }

  /** Brings sprites and bodies together for drawing. The engine hears of what the game has written. */
  endFrame(): void {
    const { core, roster, sprites } = this;
    const hasStepped = isOn(this.isFrameStepped);
    let slot = -1;
    for (const body of itemsOf(this.world.bodies)) {
      slot = roster.slotAfter(slot, body);
      if (!isOn(body.enable)) continue;
      const sprite = body.gameObject;
      if (isPresent(sprite)) sprites.endFrame(slot, body, sprite, hasStepped);
      else if (hasStepped) body.postUpdate();
      if (!isAt(core.row(slot), body.position) && !body.directControl)
        core.wasm.arcade_reread(core.pointer, slot);
    }
    this.isFrameStepped = false;
  }

  private beginBody(slot: number, body: DynamicBody, steps: number, delta: number): void {
    const { sprites } = this;
    const { gameObject: sprite, transform } = body;
    const { scaleX, scaleY } = transform;
    let hints = steps > 0 ? TL_HINT_STEPPED : 0;
    let isChild = false;
    if (isPresent(sprite)) {
      if (!sprites.isBodyStill(slot, body)) sprites.keepBodyWrite(slot, body, sprite);
      isChild = isPresent(sprite.parentContainer);
      if (isChild && sprites.isUnwritten(slot, sprite)) hints |= TL_HINT_SHIFTED;
    }
    try {
      if (steps > 1 && body.directControl) this.beginStrides(body, steps, delta);
      else body.preUpdate(steps > 0, delta);
    } catch (error) {
      this.errors.push(error);
    }
    if ((isChild || steps === 0) && isPresent(sprite)) sprites.agreeAtStart(slot, body, sprite);
    if (scaleX * transform.scaleX < 0 || scaleY * transform.scaleY < 0) hints |= TL_HINT_MIRRORED;
    // Its writes are its velocity, so they wait for a step.
    if (steps > 0 || !body.directControl) this.advance(slot, body, hints);
  }

  /** Phaser would take the frame's whole write for a velocity in each of its steps, so each is given its share. */
  private beginStrides(body: DynamicBody, steps: number, delta: number): void {
    const { position, autoFrame } = body;
    body.resetFlags();
    body.preUpdate(false, delta);
    const stride: [number, number] = [(position.x - autoFrame.x) / steps, (position.y - autoFrame.y) / steps];
    this.strides.set(body, stride);
    position.x = autoFrame.x + stride[0];
    position.y = autoFrame.y + stride[1];
    body.update(delta);
  }

  private stepBody(slot: number, body: DynamicBody, delta: number): void {
    const stride = body.directControl ? this.strides.get(body) : undefined;
    if (stride) {
      const { position, autoFrame } = body;
      autoFrame.x = position.x;
      autoFrame.y = position.y;
      position.x += stride[0];
      position.y += stride[1];
    }
    try {
      if (body.enable) body.update(delta);
    } catch (error) {
      this.errors.push(error);
    }
    this.advance(slot, body, TL_HINT_STEPPED);
  }

  private advance(slot: number, body: DynamicBody, hints: number): void {
    const { core } = this;
    if (!isOn(body.enable)) {
      core.wasm.arcade_advance(core.pointer, slot, 0, 0, 0, 0, 0, 0, 0, 0, 0);
      return;
    }
    const { position, blocked } = body;
    const previous = hints & TL_HINT_STEPPED ? body.prev : position;
    hints |=
      TL_HINT_ENABLED | (body.directControl ? TL_HINT_DIRECT : 0) | (body.isBullet ? TL_HINT_BULLET : 0);
    if (!isOn(blocked.none) && body.collideWorldBounds) hints |= TL_HINT_BOUNDS;
    const { width, height, _dx: dx, _dy: dy } = body;
    core.wasm.arcade_advance(
      core.pointer,
      slot,
      position.x,
      position.y,
      previous.x,
      previous.y,
      width,
      height,
      dx,
      dy,
      hints,
    );
  }

  save(): SavedFrame {
    return {
      isStepped: this.isFrameStepped,
      touchedStatics: this.touchedStatics.save(),
      strides: [...this.strides],
    };
  }

  load({ isStepped, touchedStatics, strides }: SavedFrame): void {
    this.isFrameStepped = isStepped;
    this.touchedStatics.load(touchedStatics);
    this.strides.clear();
    for (const [body, stride] of strides) this.strides.set(currentOf(body), stride);
  }

  /** Reads a body's TL_PART_DETAILS. */
  readDetails(row: number, body: Body): void {
    if (isDynamic(body)) readDetails(row, body, optionFor(writesOf(body) ?? this.writes));
    readSurface(row, surfaceVelocityOf(body));
  }

  /** For a body that the game's code has just been given: the engine hears of a write before the step ends. */
  noteWrite(slot: number): void {
    const { core } = this;
    const body = this.roster.bodies[slot] as Body;
    if (!isAt(core.row(slot), body.position)) core.wasm.arcade_reread(core.pointer, slot);
  }

  /** Copies what the engine has changed into Phaser's bodies. */
  writeBack(): void {
    const { core } = this;
    for (let slot; (slot = core.takeChanged()) >= 0;) {
      const body = this.roster.bodies[slot] as Body;
      const row = core.row(slot);
      const hasMoved = writeContacts(row, body);
      if (!isDynamic(body)) {
        this.touchedStatics.add(slot, body);
      } else if (hasMoved) {
        if (isOn(this.isFrameStepped)) writeMotion(row, body);
        else this.writeOutsideStep(slot, row, body);
        this.onShift(slot);
      }
    }
  }

  private writeOutsideStep(slot: number, row: number, body: DynamicBody): void {
    const { position, gameObject: sprite } = body;
    const { x, y } = position;
    const moves = sprite && !isAt(row, position);
    if (moves) this.sprites.keepBodyWrite(slot, body, sprite);
    writeMotion(row, body);
    if (moves) this.sprites.follow(slot, body, sprite, position.x - x, position.y - y);
  }
}
