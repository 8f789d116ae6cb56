// Phaser's World, colliding on the engine. Its configuration, helpers, trees and debug view stay Phaser's.
import { LEND, type Loan } from '../../runtime/arguments.js';
import { refuseNumber, requireBoolean, requireFinite } from '../../runtime/checks.js';
import { REWINDER, type Rewinder, type SpriteHooks } from '../../runtime/rewinder.js';
import { SIMULATION, defineHidden, requireWrites } from './body-extras.js';
import { colliderQueueClass } from './collider-queue.js';
import { SceneRewinder } from './marks/rewinder.js';
import {
  type Body,
  type Callback,
  type Operand,
  type Tile,
  type Tree,
  type World,
  bodyOf,
  isDynamic,
} from './phaser.js';
import { drawTileShapes } from './shape-view.js';
import { Simulation } from './simulation.js';
import type { ArcadeConfig } from './types.js';

/** Time beyond this is dropped, so that a stalled game does not freeze to catch up. */
const LONGEST_FRAME_MS = 5000;
/** Phaser has one method for each kind of operand, all with the same parameters. */
const HANDLERS = [
  'collideHandler',
  'collideSpriteVsSprite',
  'collideSpriteVsGroup',
  'collideGroupVsGroup',
  'collideSpriteVsTilemapLayer',
  'collideGroupVsTilemapLayer',
];

type MaybeCallback = Callback | null | undefined;
type OurWorld = World & { [SIMULATION]: Simulation };

interface StockWorld {
  add(body: Body): Body;
  remove(body: Body): void;
  postUpdate(): void;
  updateTree?(): void;
  destroy(): void;
}

export interface WorldClass {
  new (scene: Phaser.Scene, config: ArcadeConfig): World;
  prototype: StockWorld;
}

const isBullet = (body: Body): boolean => isDynamic(body) && Boolean(body.isBullet);

const collisions = {
  collideObjects(
    this: OurWorld,
    first: Operand,
    second: Operand | undefined,
    callback: MaybeCallback,
    process: MaybeCallback,
    context: unknown,
    overlapOnly = false,
  ): boolean {
    if (overlapOnly) {
      // Games test pairs in nested loops, and nearly all of those are far apart.
      const a = bodyOf(first);
      const b = bodyOf(second);
      if (a && b && !isBullet(a) && !isBullet(b) && !this.intersects(a, b)) return false;
    }
    return this[SIMULATION].collideByHand(first, second, callback, process, context, overlapOnly);
  },

  collideSpriteVsTilesHandler(
    this: OurWorld,
    sprite: Operand,
    tiles: Tile[],
    callback: MaybeCallback,
    process: MaybeCallback,
    context: unknown,
    overlapOnly = false,
  ): boolean {
    const layers = [...new Set(tiles.map((tile) => tile.tilemapLayer))] as Operand;
    return this[SIMULATION].collideByHand(sprite, layers, callback, process, context, overlapOnly, {
      only: new Set(tiles),
    });
  },

  separate(
    this: OurWorld,
    first: Body,
    second: Body,
    process: MaybeCallback,
    context: unknown,
    overlapOnly = false,
  ): boolean {
    return this[SIMULATION].collideByHand(first, second, null, process, context, overlapOnly);
  },
};

const stepping = {
  update(this: OurWorld, _time: number, delta: number): void {
    const simulation = this[SIMULATION];
    if (this.isPaused || this.bodies.size === 0 || simulation.isDestroyed) return;
    simulation.requireIdle('update');
    if (!Number.isFinite(delta)) requireFinite('World.update', 'delta', delta);
    const stepMs = this._frameTimeMS * this.timeScale;
    if (stepMs <= 0) refuseNumber('World.update', 'timeScale / fps', 'above 0', stepMs / 1000);

    const seconds = this.fixedStep ? this._frameTime : delta * 0.001;
    this._elapsed = this.fixedStep ? this._elapsed + Math.min(delta, LONGEST_FRAME_MS) : 0;
    const steps = !this.fixedStep ? 1 : this._elapsed >= stepMs ? Math.floor(this._elapsed / stepMs) : 0;
    if (steps > 0) {
      this._elapsed -= stepMs;
      this.stepsLastFrame = 1;
    }
    simulation.beginFrame(steps, seconds);
    while (this._elapsed >= stepMs && !simulation.isDestroyed) {
      this._elapsed -= stepMs;
      simulation.step(seconds);
      this.stepsLastFrame++;
    }
    simulation.rethrow();
  },

  step(this: OurWorld, delta: number): void {
    const simulation = this[SIMULATION];
    if (simulation.isDestroyed) return;
    simulation.requireIdle('step');
    requireFinite('World.step', 'delta', delta);
    simulation.step(delta);
    this.stepsLastFrame++;
    simulation.rethrow();
  },
};

function upkeep(phaser: typeof Phaser, stock: StockWorld): object {
  return {
    /** Nothing here needs the tree, so it is built only when the game asks for it. */
    get tree(): Tree {
      const world = this as unknown as World;
      if (world._treeDirty) world.updateTree();
      return world._dynamicTree;
    },

    set tree(tree: Tree) {
      (this as unknown as World)._dynamicTree = tree;
    },

    updateTree(this: World): void {
      this._treeDirty = false;
      if (stock.updateTree) stock.updateTree.call(this);
      else
        this._dynamicTree
          .clear()
          .load(Array.isArray(this.bodies.entries) ? this.bodies.entries : [...(this.bodies as Set<Body>)]);
    },

    add(this: OurWorld, body: Body): Body {
      if (body.physicsType !== undefined) this[SIMULATION].list(body);
      return stock.add.call(this, body);
    },

    remove(this: OurWorld, body: Body): void {
      this[SIMULATION].unlist(body);
      if (!isDynamic(body)) {
        stock.remove.call(this, body);
        return;
      }
      if (!this._treeDirty) this._dynamicTree.remove(body);
      this.bodies.delete(body);
    },

    postUpdate(this: OurWorld): void {
      const simulation = this[SIMULATION];
      if (simulation.isDestroyed) return;
      simulation.requireIdle('postUpdate');
      this.stepsLastFrame = 0;
      simulation.prepareToDraw();
      if (!simulation.isDestroyed) {
        simulation.endFrame();
        drawAndBury(this, stock);
        if (this.drawDebug) simulation.drawLanes();
      }
      simulation.rethrow();
    },

    destroy(this: OurWorld): void {
      const simulation = this[SIMULATION];
      (this.scene as Phaser.Scene | null)?.sys?.events?.off('preupdate', simulation.preUpdate, simulation);
      simulation.destroy();
      this._treeDirty = false;
      stock.destroy.call(this);
    },

    [REWINDER](this: OurWorld, call: string, hooks: SpriteHooks): Rewinder {
      return new SceneRewinder(phaser, this[SIMULATION].insides, hooks, call);
    },

    [LEND](this: OurWorld, call: string): Loan {
      return this[SIMULATION].lend(call);
    },
  };
}

/** With no step counted, Phaser's `postUpdate` only draws the debug view and lets go of destroyed bodies. */
function drawAndBury(world: World, stock: StockWorld): void {
  const buries = world.pendingDestroy.size > 0;
  if (!buries && !world.drawDebug) return;
  // Phaser 3 would build the tree, only to take them out of it.
  const wasDirty = world._treeDirty;
  if (buries && wasDirty) world._dynamicTree.clear();
  world._treeDirty = false;
  stock.postUpdate.call(world);
  world._treeDirty ||= wasDirty;
  if (world.drawDebug) drawTileShapes(world);
}

/** A constructor function and not a class, so that games can extend it as they would Phaser's own. */
export function worldClass(phaser: typeof Phaser, Stock: WorldClass): WorldClass {
  const { Arcade } = phaser.Physics;
  const ColliderQueue = colliderQueueClass(phaser);
  const { Tilemap } = Arcade as unknown as { Tilemap?: { ProcessTileSeparationX: () => void } };
  const snapsToTiles = (Tilemap?.ProcessTileSeparationX.length ?? 0) > 2;

  const colliderUpdate = Arcade.Collider.prototype.update;

  function ArcadeWorld(this: OurWorld, scene: Phaser.Scene, config: ArcadeConfig): void {
    const {
      carryWrites = false,
      carryStacks = false,
      interpolate = false,
      writes = 'auto',
      debug,
      explain = Boolean(debug),
    } = config ?? {};
    const call = 'Arcade configuration';
    requireBoolean(call, 'carryWrites', carryWrites);
    requireBoolean(call, 'carryStacks', carryStacks);
    requireBoolean(call, 'interpolate', interpolate);
    requireBoolean(call, 'explain', explain);
    requireWrites(call, writes);

    (Stock as unknown as typeof ArcadeWorld).call(this, scene, config);
    this._treeDirty = false;
    this.colliders = new ColliderQueue();
    const world = this as unknown as Phaser.Physics.Arcade.World;
    const simulation = new Simulation(this, {
      writes,
      carryWrites,
      carryStacks,
      interpolate,
      explain,
      snapsToTiles,
      colliderUpdate,
      makeMatrix: () => new phaser.GameObjects.Components.TransformMatrix(),
      makeBody: (isStatic) => new (isStatic ? Arcade.StaticBody : Arcade.Body)(world) as unknown as Body,
    });
    defineHidden(this, SIMULATION, simulation);
    scene.sys.events?.on('preupdate', simulation.preUpdate, simulation);
  }

  const handlers = Object.fromEntries(HANDLERS.map((name) => [name, collisions.collideObjects]));
  ArcadeWorld.prototype = Object.create(Stock.prototype, {
    ...Object.getOwnPropertyDescriptors({ ...handlers, ...collisions, ...stepping }),
    ...Object.getOwnPropertyDescriptors(upkeep(phaser, Stock.prototype)),
    constructor: { value: ArcadeWorld, writable: true, configurable: true },
  }) as object;
  return ArcadeWorld as unknown as WorldClass;
}
