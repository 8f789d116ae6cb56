/// <reference types="phaser" preserve="true" />
// The types of what the drop-in adds to Phaser's Arcade physics.

/** Belt velocities in pixels a second, by tile index. Change one to stop or reverse its belts. */
export type Belts = Record<number, { x?: number; y?: number }>;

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
  /** Whether game objects are drawn between steps, for screens that are faster than the physics. */
  interpolate?: boolean;
  /** What a write to a position does, for bodies that do not say. */
  writes?: Writes;
  /** Whether to log where a write is stopped or a body is lifted out of a solid. By default it follows `debug`. */
  explain?: boolean;
};

declare global {
  /* eslint-disable-next-line @typescript-eslint/no-namespace -- Phaser declares its types as a global namespace */
  namespace Phaser.Physics.Arcade {
    interface Body {
      /** Makes the body a belt, in pixels a second: for what it stops, or else for what it overlaps. */
      surfaceVelocity: Phaser.Math.Vector2;
      /** What a write to its position does. By default it is the world's setting. */
      writes: Writes;
      /** Moves the body, in pixels. However long the move is, it stops at walls and pushes what it can. */
      moveBy(dx: number, dy: number): this;
    }

    interface StaticBody {
      /** Makes the body a belt, in pixels a second: for what it stops, or else for what it overlaps. */
      surfaceVelocity: Phaser.Math.Vector2;
    }

    interface Factory {
      /** Makes tiles carry `bodies`: a solid tile what stands on it, and any other what overlaps it. */
      belts(
        bodies: Phaser.Types.Physics.Arcade.ArcadeColliderType,
        layer: Phaser.Tilemaps.TilemapLayer | { isTilemap: boolean },
        belts: Belts,
      ): Phaser.Physics.Arcade.Collider;
      /** Gives `bodies` their own rules for the tiles of a layer. */
      tileRules<Member = Phaser.Types.Physics.Arcade.GameObjectWithBody>(
        bodies: Phaser.Types.Physics.Arcade.ArcadeColliderType,
        layer: Phaser.Tilemaps.TilemapLayer | { isTilemap: boolean },
        rules: TileRules<Member>,
      ): Phaser.Physics.Arcade.Collider;
    }
  }
}
