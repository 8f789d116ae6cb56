/// <reference types="phaser" preserve="true" />
// Makes each scene's one group of a class, and the colliders that the class's lists ask for.
import { hasMethods, refuseType, requireFunction } from '../runtime/checks.js';
import type { Partner, SceneGroup, Scenery } from './scene-group-types.js';

type GameObject = Phaser.GameObjects.GameObject;

export type GroupClass = typeof SceneGroup;

/** A scene gets a new world at each start, so its groups are kept by world. */
const groupsByWorld = new WeakMap<object, Map<GroupClass, SceneGroup>>();

const RELATIONS = [
  ['colliders', 'collider', 'collide'],
  ['overlaps', 'overlap', 'overlap'],
] as const;

type Relation = (typeof RELATIONS)[number];

/** What each group's lists gave when it was made. */
const partnersByGroup = new WeakMap<SceneGroup, Map<Relation, Set<Partner>>>();

export function isGroupClass(value: unknown): boolean {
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

export function groupOf(Group: GroupClass, scene: Phaser.Scene): SceneGroup {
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
