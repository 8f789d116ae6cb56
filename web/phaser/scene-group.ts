/// <reference types="phaser" preserve="true" />
// Physics groups that a game declares as classes, with who they collide with and what their members do.
import type { Coroutine } from '../coroutines/coroutine.js';
import { refuseType, requireFunction } from '../runtime/checks.js';
import { DYNAMIC_BODY, STATIC_BODY } from './arcade/phaser.js';
import { Behaviours } from './behaviours.js';
import { type GroupClass, groupOf, isGroupClass } from './scene-group-colliders.js';
import type { GameObjectClass, SceneGroupClass, SceneGroupTools } from './scene-group-types.js';

type GameObject = Phaser.GameObjects.GameObject;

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
