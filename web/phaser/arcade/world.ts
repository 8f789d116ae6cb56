// Phaser's World, stepping on the engine. Its configuration, helpers, trees and debug view stay Phaser's.
import * as at from '../../runtime/arcade-layout.js';
import { measureTravel, trailSprites } from '../../runtime/arcade-sprites.js';
import { LEND, type Loan } from '../../runtime/arguments.js';
import { refuseNumber, requireBoolean, requireFinite } from '../../runtime/checks.js';
import type { BodyMaker } from './bodies.js';
import { type Body, STATE, stateOf } from './body-state.js';
import type { Callback, Pairing, Rules } from './links.js';
import type { Operand } from './members.js';
import { type StaticTree, deferFilling } from './static-tree.js';
import { Stepper } from './stepper.js';
import type { Tile, TileRule } from './tiles.js';
import type { ArcadeConfig } from './types.js';

/** Time beyond this is dropped, so that a stalled game does not freeze to catch up. */
const LONGEST_FRAME_MS = 5000;

type Tree = { clear(): void; load(bodies: unknown[]): void };
/** A native Set in Phaser 4, and Phaser's own in 3. */
type BodySet = Set<Body> | { size: number; entries: Body[]; delete(body: Body): void };
type MaybeCallback = Callback | null | undefined;

/** What is used here of Phaser's World, private members included. */
interface PhaserWorld extends Phaser.Events.EventEmitter, Rules {
  scene: Phaser.Scene | null;
  bodies: BodySet;
  pendingDestroy: BodySet;
  gravity: Phaser.Math.Vector2;
  bounds: Phaser.Geom.Rectangle;
  checkCollision: Phaser.Types.Physics.Arcade.CheckCollisionObject;
  OVERLAP_BIAS: number;
  TILE_BIAS: number;
  isPaused: boolean;
  drawDebug: boolean;
  fixedStep: boolean;
  timeScale: number;
  stepsLastFrame: number;
  _elapsed: number;
  _frameTime: number;
  _frameTimeMS: number;
  staticTree: StaticTree;
  _dynamicTree: Tree;
  _treeDirty: boolean;
  add(body: Body): Body;
  remove(body: Body): void;
  enableBody(object: Owner, bodyType?: number): Owner;
  addCollider(first: unknown, second: unknown): Pairing;
  postUpdate(): void;
}

interface Owner {
  hasTransformComponent?: boolean;
  body?: unknown;
}

export interface World extends PhaserWorld {
  makeBody(isStatic: boolean, gameObject?: object): Body;
}

function listOf(set: BodySet): Body[] {
  return Array.isArray(set.entries) ? set.entries : [...(set as Set<Body>)];
}

export function worldClass(
  phaser: typeof Phaser,
  bodies: BodyMaker,
): new (scene: Phaser.Scene, config: ArcadeConfig) => World {
  const { Arcade } = phaser.Physics;
  const Base = Arcade.World as unknown as new (scene: Phaser.Scene, config: ArcadeConfig) => PhaserWorld;

  class ArcadeWorld extends Base implements World {
    readonly #stepper: Stepper;
    readonly #interpolates: boolean;

    constructor(scene: Phaser.Scene, config: ArcadeConfig) {
      super(scene, config);
      const { carryWrites = false, interpolate = false } = config ?? {};
      requireBoolean('Arcade configuration', 'carryWrites', carryWrites);
      requireBoolean('Arcade configuration', 'interpolate', interpolate);
      this.#stepper = new Stepper(this, carryWrites);
      this.#interpolates = interpolate;
      this._treeDirty = false;
      deferFilling(this.staticTree);
      if (interpolate) scene.sys.events.on('preupdate', this.#catchUp, this);
    }

    /** Nothing here needs the tree, so it is built only when the game asks for it. */
    get tree(): Tree {
      if (this._treeDirty) this.updateTree();
      return this._dynamicTree;
    }

    set tree(tree: Tree) {
      this._dynamicTree = tree;
    }

    updateTree(): void {
      this._treeDirty = false;
      this._dynamicTree.clear();
      this._dynamicTree.load(listOf(this.bodies).filter((body) => body.enable));
    }

    makeBody(isStatic: boolean, gameObject?: object): Body {
      return bodies.make(this, this.#stepper, isStatic, gameObject);
    }

    override enableBody(object: Owner, bodyType: number = Arcade.DYNAMIC_BODY): Owner {
      if (object.hasTransformComponent)
        object.body ??= this.makeBody(bodyType === Arcade.STATIC_BODY, object);
      return super.enableBody(object, bodyType);
    }

    override add(body: Body): Body {
      if (body.physicsType === undefined) return super.add(body);
      if (!body[STATE]) bodies.adopt(body, this.#stepper);
      const state = body[STATE];
      if (state.core !== this.#stepper.core) {
        state.moveTo(this.#stepper);
        body.world = this as unknown as Phaser.Physics.Arcade.World;
      }
      state.noteOwnerChange();
      state.toggle(at.OPTIONS, at.LISTED, true);
      return super.add(body);
    }

    override remove(body: Body): void {
      if (body[STATE]?.core === this.#stepper.core) body[STATE].toggle(at.OPTIONS, at.LISTED, false);
      if (body.physicsType !== Arcade.DYNAMIC_BODY) {
        super.remove(body);
        return;
      }
      this.bodies.delete(body);
      this._treeDirty = true;
    }

    update(_time: number, delta: number): void {
      const stepper = this.#stepper;
      // Phaser stops the clock of an empty world, but what waits for its steps must not wait for ever.
      const isUnused = this.bodies.size === 0 && this.listenerCount('worldstep') === 0;
      if (this.isPaused || isUnused || stepper.core.isDestroyed) return;
      stepper.requireIdle('update');
      if (!Number.isFinite(delta)) requireFinite('World.update', 'delta', delta);
      const stepMs = this._frameTimeMS * this.timeScale;
      if (!(stepMs > 0)) refuseNumber('World.update', 'timeScale / fps', 'above 0', stepMs / 1000);

      stepper.core.stepLength[0] = this.fixedStep ? this._frameTime : delta * 0.001;
      this._elapsed = this.fixedStep ? this._elapsed + Math.min(delta, LONGEST_FRAME_MS) : stepMs;
      if (this._elapsed < stepMs) stepper.idle();
      for (let how = at.RESETS_FLAGS; this._elapsed >= stepMs && !stepper.core.isDestroyed; how = 0) {
        this._elapsed -= stepMs;
        this.#step(how + at.MORE_STEPS * Math.floor(this._elapsed / stepMs));
      }
      stepper.rethrow();
    }

    step(delta: number): void {
      if (this.#stepper.core.isDestroyed) return;
      this.#stepper.requireIdle('step');
      requireFinite('World.step', 'delta', delta);
      this.#stepper.core.stepLength[0] = delta;
      this.#step(0);
      this.#stepper.rethrow();
    }

    #step(how: number): void {
      this._treeDirty = true;
      this.#stepper.step(this.stepsLastFrame++ === 0 ? how | at.STARTS_FRAME : how);
      this._treeDirty = true;
      if (this.listenerCount('worldstep') > 0) this.emit('worldstep', this.#stepper.core.stepLength[0]);
    }

    override postUpdate(): void {
      const stepper = this.#stepper;
      const { core } = stepper;
      if (core.isDestroyed) return;
      stepper.requireIdle('postUpdate');
      const hasStepped = this.stepsLastFrame > 0;
      this.stepsLastFrame = 0;

      if (hasStepped || !this.isPaused) {
        if (hasStepped && this.#interpolates) measureTravel(core);
        stepper.prepareToDraw(hasStepped);
        if (core.isDestroyed) {
          stepper.rethrow();
          return;
        }

        if (this.#interpolates && this.fixedStep) {
          trailSprites(core, Math.max(0, 1 - this._elapsed / (this._frameTimeMS * this.timeScale)));
        }
      }
      stepper.links.forgetByHand();
      core.wasm.arcade_forget(core.pointer);
      this.#drawAndBury();
      stepper.rethrow();
    }

    /** The game's logic sees true positions. Only drawing sees those between steps. */
    #catchUp(): void {
      if (!this.#stepper.core.isDestroyed) trailSprites(this.#stepper.core, 0);
    }

    /** With no step counted, Phaser's `postUpdate` only draws the debug view and lets go of destroyed bodies. */
    #drawAndBury(): void {
      if (this.pendingDestroy.size > 0) {
        for (const body of listOf(this.pendingDestroy)) {
          if (body[STATE]?.core === this.#stepper.core) body[STATE].detach();
        }
      }
      this._treeDirty = false;
      if (this.drawDebug || this.pendingDestroy.size > 0) super.postUpdate();
      this._treeDirty = true;
    }

    #collideByHand(
      first: Operand,
      second: Operand | undefined,
      callback: MaybeCallback,
      process: MaybeCallback,
      context: unknown,
      overlapOnly: boolean,
      rule?: TileRule,
    ): boolean {
      if (this.#stepper.core.isDestroyed) return false;
      const pairing = this.#stepper.links.nextByHand();
      pairing.overlapOnly = overlapOnly;
      pairing.object1 = first;
      pairing.object2 = second;
      pairing.collideCallback = callback;
      pairing.processCallback = process;
      pairing.callbackContext = context;
      pairing.tileRule = rule;
      return this.#stepper.collideByHand(pairing);
    }

    collideObjects(
      first: Operand,
      second: Operand | undefined,
      callback: MaybeCallback,
      process: MaybeCallback,
      context: unknown,
      overlapOnly = false,
    ): boolean {
      // Games test pairs in nested loops, and nearly all of those are far apart.
      if (overlapOnly && stateOf(first)?.isApartFrom(stateOf(second))) return false;
      return this.#collideByHand(first, second, callback, process, context, overlapOnly);
    }

    collideSpriteVsTilesHandler(
      sprite: Operand,
      tiles: Tile[],
      callback: MaybeCallback,
      process: MaybeCallback,
      context: unknown,
      overlapOnly = false,
    ): boolean {
      const layers = [...new Set(tiles.map((tile) => tile.tilemapLayer))] as Operand;
      return this.#collideByHand(sprite, layers, callback, process, context, overlapOnly, {
        only: new Set(tiles),
      });
    }

    separate(
      first: Body,
      second: Body,
      process: MaybeCallback,
      context: unknown,
      overlapOnly?: boolean,
    ): boolean {
      return this.collideObjects(first, second, null, process, context, overlapOnly);
    }

    separateCircle(first: Body, second: Body, overlapOnly?: boolean): boolean {
      return this.separate(first, second, null, null, overlapOnly);
    }

    override shutdown(): void {
      for (const row of this.#stepper.core.rows) row?.detach();
      this.#stepper.links.forgetByHand();
      this._treeDirty = false;
      super.shutdown();
    }

    override destroy(): void {
      this.scene?.sys.events.off('preupdate', this.#catchUp, this);
      super.destroy();
      this.#stepper.core.destroy();
    }

    [LEND](call: string): Loan {
      return this.#stepper.core.lend(call);
    }
  }

  // Phaser has one of these for each kind of operand, all with the same parameters.
  const kinds = [
    'SpriteVsSprite',
    'SpriteVsGroup',
    'GroupVsGroup',
    'SpriteVsTilemapLayer',
    'GroupVsTilemapLayer',
  ];
  for (const kind of ['Handler', ...kinds]) {
    Object.assign(ArcadeWorld.prototype, { [`collide${kind}`]: ArcadeWorld.prototype.collideObjects });
  }
  return ArcadeWorld;
}
