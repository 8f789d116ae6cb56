/// <reference types="phaser" preserve="true" />
// Physics groups that a game declares as classes, with who they collide with and what their members do.
import type { Coroutine } from '../coroutines/coroutine.js';
import { hasMethods, refuseType, requireFunction } from '../runtime/checks.js';
import type { NativeCall } from '../runtime/native.js';
import { DYNAMIC_BODY, STATIC_BODY } from './arcade/phaser.js';
import { Behaviours } from './behaviours.js';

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

type Scenery = Phaser.GameObjects.Group | (GameObject & { isTilemap: boolean });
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

type GroupClass = typeof SceneGroup;

/** A scene gets a new world at each start, so its groups are kept by world. */
const groupsByWorld = new WeakMap<object, Map<GroupClass, SceneGroup>>();

const RELATIONS = [
  ['colliders', 'collider', 'collide'],
  ['overlaps', 'overlap', 'overlap'],
] as const;

type Relation = (typeof RELATIONS)[number];

/** What each group's lists gave when it was made. */
const partnersByGroup = new WeakMap<SceneGroup, Map<Relation, Set<Partner>>>();

function isGroupClass(value: unknown): boolean {
  return hasMethods(value, 'of') && hasMethods((value as GroupClass).prototype, 'getChildren');
}

function isScenery(partner: unknown): partner is Scenery {
  const { isTilemap, isParent } = (partner ?? {}) as Record<string, unknown>;
  return isTilemap === true || isParent === true;
}

function partnersOf(Group: GroupClass, list: Relation[0], scene: Phaser.Scene): Partner[] {
  if (!Group[list]) return [];
  const call = `${Group.name}.${list}`;
  requireFunction(Group.name, list, Group[list]);
  const partners = Group[list](scene);
  if (!Array.isArray(partners)) refuseType(call, 'the result', 'an array', partners);
  for (const partner of partners) {
    if (!isGroupClass(partner) && !isScenery(partner))
      refuseType(
        call,
        'each item',
        'a subclass of SceneGroup, or a tile layer or group that exists by now',
        partner,
      );
  }
  return partners;
}

/** Adds a collider that tells `One` of its member first, and `Two` of its own, and that ends with either side. */
function addCollider(
  [, kind, callback]: Relation,
  first: SceneGroup,
  second: Scenery,
  One: GroupClass | undefined,
  Two?: GroupClass,
): void {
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
  const sides = new Set([first, second]);
  const disconnect = (): void => {
    for (const side of sides) side.off('destroy', disconnect);
    collider.destroy();
  };
  for (const side of sides) side.on('destroy', disconnect);
}

/** One collider serves both groups: a second would find the pair already apart, and never call back. */
function connect(first: SceneGroup, second: SceneGroup): void {
  const [First, Second] = [first, second].map((group) => group.constructor as GroupClass);
  for (const relation of RELATIONS) {
    const lists = (group: SceneGroup, Other: GroupClass) =>
      partnersByGroup.get(group)?.get(relation)?.has(Other);
    const One = lists(first, Second) ? First : undefined;
    const Two = first !== second && lists(second, First) ? Second : undefined;
    if (One || Two) addCollider(relation, first, second, One, Two);
  }
}

function groupOf(Group: GroupClass, scene: Phaser.Scene): SceneGroup {
  const world = (scene as Partial<Phaser.Scene> | undefined)?.physics?.world;
  if (!world) refuseType(`${Group.name}.of`, 'scene', 'a running scene with Arcade physics', scene);
  const groups = groupsByWorld.get(world) ?? new Map<GroupClass, SceneGroup>();
  let group = groups.get(Group);
  if (group) return group;

  const partners = new Map(
    RELATIONS.map((relation) => [relation, new Set(partnersOf(Group, relation[0], scene))]),
  );
  group = scene.add.existing(new Group(scene)).once('destroy', () => groups.delete(Group));
  groupsByWorld.set(world, groups.set(Group, group));
  partnersByGroup.set(group, partners);
  for (const other of groups.values()) connect(group, other);
  for (const [relation, listed] of partners) {
    for (const partner of listed) if (isScenery(partner)) addCollider(relation, group, partner, Group);
  }
  // Only now, since these may be of a class that asks for this very group.
  if (Group.config?.key) group.createMultiple({ ...Group.config, key: Group.config.key });
  return group;
}

function member<Class extends GameObjectClass>(Base: Class, ...groups: SceneGroupClass[]): Class {
  requireFunction('member', 'Base', Base);
  for (const Group of groups)
    if (!isGroupClass(Group)) refuseType('member', 'each group', 'a subclass of SceneGroup', Group);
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

// Symbols, so that a game's subclass may use any name.
const BEHAVIOURS = Symbol('behaviours');
const STATIC_MEMBERS = Symbol('staticMembers');
const CHOOSE_PHYSICS_TYPE = Symbol('choosePhysicsType');

/** @internal */
export function sceneGroupTools(phaser: typeof Phaser): SceneGroupTools {
  // A build of Phaser may leave Arcade out. Its scenes have no physics, which `of` reports.
  const Group = phaser.Physics?.Arcade?.Group ?? Object;

  class SceneGroup extends Group {
    private readonly [BEHAVIOURS] = new Behaviours(this.scene, this.constructor);
    private readonly [STATIC_MEMBERS] = new Set<GameObject>();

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

    behaviourOf(member: GameObject): Coroutine | undefined {
      return this[BEHAVIOURS].members.get(member)?.coroutine;
    }

    /** Phaser 4 would replace a static body, and `config` has settings that one lacks. */
    override createCallbackHandler(child: GameObject): void {
      if (Reflect.get(child.body ?? {}, 'physicsType') === STATIC_BODY) this[STATIC_MEMBERS].add(child);
      else super.createCallbackHandler(child);
      this[CHOOSE_PHYSICS_TYPE]();
    }

    override add(child: GameObject, addToScene?: boolean): this {
      if (!this.contains(child)) super.add(child, addToScene);
      if (this.contains(child)) this[BEHAVIOURS].add(child);
      return this;
    }

    override remove(child: GameObject, removeFromScene?: boolean, destroyChild?: boolean): this {
      try {
        this[BEHAVIOURS].remove(child);
      } finally {
        this[STATIC_MEMBERS].delete(child);
        super.remove(child, removeFromScene, destroyChild);
        this[CHOOSE_PHYSICS_TYPE]();
      }
      return this;
    }

    override clear(removeFromScene?: boolean, destroyChild?: boolean): this {
      for (const child of this[BEHAVIOURS].members.keys()) this.remove(child, removeFromScene, destroyChild);
      this[STATIC_MEMBERS].clear();
      return super.clear(removeFromScene, destroyChild);
    }

    /** Phaser looks for a group's members among the bodies of its type. With no type, it tests each member. */
    private [CHOOSE_PHYSICS_TYPE](): void {
      const { size } = this[STATIC_MEMBERS];
      const physicsType = size === 0 ? DYNAMIC_BODY : size === this.getLength() ? STATIC_BODY : undefined;
      Object.assign(this, { physicsType });
    }
  }

  return { SceneGroup: SceneGroup as GroupClass, member };
}
