/// <reference types="phaser" preserve="true" />
// The types of what the drop-in adds to Phaser's Arcade physics.
import type { TileBelt } from '../../physics/lane-options.js';

/** Belt velocities in pixels a second, by tile index. Change one to stop or reverse its belts. */
export type Belts = Record<number, { x?: number; y?: number }>;

/**
 * By tile index: a velocity in pixels a second, with lanes a splitter, or a function that gives either for a tile. A
 * change to the table counts from the next step.
 */
export type BeltEntries<Member = Phaser.Types.Physics.Arcade.GameObjectWithBody> = Record<
  number,
  | TileBelt<Member, Phaser.Tilemaps.Tile>
  | ((tile: Phaser.Tilemaps.Tile) => TileBelt<Member, Phaser.Tilemaps.Tile> | null | undefined)
>;

export interface BeltOptions {
  /** Keeps bodies to the belts' centre lines, where they queue, merge and split without pushing. */
  lanes?: boolean;
  /** Turns and flips each entry with its tile. */
  orient?: boolean;
}

/** What `physics.add.belts` gives. `x` and `y` are a tile's column and row, and both methods need lanes. */
export interface BeltCollider extends Phaser.Physics.Arcade.Collider {
  /** The index of the exit that a splitter tries first. Replacing its tile sets it to 0. */
  getTurn(x: number, y: number): number;
  setTurn(x: number, y: number, turn: number): void;
}

/** Gets a member of the first argument of `tileRules`, and a tile. */
export type TileCallback<Member = Phaser.Types.Physics.Arcade.GameObjectWithBody> = (
  sprite: Member,
  tile: Phaser.Tilemaps.Tile,
) => void;

/** What a layer's tiles are to some bodies, whatever the layer's own collision settings are. */
export interface TileRules<Member = Phaser.Types.Physics.Arcade.GameObjectWithBody> {
  /** The indices of the tiles that stop them. */
  solid?: readonly number[];
  /** The indices of the tiles that stop them only from above. */
  oneWay?: readonly number[];
  /** By tile index: called in every step in which one of them overlaps such a tile, or is stopped by it. */
  on?: Record<number, TileCallback<Member>>;
  /** By tile index: called once, when one of them first touches any such tile. */
  enter?: Record<number, TileCallback<Member>>;
  /** By tile index: called once, with the last such tile that it touched, when it touches none. */
  exit?: Record<number, TileCallback<Member>>;
}

/**
 * What a write to a body's position does. `'move'` stops at walls and pushes, and `'place'` acts as in Phaser. `'auto'`
 * places what a tween or a path follower writes, and moves the rest.
 */
export type Writes = 'auto' | 'move' | 'place';

/** Phaser's `physics.arcade` configuration, with the drop-in's additions. */
export type ArcadeConfig = Phaser.Types.Physics.Arcade.ArcadeWorldConfig & {
  /** Whether an immovable body that is moved by a tween or by assignment carries its riders. */
  carryWrites?: boolean;
  /** Whether a moving platform carries a whole stack, and not only what stands on it. */
  carryStacks?: boolean;
  /** Whether game objects are drawn between steps, for screens that are faster than the physics. */
  interpolate?: boolean;
  /** What a write to a position does, for bodies that do not say. */
  writes?: Writes;
  /** Whether to log where a write is stopped or a body is lifted out of a solid. By default it follows `debug`. */
  explain?: boolean;
};

/** Phaser's configuration of a physics group, with the `softness` of its members. */
export type SoftGroupConfig = Phaser.Types.Physics.Arcade.PhysicsGroupConfig &
  Phaser.Types.GameObjects.Group.GroupCreateConfig & { softness: number };

declare global {
  /* eslint-disable-next-line @typescript-eslint/no-namespace -- Phaser declares its types as a global namespace */
  namespace Phaser.Physics.Arcade {
    interface Body {
      /** Makes the body a belt, in pixels a second: for what it stops, or else for what it overlaps. */
      surfaceVelocity: Phaser.Math.Vector2;
      /** What a write to its position does. By default it is the world's setting. */
      writes: Writes;
      /**
       * Seconds. Two movable bodies use the larger of their values. They may overlap, and each step removes
       * `1 - exp(-dt / softness)` of that. At 0 a body is hard. A circle that is given none yields a little in a crowd.
       */
      softness: number;
      setSoftness(softness: number): this;
      /** Whether its overlaps are found along its whole path, and called back in the order in which it reaches them. */
      isBullet: boolean;
      /** Moves the body, in pixels. However long the move is, it stops at walls and pushes what it can. */
      moveBy(dx: number, dy: number): this;
    }

    interface StaticBody {
      /** Makes the body a belt, in pixels a second: for what it stops, or else for what it overlaps. */
      surfaceVelocity: Phaser.Math.Vector2;
    }

    interface Factory {
      /** A group that gives each member's body a `softness`. */
      group(config: SoftGroupConfig): Phaser.Physics.Arcade.Group;
      group(children: Phaser.GameObjects.GameObject[], config: SoftGroupConfig): Phaser.Physics.Arcade.Group;
      /** Makes tiles carry `bodies`: a solid tile what stands on it, and any other what overlaps it. */
      belts<Member = Phaser.Types.Physics.Arcade.GameObjectWithBody>(
        bodies: Phaser.Types.Physics.Arcade.ArcadeColliderType,
        layer: Phaser.Tilemaps.TilemapLayer | { isTilemap: boolean },
        belts: BeltEntries<Member>,
        options?: BeltOptions,
      ): BeltCollider;
      /** Gives `bodies` their own rules for the tiles of a layer. */
      tileRules<Member = Phaser.Types.Physics.Arcade.GameObjectWithBody>(
        bodies: Phaser.Types.Physics.Arcade.ArcadeColliderType,
        layer: Phaser.Tilemaps.TilemapLayer | { isTilemap: boolean },
        rules: TileRules<Member>,
      ): Phaser.Physics.Arcade.Collider;
    }
  }
}
