/// <reference types="phaser" preserve="true" />
// Physics groups that a game declares as classes, with who they collide with and what their members do.
import type { Coroutine } from '../coroutines/coroutine.js';
import { hasMethods, refuseType, requireFunction } from '../runtime/checks.js';
import { PLUGIN_KEY, type ScenePlugin } from './scene-plugin.js';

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
  /** The groups whose members are solid to this one's. */
  static colliders?: () => SceneGroupClass[];
  /** The groups whose members are reported to `overlap`. */
  static overlaps?: () => SceneGroupClass[];
  /** Called when a member collides with a member of one of `colliders`. */
  static collide?(member: GameObject, other: GameObject): void;
  /** Called in every step that a member overlaps a member of one of `overlaps`. */
  static overlap?(member: GameObject, other: GameObject): void;
  /** Called before both. `false` exempts the pair for this step. */
  static process?(member: GameObject, other: GameObject): unknown;
  /** A coroutine for each member. It starts when the member joins, and stops when it leaves. */
  static behaviour?(member: GameObject): Generator<unknown, unknown, never>;
}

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

type GroupClass = typeof SceneGroup;

/** A scene gets a new world at each start, so its groups are kept by world. */
const groupsByWorld = new WeakMap<object, Map<GroupClass, SceneGroup>>();

const RELATIONS = [
  ['colliders', 'collider', 'collide'],
  ['overlaps', 'overlap', 'overlap'],
] as const;

function requireGroupClasses(call: string, groups: SceneGroupClass[]): SceneGroupClass[] {
  if (!Array.isArray(groups)) refuseType(call, 'groups', 'an array', groups);
  for (const Group of groups) {
    if (!hasMethods(Group, 'of') || !hasMethods(Group.prototype, 'getChildren')) {
      refuseType(call, 'each group', 'a subclass of SceneGroup', Group);
    }
  }
  return groups;
}

function partnersOf(Group: GroupClass, list: 'colliders' | 'overlaps'): SceneGroupClass[] {
  if (!Group[list]) return [];
  requireFunction(Group.name, list, Group[list]);
  return requireGroupClasses(`${Group.name}.${list}`, Group[list]());
}

/** One collider serves both groups: a second would find the pair already apart, and never call back. */
function connect(first: SceneGroup, second: SceneGroup): void {
  const [First, Second] = [first, second].map((group) => group.constructor as GroupClass);
  for (const [list, kind, callback] of RELATIONS) {
    const One = partnersOf(First, list).includes(Second) ? First : undefined;
    const Two = first !== second && partnersOf(Second, list).includes(First) ? Second : undefined;
    if (!One && !Two) continue;

    const report = (a: unknown, b: unknown): void => {
      One?.[callback]?.(a as GameObject, b as GameObject);
      Two?.[callback]?.(b as GameObject, a as GameObject);
    };
    const allow = (a: unknown, b: unknown): boolean =>
      One?.process?.(a as GameObject, b as GameObject) !== false &&
      Two?.process?.(b as GameObject, a as GameObject) !== false;
    // A collider without callbacks costs no call into JavaScript.
    const ifDefined = <Callback>(name: keyof GroupClass, value: Callback) =>
      (One?.[name] ?? Two?.[name]) ? value : undefined;
    const collider = first.scene.physics.add[kind](
      first,
      second,
      ifDefined(callback, report),
      ifDefined('process', allow),
    );
    const disconnect = (): void => {
      for (const group of [first, second]) group.off('destroy', disconnect);
      collider.destroy();
    };
    for (const group of new Set([first, second])) group.on('destroy', disconnect);
  }
}

function groupOf(Group: GroupClass, scene: Phaser.Scene): SceneGroup {
  const world = (scene as Partial<Phaser.Scene> | undefined)?.physics?.world;
  if (!world) refuseType(`${Group.name}.of`, 'scene', 'a running scene with Arcade physics', scene);
  const groups = groupsByWorld.get(world) ?? new Map<GroupClass, SceneGroup>();
  let group = groups.get(Group);
  if (group) return group;

  for (const [list] of RELATIONS) partnersOf(Group, list);
  group = scene.add.existing(new Group(scene)).once('destroy', () => groups.delete(Group));
  groupsByWorld.set(world, groups.set(Group, group));
  for (const other of groups.values()) connect(group, other);
  // Only now, since these may be of a class that asks for this very group.
  if (Group.config?.key) group.createMultiple({ ...Group.config, key: Group.config.key });
  return group;
}

function member<Class extends GameObjectClass>(Base: Class, ...groups: SceneGroupClass[]): Class {
  requireFunction('member', 'Base', Base);
  requireGroupClasses('member', groups);
  function join(object: GameObject): void {
    for (const Group of groups) if (object.scene) (Group as GroupClass).of(object.scene).add(object);
  }

  return class extends (Base as GameObjectClass) {
    constructor(...parameters: never[]) {
      super(...parameters);
      // The event covers a subclass that overrides the method, and the method a container, which emits none.
      this.on('addedtoscene', join);
    }

    override addedToScene(): void {
      super.addedToScene();
      join(this);
    }
  } as Class;
}

/** @internal */
export function sceneGroupTools(phaser: typeof Phaser): SceneGroupTools {
  // A build of Phaser may leave Arcade out. Its scenes have no physics, which `of` reports.
  const Group = phaser.Physics?.Arcade?.Group ?? Object;

  class SceneGroup extends Group {
    readonly #behaviours = new Map<GameObject, Coroutine | undefined>();

    constructor(scene: Phaser.Scene) {
      const { world } = scene.physics;
      super(world, scene, { ...(new.target as GroupClass).config, key: undefined });
      // Phaser would reset every setting of a body that joins, undoing its constructor and its other groups.
      for (const [key, value] of Object.entries(new Group(world, scene).defaults)) {
        if (Reflect.get(this.defaults, key) === value) Reflect.deleteProperty(this.defaults, key);
      }
      // Phaser 3 would switch off the body of one that leaves.
      Object.assign(this, { internalRemoveCallback: null });
    }

    static of(this: GroupClass, scene: Phaser.Scene) {
      return groupOf(this, scene);
    }

    override add(child: GameObject, addToScene?: boolean): this {
      if (!this.contains(child)) super.add(child, addToScene);
      if (!this.contains(child) || this.#behaviours.has(child)) return this;

      const Class = this.constructor as GroupClass;
      if (!Class.behaviour) return this;
      const { coroutines } = Reflect.get(this.scene.sys, PLUGIN_KEY) as ScenePlugin;
      this.#behaviours.set(child, undefined);
      const coroutine = coroutines.start(Class.behaviour(child), { name: `${Class.name}.behaviour` });
      // It may have left before its first yield.
      if (this.#behaviours.has(child)) this.#behaviours.set(child, coroutine);
      else coroutine.stop();
      return this;
    }

    override remove(child: GameObject, removeFromScene?: boolean, destroyChild?: boolean): this {
      const coroutine = this.#behaviours.get(child);
      this.#behaviours.delete(child);
      try {
        coroutine?.stop();
      } finally {
        super.remove(child, removeFromScene, destroyChild);
      }
      return this;
    }

    override clear(removeFromScene?: boolean, destroyChild?: boolean): this {
      for (const child of this.#behaviours.keys()) this.remove(child, removeFromScene, destroyChild);
      return super.clear(removeFromScene, destroyChild);
    }
  }

  return { SceneGroup: SceneGroup as GroupClass, member };
}
