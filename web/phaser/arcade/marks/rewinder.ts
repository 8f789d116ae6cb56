// Makes a scene's Arcade world a part of a timeline. Phaser's objects are put back first, and then the engine's record of them.
import { ArcadeMarks } from '../../../bindings/arcade-marks.js';
import { refuseDestroyed } from '../../../runtime/checks.js';
import { throwAll } from '../../../runtime/errors.js';
import { type Rewinder, type SpriteHooks, Stage, refuseBusy } from '../../../runtime/rewinder.js';
import type { SavedFrame } from '../bodies.js';
import type { SavedBinding } from '../binding.js';
import type { SavedConveyors } from '../conveyors.js';
import { pendingShareOf } from '../interpolation.js';
import { type SavedOperands, isLayer } from '../operands.js';
import type { Body, TreeNode } from '../phaser.js';
import type { SavedRoster } from '../roster.js';
import type { Insides } from '../simulation.js';
import { givePolygons } from '../walking.js';
import {
  type BodyStates,
  describeBody,
  describeWorld,
  loadBodies,
  loadParents,
  loadSwitches,
  saveBodies,
} from './body-states.js';
import { Cast, type Presence, type Roll } from './cast.js';
import { type SavedColliders, loadColliders, renewOperand, saveColliders } from './colliders.js';
import { type OperandStates, describeOperand, loadOperands, saveOperands } from './operand-states.js';
import { copyTree } from './trees.js';
import { type SavedTiles, TileJournal } from './tiles.js';

const REWIND = 'Timeline.rewind';

interface Saved {
  readonly roll: Roll;
  readonly states: BodyStates;
  readonly tiles: SavedTiles;
  readonly colliders: SavedColliders;
  readonly operandStates: OperandStates;
  readonly staticTree: TreeNode;
  /** Only if it has been built since the last step. */
  readonly dynamicTree: TreeNode | undefined;
  readonly engine: Uint8Array<ArrayBuffer>;
  readonly conveyors: SavedConveyors;
  readonly slotted: readonly (Presence | undefined)[];
  readonly roster: SavedRoster;
  readonly operands: SavedOperands;
  readonly bindings: readonly SavedBinding[];
  readonly decisions: Uint8Array<ArrayBuffer>;
  readonly agreed: Float64Array;
  readonly frame: SavedFrame;
  readonly isFrameOpen: boolean;
}

/** All the timelines of a world share one. */
const journals = /* @__PURE__ */ new WeakMap<object, TileJournal>();

export class SceneRewinder implements Rewinder<Saved> {
  readonly name = 'physics.world';
  readonly stage = Stage.Physics;
  private readonly insides: Insides;
  private readonly marks: ArcadeMarks;
  private readonly cast: Cast;
  private readonly tiles: TileJournal;
  private staticTree: { readonly version: number; readonly copy: TreeNode } | undefined;
  /** What a load has left for `settle`. */
  private loaded: Saved | undefined;

  constructor(phaser: typeof Phaser, insides: Insides, hooks: SpriteHooks, call: string) {
    const { world, core } = insides;
    this.insides = insides;
    this.requireRest(call);
    this.marks = new ArcadeMarks(core);
    this.cast = new Cast(world, hooks);
    this.tiles = journals.get(core) ?? new TileJournal(phaser, world.scene);
    journals.set(core, this.tiles);
  }

  save(call: string): Saved {
    const { world, simulation, roster, operands, colliders, sprites, bodies } = this.insides;
    this.requireRest(call);
    const roll = this.takeRoll();
    for (const presence of roll.presences) presence.isMarked = true;
    const version = this.marks.staticTreeVersion;
    if (this.staticTree?.version !== version)
      this.staticTree = { version, copy: copyTree(world.staticTree.data) };
    const followed = operands.save();
    return {
      roll,
      states: this.withTruePlaces(() => saveBodies(world, roll.presences)),
      tiles: this.tiles.save(),
      colliders: saveColliders(world),
      operandStates: saveOperands(world, followed, roll),
      staticTree: this.staticTree.copy,
      dynamicTree: world._treeDirty ? undefined : copyTree(world._dynamicTree.data),
      engine: this.marks.save(call),
      conveyors: simulation.conveyors.save(),
      slotted: roster.bodies.map((body) => body && roll.byBody.get(body)),
      roster: roster.save(),
      operands: followed,
      bindings: colliders.save(),
      decisions: this.marks.saveDecisions(call),
      agreed: sprites.save(roster.bodies.length),
      frame: bodies.save(),
      isFrameOpen: simulation.isFrameOpen,
    };
  }

  verify({ roll, operands }: Saved, call: string, remade: Set<object>): void {
    this.requireRest(call);
    if (
      operands.entries.some(
        ({ operand, layerId }) => layerId !== undefined && isLayer(operand) && !operand.layer,
      )
    )
      throw new Error(`${call}: a tilemap layer was destroyed after the mark`);
    this.cast.verify(roll, this.takeRoll(), call, remade);
  }

  prepare({ roll }: Saved, call: string): void {
    this.cast.prepare(roll, call);
  }

  load(saved: Saved): void {
    const { world, interpolation } = this.insides;
    const { roll, states } = saved;
    const errors: unknown[] = [];
    interpolation?.catchUp();
    this.cast.dismiss(roll, this.takeRoll(), errors);
    loadSwitches(roll.presences, states, errors);
    loadParents(roll.presences, states, errors);

    // From here on, none of the game's code runs.
    this.cast.list(roll);
    loadBodies(world, roll.presences, states);
    this.tiles.load(saved.tiles);
    loadOperands(saved.operandStates, roll);
    loadColliders(world, saved.colliders);
    world.staticTree.data = copyTree(saved.staticTree);
    world._treeDirty = saved.dynamicTree === undefined;
    if (saved.dynamicTree) world._dynamicTree.data = copyTree(saved.dynamicTree);
    this.loadEngine(saved);
    this.loaded = saved;
    throwAll(errors, REWIND);
  }

  /** A collider may have an array of the game's, which is loaded after the world is. */
  settle(): void {
    const { simulation, operands, colliders, interpolation } = this.insides;
    const saved = this.loaded;
    this.loaded = undefined;
    if (!saved || simulation.isDestroyed) return;
    simulation.inside(() => {
      colliders.load(
        saved.bindings.map((binding) => ({
          ...binding,
          object1: renewOperand(binding.object1),
          object2: renewOperand(binding.object2),
        })),
      );
      operands.follow(saved.operands, renewOperand);
      this.marks.loadDecisions(REWIND, saved.decisions);
      simulation.conveyors.load(saved.conveyors);
    });
    if (!saved.isFrameOpen) interpolation?.trail(pendingShareOf(this.insides.world));
    simulation.rethrow();
  }

  release({ engine, decisions }: Saved): void {
    this.marks.copier.release(decisions);
    this.marks.copier.release(engine);
  }

  describe(call: string): unknown {
    const { world, roster, simulation } = this.insides;
    this.requireRest(call);
    const { presences, hashedCount, dynamics, statics, groups, byBody } = this.takeRoll();
    const places = new Map(presences.map((presence, index) => [presence, index]));
    const placeOf = (body: Body): number | undefined => places.get(byBody.get(body) as Presence);
    const { lanes, touches, calls } = simulation.conveyors.save();
    const hashed = presences.slice(0, hashedCount);
    return {
      bodies: this.withTruePlaces(() => hashed.map((presence) => describeBody(world, presence))),
      inWorld: { dynamic: dynamics.length, static: statics.length },
      groups: [...groups.values()]
        .filter(({ length }) => length > 0)
        .map((members) => members.map((member) => places.get(member))),
      colliders: world.colliders.list().map(({ active, object1, object2, tileRule }) => ({
        active,
        object1: describeOperand(object1, placeOf),
        object2: describeOperand(object2, placeOf),
        touches: ((tileRule?.touches && touches.get(tileRule.touches)) ?? []).map(({ body, index }) => [
          placeOf(body),
          index,
        ]),
      })),
      tiles: this.tiles.describe(),
      lanes,
      callsThatLanesHeed: calls.last.length + calls.current.length,
      ...describeWorld(world),
      engine: {
        bodies: hashed
          .map(({ body }) => roster.find(body))
          .map((slot) => (slot === undefined ? slot : this.marks.hashBody(slot))),
        ids: this.marks.hashSlots(),
      },
    };
  }

  private requireRest(call: string): void {
    const { simulation } = this.insides;
    if (simulation.isDestroyed) refuseDestroyed(call, 'physics world');
    if (simulation.isBusy) refuseBusy(call, 'the physics world is calling back');
  }

  private takeRoll(): Roll {
    return this.cast.takeRoll(this.insides.operands.listGroups(), this.insides.roster.bodies);
  }

  /** With `interpolate`, game objects are where they are drawn until the next frame begins. */
  private withTruePlaces<Result>(read: () => Result): Result {
    const { interpolation } = this.insides;
    const wasTrailing = interpolation?.isTrailing;
    interpolation?.catchUp();
    const result = read();
    if (wasTrailing) interpolation.trail(pendingShareOf(this.insides.world));
    return result;
  }

  private loadEngine(saved: Saved): void {
    const { core, simulation, roster, operands, colliders, sprites, bodies, places } = this.insides;
    colliders.unbindAll();
    operands.keepLayersOf(saved.operands);
    this.marks.load(REWIND, saved.engine);
    roster.load(
      saved.slotted.map((presence) => presence?.body),
      saved.roster,
    );
    roster.bodies.forEach((body, slot) => {
      if (!body) return;
      givePolygons(core.world, slot, body);
      places.add(slot, body);
    });
    sprites.load(saved.agreed);
    bodies.load(saved.frame);
    simulation.isFrameOpen = saved.isFrameOpen;
    this.staticTree = { version: this.marks.staticTreeVersion, copy: saved.staticTree };
  }
}
