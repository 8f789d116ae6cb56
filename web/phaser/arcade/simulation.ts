// One world's engine: the frame's steps, the calls by hand, and the settling before it is drawn.
import { ArcadeCore, CALL } from '../../bindings/arcade-core.js';
import { TL_ERR_BUSY } from '../../bindings/generated.js';
import type { Loan } from '../../runtime/arguments.js';
import { throwAll } from '../../runtime/errors.js';
import type { ArcadeHost } from '../../runtime/imports.js';
import { errorFor } from '../../runtime/status.js';
import { Bodies } from './bodies.js';
import { surfaceVelocityOf } from './body-extras.js';
import { Callbacks } from './callbacks.js';
import { Colliders } from './colliders.js';
import type { Conveyors } from './conveyors.js';
import { Host } from './host.js';
import { Interpolation, pendingShareOf } from './interpolation.js';
import { drawLanes } from './lane-debug.js';
import type { LayerSource } from './layer-source.js';
import { Operands } from './operands.js';
import {
  type Body,
  type Callback,
  type DynamicBody,
  type Layer,
  type Operand,
  type TileRule,
  type World,
  forEachIn,
  isDynamic,
} from './phaser.js';
import { Places } from './places.js';
import { Queries } from './queries.js';
import { Roster } from './roster.js';
import { Rounds } from './rounds.js';
import { Scripts } from './scripts.js';
import type { Splitters } from './splitters.js';
import { Sprites } from './sprites.js';
import { type BodyMaker, Steerer } from './steering.js';
import { TileTickets } from './tile-tickets.js';
import { type TreeFollower, followTree } from './trees.js';
import { giveShapeAndGait } from './walking.js';
import type { Writes } from './types.js';

/** A world that is never drawn still forgets its calls by hand, after this many. */
const MOST_CALLS_BY_HAND = 1 << 16;

export interface SimulationOptions {
  writes: Writes;
  carryWrites: boolean;
  carryStacks: boolean;
  interpolate: boolean;
  explain: boolean;
  /** What differs between versions of Phaser, and what is made with its classes. */
  snapsToTiles: boolean;
  colliderUpdate: unknown;
  makeMatrix(): Phaser.GameObjects.Components.TransformMatrix;
  makeBody: BodyMaker;
}

/** What a timeline saves and loads. */
export interface Insides {
  readonly simulation: Simulation;
  readonly world: World;
  readonly core: ArcadeCore;
  readonly roster: Roster;
  readonly operands: Operands;
  readonly colliders: Colliders;
  readonly sprites: Sprites;
  readonly bodies: Bodies;
  readonly places: Places;
  readonly interpolation: Interpolation | undefined;
}

export class Simulation implements TreeFollower {
  readonly writes: Writes;
  hasSurfaceBelts = false;
  /** The sprites have been read, and have yet to be drawn. */
  isFrameOpen = false;
  readonly queries: Queries;
  private readonly places: Places;
  private readonly world: World;
  private readonly core: ArcadeCore;
  private readonly roster: Roster;
  private readonly operands: Operands;
  private readonly colliders: Colliders;
  private readonly callbacks: Callbacks;
  private readonly sprites: Sprites;
  private readonly bodies: Bodies;
  private readonly rounds: Rounds;
  private readonly scripts: Scripts;
  private readonly steerer: Steerer;
  private readonly interpolation: Interpolation | undefined;
  /** How many calls are under way, one inside another. */
  private depth = 0;
  private callsByHand = 0;

  constructor(world: World, options: SimulationOptions) {
    const {
      snapsToTiles,
      carryWrites: carriesWrites,
      carryStacks: carriesStacks,
      explain: explains,
      interpolate: interpolates,
    } = options;
    const core = new ArcadeCore({ snapsToTiles, carriesWrites, carriesStacks, explains, interpolates });
    const roster = new Roster(core, (body, slot) => this.welcome(body, slot));
    this.world = world;
    this.core = core;
    this.roster = roster;
    this.writes = options.writes;
    this.operands = new Operands(core, roster);
    this.colliders = new Colliders(core, this.operands, world, options.colliderUpdate);
    this.callbacks = new Callbacks(core, world, roster, this.colliders);
    this.sprites = new Sprites([options.makeMatrix(), options.makeMatrix()]);
    this.bodies = new Bodies(
      core,
      world,
      roster,
      this.sprites,
      options.writes,
      this.callbacks.errors,
      (slot) => this.places.noteShift(slot),
    );
    const tickets = new TileTickets();
    this.rounds = new Rounds(core, this.colliders, this.callbacks, this.bodies, tickets);
    this.interpolation = options.interpolate ? new Interpolation(core, roster) : undefined;
    this.places = new Places(core, roster, this.sprites, this.bodies, this.interpolation);
    this.queries = new Queries(core, world, roster, this.places, this.colliders, () =>
      this.bindNewColliders(0),
    );
    this.scripts = new Scripts(world.scene, roster);
    this.steerer = new Steerer(core, world, roster, options.makeBody);
    const { colliders, bodies, places, queries, scripts, steerer } = this;
    core.host = new Host(core.owner, {
      world,
      roster,
      colliders,
      bodies,
      places,
      queries,
      scripts,
      steerer,
      tickets,
    });
    followTree(world.staticTree, this);
  }

  get conveyors(): Conveyors {
    return this.rounds.conveyors;
  }

  get isDestroyed(): boolean {
    return this.callbacks.isSilenced;
  }

  get isBusy(): boolean {
    return this.depth > 0;
  }

  get insides(): Insides {
    const { world, core, roster, operands, colliders, sprites, bodies, places, interpolation } = this;
    return {
      simulation: this,
      world,
      core,
      roster,
      operands,
      colliders,
      sprites,
      bodies,
      places,
      interpolation,
    };
  }

  /** For work that may have the engine read Phaser's objects. */
  inside(work: () => void): void {
    this.places.noteChange();
    const outer = this.enter();
    try {
      work();
    } finally {
      this.leave(outer);
    }
  }

  requireIdle(method: string): void {
    if (this.depth > 0) throw errorFor(TL_ERR_BUSY, `World.${method}`);
  }

  private enter(): ArcadeHost {
    this.depth++;
    this.core.writeSettings(this.world, this.hasSurfaceBelts);
    this.core.noteGameCode();
    return this.core.enter();
  }

  private leave(outer: ArcadeHost): void {
    const failure = this.core.takeFailure();
    if (failure !== undefined) this.callbacks.errors.push(failure);
    this.core.leave(outer);
    if (--this.depth === 0 && this.isDestroyed) this.core.destroy();
  }

  /** Throws what callbacks have thrown, from the `first` error on. */
  rethrow(first = 0): void {
    const { errors } = this.callbacks;
    if (errors.length > first) throwAll(errors.splice(first), CALL);
  }

  /** Before anything else in the scene's frame. */
  preUpdate(): void {
    this.interpolation?.catchUp();
    this.scripts.beginFrame();
    this.places.noteChange();
  }

  /** Reads the sprites, and makes the first of the frame's `steps` if it has any. */
  beginFrame(steps: number, delta: number): void {
    const { core, bodies } = this;
    this.interpolation?.catchUp();
    const outer = this.enter();
    try {
      // A game that updates twice before drawing would lose the first motion.
      if (bodies.isFrameStepped) bodies.endFrame();
      this.isFrameOpen = true;
      core.wasm.arcade_begin_frame(core.pointer);
      if (steps > 0) core.wasm.arcade_begin_step(core.pointer, delta);
      const hearsBounds = this.hearsBounds;
      bodies.beginFrame(steps, delta);
      if (steps > 0) this.collideAll(hearsBounds);
      else bodies.writeBack();
    } finally {
      this.leave(outer);
    }
    if (steps > 0) this.endStep(delta);
  }

  step(delta: number): void {
    if (!this.isFrameOpen) this.beginFrame(0, delta);
    const outer = this.enter();
    try {
      this.core.wasm.arcade_begin_step(this.core.pointer, delta);
      const hearsBounds = this.hearsBounds;
      this.bodies.step(delta);
      this.collideAll(hearsBounds);
    } finally {
      this.leave(outer);
    }
    this.endStep(delta);
  }

  /** Asked before the bodies move, since a listener may remove itself. */
  private get hearsBounds(): boolean {
    return this.world.listenerCount('worldbounds') > 0;
  }

  private collideAll(hasRunGameCode: boolean): void {
    const { world } = this;
    world._treeDirty = world.useTree;
    this.places.noteChange();
    this.bodies.writeBack();
    if (hasRunGameCode) this.callbacks.noteRun();
    this.colliders.bindAll();
    this.rounds.step();
    this.places.noteChange();
    world._treeDirty = world.useTree;
  }

  private endStep(delta: number): void {
    if (this.isDestroyed || this.world.listenerCount('worldstep') === 0) return;
    try {
      this.world.emit('worldstep', delta);
    } catch (error) {
      this.callbacks.errors.push(error);
    }
    if (!this.isDestroyed && this.core.hasUnsettled) this.settle(false);
  }

  private settle(isBeforeDrawing: boolean): void {
    const outer = this.enter();
    try {
      this.bindNewColliders();
      this.colliders.refreshAll();
      this.rounds.settle(isBeforeDrawing);
    } finally {
      this.leave(outer);
    }
  }

  /**
   * Between steps, colliders that have come or gone count at once, unless that would forget the calls by hand. `depth` is
   * how many calls are under way if the caller's is the only one.
   */
  private bindNewColliders(depth = 1): void {
    if (this.depth === depth && this.world.colliders.hasChanges && !this.colliders.hasCallsByHand)
      this.colliders.bindAll();
  }

  /** Brings the game objects up to date, with what the game has written since the last step. */
  prepareToDraw(): void {
    if (this.isFrameOpen) {
      const outer = this.enter();
      try {
        this.bodies.endFrame();
      } finally {
        this.leave(outer);
      }
    }
    this.isFrameOpen = false;
    this.places.noteChange();
    if (!this.isDestroyed && !this.world.isPaused && this.core.hasUnsettled) this.settle(true);
  }

  endFrame(): void {
    forEachIn(this.world.pendingDestroy, this.unlist);
    this.forgetCallsByHand();
    this.interpolation?.catchUp();
    this.interpolation?.trail(pendingShareOf(this.world));
  }

  private forgetCallsByHand(): void {
    this.callsByHand = 0;
    this.colliders.forgetByHand();
    this.conveyors.endFrame();
    this.operands.sweep();
    this.roster.sweep();
  }

  /** Resolves and reports one pairing at once, and returns whether anything met. */
  collideByHand(
    first: Operand,
    second: Operand | undefined,
    onCollide: Callback | null | undefined,
    onProcess: Callback | null | undefined,
    context: unknown,
    isOverlap: boolean,
    rule?: TileRule,
  ): boolean {
    if (this.isDestroyed) return false;
    const { colliders } = this;
    const errorCount = this.callbacks.errors.length;
    if (this.depth === 0 && ++this.callsByHand > MOST_CALLS_BY_HAND) this.forgetCallsByHand();
    const outer = this.enter();
    let hasMet: boolean;
    try {
      if (!isOverlap) this.bindNewColliders();
      const binding = colliders.open(first, second, isOverlap, rule);
      binding.setCallbacks(onCollide, onProcess, context);
      colliders.join(binding, true);
      hasMet = this.rounds.byHand(binding);
      if (binding.isOverlap) colliders.pop(binding);
    } finally {
      this.leave(outer);
    }
    this.rethrow(errorCount);
    return hasMet;
  }

  private welcome(body: Body, slot: number): void {
    if (surfaceVelocityOf(body)) this.hasSurfaceBelts = true;
    this.sprites.makeRoom(slot);
    giveShapeAndGait(this.core.world, slot, body);
    this.places.add(slot, body);
    if (!isDynamic(body)) this.reread(slot);
    else if (body.gameObject) this.sprites.agree(slot, body, body.gameObject);
  }

  private reread(slot: number): void {
    const outer = this.core.enter();
    this.core.wasm.arcade_reread(this.core.pointer, slot);
    this.core.leave(outer);
  }

  list(body: Body): void {
    if (this.isDestroyed) return;
    this.roster.list(body);
    if (body.gameObject) this.operands.noteBodyOf(body.gameObject);
  }

  readonly unlist = (body: Body): void => {
    if (!this.isDestroyed) this.roster.unlist(body);
  };

  inserted(body: Body): void {
    if (this.isDestroyed) return;
    const slot = this.roster.list(body);
    this.reread(slot);
    this.places.noteMove(slot);
    this.core.noteStaticTreeChange();
  }

  removed(body: Body): void {
    this.unlist(body);
    if (!this.isDestroyed) this.core.noteStaticTreeChange();
  }

  cleared(): void {
    if (this.isDestroyed) return;
    this.roster.unlistStatics();
    this.core.noteStaticTreeChange();
  }

  noteReset(body: Body): void {
    const slot = this.isDestroyed ? undefined : this.roster.find(body);
    if (slot === undefined) return;
    this.core.wasm.arcade_note_reset(this.core.pointer, slot);
    this.places.noteMove(slot);
  }

  moveBy(body: DynamicBody, dx: number, dy: number): void {
    if (this.isDestroyed || !body.enable) return;
    this.core.wasm.arcade_move_by(this.core.pointer, this.roster.slotOf(body), dx, dy);
  }

  splittersOf(layer: Layer): Splitters {
    return (this.operands.partsOf(layer as Operand, false)[0] as LayerSource).useSplitters();
  }

  drawLanes(): void {
    drawLanes(this.world as unknown as Phaser.Physics.Arcade.World, this.colliders);
  }

  lend(call: string, body?: Body): Loan {
    return { ...this.steerer.lend(call, body), lender: this.core };
  }

  /** From inside a call, the engine is freed once that has ended. */
  destroy(): void {
    this.interpolation?.catchUp();
    this.callbacks.isSilenced = true;
    this.operands.dispose();
    this.scripts.dispose();
    if (this.depth === 0) this.core.destroy();
  }
}
