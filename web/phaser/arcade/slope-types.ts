/// <reference types="phaser" preserve="true" />
// The types of what the drop-in adds to Phaser for slopes and queries.
import type { Cone } from '../../physics/query-arguments.js';
import type { Shape } from '../../physics/shapes.js';
import type { Point } from '../../physics/values.js';

/** Where a ray or a probe stopped. One of `body` and `tile` is null, and at the world's bounds all three are. */
export interface SceneHit extends Point {
  /** The body's, or the tile's layer. */
  gameObject: Phaser.GameObjects.GameObject | null;
  body: Phaser.Physics.Arcade.Body | Phaser.Physics.Arcade.StaticBody | null;
  tile: Phaser.Tilemaps.Tile | null;
  /** Of length 1, pointing out of what was hit. */
  normal: Point;
  /** From 0 at the start to 1 at the end. */
  fraction: number;
}

/** Anything that a collider takes, or a list of such. */
export type Targets =
  Phaser.Types.Physics.Arcade.ArcadeColliderType | { isTilemap: boolean } | readonly Targets[];

declare global {
  /* eslint-disable-next-line @typescript-eslint/no-namespace -- Phaser declares its types as a global namespace */
  namespace Phaser.Physics.Arcade {
    interface Body {
      /** The steepest face that is floor to it, in degrees; 50 unless it is set. */
      maxSlope: number;
      /** Whether it stays on the ground downhill and over crests; true unless it is set. */
      sticksToSlopes: boolean;
      /** The highest step that it climbs from the ground, in pixels; 0 unless it is set. */
      stepHeight: number;
      /** How far it is moved aside when it rises into a corner, in pixels; 0 unless it is set. */
      cornerCorrection: number;
      /** The normal of the floor that it stands on, or zero. The vector is reused. */
      readonly floorNormal: Phaser.Math.Vector2;
      /** Lets it fall through the one-way surface that it stands on, and no other. */
      dropThrough(): this;
      /** The first solid that it would meet on a move, or null. It does not move. A hit fills `out`, if that is given. */
      probe(dx: number, dy: number, out?: Partial<SceneHit>): SceneHit | null;
      /** Whether a box is free of all that is solid to this body, as before it stands up. One-way solids do not count. */
      fits(x: number, y: number, width: number, height: number): boolean;
    }

    interface Factory {
      /** Adds a static body of any shape, in pixels from `x` and `y`. Its game object is a zone around the shape. */
      staticPolygon(x: number, y: number, points: Shape): Phaser.GameObjects.Zone & { body: StaticBody };
    }

    interface ArcadePhysics {
      /** Replaces the shapes of a layer's tiles: by tile index, or with no table, from Tiled's collision editor. */
      setTileShapes(
        layer: Phaser.Tilemaps.TilemapLayer | { isTilemap: boolean },
        shapes?: Readonly<Record<number, Shape>>,
      ): this;
      /** The first target from one point to another, or null. A hit fills `out`, if that is given. */
      castRay(
        x1: number,
        y1: number,
        x2: number,
        y2: number,
        targets: Targets,
        out?: Partial<SceneHit>,
      ): SceneHit | null;
      /** The `count` game objects or tiles whose centres are nearest to a point, in order. It fills `out`, if that is given. */
      nearest<Found = Phaser.Types.Physics.Arcade.GameObjectWithBody>(
        x: number,
        y: number,
        targets: Targets,
        count?: number,
        out?: Found[],
      ): Found[];
      /**
       * The corners of the polygon that rays from a point reach within `radius`, clockwise. It fills `out`, if that is
       * given. With a `cone`, the first corner is the point itself.
       */
      visibleArea(
        x: number,
        y: number,
        radius: number,
        targets: Targets,
        out?: Point[],
        cone?: Cone,
      ): Point[];
    }
  }
}
