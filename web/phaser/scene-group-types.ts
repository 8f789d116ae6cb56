/// <reference types="phaser" preserve="true" />
// Scene groups as a game sees them. The class itself cannot be made until `install` has been given Phaser.
import type { Coroutine } from '../coroutines/coroutine.js';
import type { NativeCall } from '../runtime/native.js';

type GameObject = Phaser.GameObjects.GameObject;
type GroupConfig = Phaser.Types.Physics.Arcade.PhysicsGroupConfig &
  Partial<Phaser.Types.GameObjects.Group.GroupCreateConfig>;

/** A physics group of which each scene has one. Extend the class that `install` returns. */
export declare class SceneGroup extends Phaser.Physics.Arcade.Group {
  /** For `of` alone to call. */
  constructor(scene: Phaser.Scene);
  /** The scene's group of this class: made on first use, and destroyed when the scene shuts down. */
  static of<Group>(this: new (scene: Phaser.Scene) => Group, scene: Phaser.Scene): Group;
  /** As for `physics.add.group`, except that a body keeps whatever this does not set. */
  static config?: GroupConfig;
  /** What is solid to this group's members. It is asked once, as the scene's group is made. */
  static colliders?: Partners;
  /** What is reported to `overlap`. */
  static overlaps?: Partners;
  /** Called when a member collides with a member or a tile of one of `colliders`. */
  static collide?(member: GameObject, other: Other): void;
  /** Called in every step that a member overlaps a member or a tile of one of `overlaps`. */
  static overlap?(member: GameObject, other: Other): void;
  /** Called before both. `false` exempts the pair for this step. */
  static process?(member: GameObject, other: Other): unknown;
  /** A coroutine for each member. It starts when the member joins or goes active, and stops when it leaves or goes inactive. */
  static behaviour?(member: GameObject): Generator<unknown, unknown, never> | NativeCall;
  /** The handle of a member's latest behaviour. `undefined` if it has had none, or is no member. */
  behaviourOf(member: GameObject): Coroutine | undefined;
}

export type Scenery = Phaser.GameObjects.Group | (GameObject & { isTilemap: boolean });
type Other = GameObject | Phaser.Tilemaps.Tile;
/** As a method, so that a game may narrow the scene to its own class. */
type Partners = { list(scene: Phaser.Scene): Partner[] }['list'];

/** What `colliders` and `overlaps` may list: a subclass of `SceneGroup`, a tile layer, or an ordinary group. */
export type Partner = SceneGroupClass | Scenery;

/** A subclass of `SceneGroup`. */
export type SceneGroupClass = new (scene: Phaser.Scene) => SceneGroup;

/** Any class of game object, whatever its constructor takes. */
export type GameObjectClass = new (...parameters: never[]) => GameObject;

/** What `install` returns. */
export interface SceneGroupTools {
  /** The base class of the game's own groups. */
  SceneGroup: typeof SceneGroup;
  /** A subclass of `Base` whose objects join these groups whenever they enter a scene. */
  member: <Class extends GameObjectClass>(Base: Class, ...groups: SceneGroupClass[]) => Class;
}
