// Has Phaser's bodies integrate themselves, and copies between them and the engine.
import {
  isAt,
  readBasics,
  readDetails,
  readDynamicBasics,
  readDynamicPlace,
  readPlace,
  readSurface,
  setSides,
  bitsOf,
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
  TL_OPTION_FIXED,
  TL_OPTION_NO_GRAVITY,
  TL_PART_BASICS,
  TL_PART_DETAILS,
  TL_PART_PLACE,
  TL_OPTION_WRITES_MOVE,
  TL_OPTION_WRITES_PLACE,
} from '../../bindings/generated.js';
import { currentOf } from '../../runtime/rewinder.js';
import { surfaceVelocityOf, writesOf } from './body-extras.js';
import { type Body, type DynamicBody, type StaticBody, type World, forEachIn, isDynamic } from './phaser.js';
import type { Roster } from './roster.js';
import type { Sprites } from './sprites.js';
import type { Writes } from './types.js';

const WRITES_OPTIONS = { auto: 0, move: TL_OPTION_WRITES_MOVE, place: TL_OPTION_WRITES_PLACE };

/** How far a frame has got, and whose flags its next step clears. */
export interface SavedFrame {
  readonly isStepped: boolean;
  readonly touchedStatics: readonly StaticBody[];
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
  /** Static bodies whose flags are set. Phaser never clears those. */
  private readonly touchedStatics = new Set<StaticBody>();
  /** Bodies under direct control that have more of this frame's write to make, and each step's share of it. */
  private readonly strides = new Map<DynamicBody, [x: number, y: number]>();
  /** What the visitors below work with. They are made once, so that a frame makes no garbage. */
  private slot = -1;
  /** A field that has only ever held numbers would be boxed anew for each body's call. */
  private delta = undefined as unknown as number;
  private steps = 0;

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
    this.steps = steps;
    this.isFrameStepped = steps > 0;
    if (this.strides.size > 0) this.strides.clear();
    if (steps > 0) this.touchedStatics.forEach(this.resetStatic);
    this.visitAll(this.beginBody, delta);
    this.roster.reconcile(this.world.bodies);
  }

  /** Makes a step that is not a frame's first. */
  step(delta: number): void {
    this.isFrameStepped = true;
    this.visitAll(this.stepBody, delta);
  }

  /** Brings sprites and bodies together for drawing. The engine hears of what the game has written. */
  endFrame(): void {
    this.visitAll(this.endBody, 0);
    this.isFrameStepped = false;
  }

  private visitAll(visit: (body: DynamicBody) => void, delta: number): void {
    this.slot = -1;
    this.delta = delta;
    forEachIn(this.world.bodies, visit);
  }

  private readonly beginBody = (body: DynamicBody): void => {
    const { sprites, steps } = this;
    const slot = (this.slot = this.roster.slotAfter(this.slot, body));
    const sprite = body.gameObject;
    if (!body.enable) {
      sprites.forget(slot);
      this.advance(slot, body, 0);
      return;
    }
    const { transform } = body;
    const { scaleX, scaleY } = transform;
    let hints = steps > 0 ? TL_HINT_STEPPED : 0;
    if (sprite) sprites.keepBodyWrite(slot, body, sprite);
    const isChild = Boolean(sprite?.parentContainer);
    if (sprite && isChild && sprites.isUnwritten(slot, sprite)) hints |= TL_HINT_SHIFTED;
    try {
      if (steps > 1 && body.directControl) this.beginStrides(body);
      else body.preUpdate(steps > 0, this.delta);
    } catch (error) {
      this.errors.push(error);
    }
    if (sprite && (isChild || steps === 0)) sprites.agreeAtStart(slot, body, sprite);
    if (scaleX * transform.scaleX < 0 || scaleY * transform.scaleY < 0) hints |= TL_HINT_MIRRORED;
    // Its writes are its velocity, so they wait for a step.
    if (steps > 0 || !body.directControl) this.advance(slot, body, hints);
  };

  /** Phaser would take the frame's whole write for a velocity in each of its steps, so each is given its share. */
  private beginStrides(body: DynamicBody): void {
    const { position, autoFrame } = body;
    body.resetFlags();
    body.preUpdate(false, this.delta);
    const stride: [number, number] = [
      (position.x - autoFrame.x) / this.steps,
      (position.y - autoFrame.y) / this.steps,
    ];
    this.strides.set(body, stride);
    position.x = autoFrame.x + stride[0];
    position.y = autoFrame.y + stride[1];
    body.update(this.delta);
  }

  private readonly stepBody = (body: DynamicBody): void => {
    const slot = (this.slot = this.roster.slotAfter(this.slot, body));
    const stride = body.directControl ? this.strides.get(body) : undefined;
    if (stride) {
      const { position, autoFrame } = body;
      autoFrame.x = position.x;
      autoFrame.y = position.y;
      position.x += stride[0];
      position.y += stride[1];
    }
    try {
      if (body.enable) body.update(this.delta);
    } catch (error) {
      this.errors.push(error);
    }
    this.advance(slot, body, TL_HINT_STEPPED);
  };

  private advance(slot: number, body: DynamicBody, hints: number): void {
    const { core } = this;
    if (!body.enable) {
      core.wasm.arcade_advance(core.pointer, slot, 0, 0, 0, 0, 0, 0, 0, 0, 0);
      return;
    }
    const { position, blocked } = body;
    const previous = hints & TL_HINT_STEPPED ? body.prev : position;
    hints |=
      TL_HINT_ENABLED | (body.directControl ? TL_HINT_DIRECT : 0) | (body.isBullet ? TL_HINT_BULLET : 0);
    if (!blocked.none && body.collideWorldBounds) hints |= TL_HINT_BOUNDS;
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

  private readonly endBody = (body: DynamicBody): void => {
    const { core } = this;
    const slot = (this.slot = this.roster.slotAfter(this.slot, body));
    if (!body.enable) return;
    const sprite = body.gameObject;
    if (sprite) this.sprites.endFrame(slot, body, sprite, this.isFrameStepped);
    else if (this.isFrameStepped) body.postUpdate();
    if (!isAt(core.row(slot), body.position) && !body.directControl)
      core.wasm.arcade_reread(core.pointer, slot);
  };

  private readonly resetStatic = (body: StaticBody): void => {
    const touching = bitsOf(body.touching);
    setSides(body.wasTouching, touching);
    setSides(body.touching, 0);
    setSides(body.blocked, 0);
    body.overlapX = body.overlapY = body.overlapR = 0;
    body.embedded = false;
    if (touching === 0) this.touchedStatics.delete(body);
  };

  save(): SavedFrame {
    return {
      isStepped: this.isFrameStepped,
      touchedStatics: [...this.touchedStatics],
      strides: [...this.strides],
    };
  }

  load({ isStepped, touchedStatics, strides }: SavedFrame): void {
    this.isFrameStepped = isStepped;
    this.touchedStatics.clear();
    for (const body of touchedStatics) this.touchedStatics.add(currentOf(body));
    this.strides.clear();
    for (const [body, stride] of strides) this.strides.set(currentOf(body), stride);
  }

  /** The engine's `read_body`. */
  read(slot: number, parts: number): void {
    const body = this.roster.bodies[slot] as Body;
    const row = this.core.row(slot);
    if (isDynamic(body)) {
      if (parts & TL_PART_PLACE) readDynamicPlace(row, body);
      if (parts & TL_PART_BASICS) readDynamicBasics(row, body);
      if (parts & TL_PART_DETAILS) readDetails(row, body, WRITES_OPTIONS[writesOf(body) ?? this.writes]);
    } else {
      if (parts & TL_PART_PLACE) readPlace(row, body);
      if (parts & TL_PART_BASICS) readBasics(row, body, TL_OPTION_FIXED | TL_OPTION_NO_GRAVITY);
    }
    if (parts & TL_PART_DETAILS) readSurface(row, surfaceVelocityOf(body));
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
        this.touchedStatics.add(body);
      } else if (hasMoved) {
        if (this.isFrameStepped) writeMotion(row, body);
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
