// Which bodies and game objects a scene has, and in which groups. A rewind makes and removes those that differ.
import { isDestroyed } from '../../../coroutines/lifetime.js';
import { describe, refuseType } from '../../../runtime/checks.js';
import { cancelFreeWhenDropped, freeWhenDropped } from '../../../runtime/owner.js';
import { type SpriteHooks, replace } from '../../../runtime/rewinder.js';
import {
  type Body,
  type Operand,
  type PhaserSet,
  type Sprite,
  type World,
  bodyOf,
  isDynamic,
  itemsOf,
} from '../phaser.js';

type GameObject = Phaser.GameObjects.GameObject;
type Group = Phaser.GameObjects.Group & { children: PhaserSet<Sprite> | undefined };

/** A body with its game object. All the marks that have the two share this, so it serves those that are made anew too. */
export interface Presence {
  body: Body;
  sprite: Sprite | undefined;
  /** In place of `sprite`: one that was destroyed before the roll. A search may still give its body. */
  remains?: Sprite;
  isMarked: boolean;
  /** Puts it back in the scene, while a rewind has set it aside. */
  bringBack?: () => void;
}

export interface Roll {
  /** First those that count for the hash, in an order that does not depend on when marks were made. */
  readonly presences: readonly Presence[];
  readonly byBody: ReadonlyMap<Body, Presence>;
  readonly hashedCount: number;
  readonly dynamics: readonly Presence[];
  readonly statics: readonly Presence[];
  /** Destroyed in this frame, and in the world until it is drawn. */
  readonly dying: readonly Presence[];
  readonly groups: ReadonlyMap<Group, readonly Presence[]>;
}

const listOf = <Item>(set: PhaserSet<Item>): Item[] => [...itemsOf(set)];

function fill<Item>(set: PhaserSet<Item>, items: Item[]): void {
  const present = listOf(set);
  if (present.length === items.length && present.every((item, index) => item === items[index])) return;
  if (Array.isArray(set.entries)) {
    set.entries.length = 0;
    for (const item of items) set.entries.push(item);
  } else {
    (set as Set<Item>).clear();
    for (const item of items) (set as Set<Item>).add(item);
  }
}

const byBodyOf = (presences: readonly Presence[]): Map<Body, Presence> =>
  new Map(presences.map((presence) => [presence.body, presence]));

const nameOf = ({ name, type, texture }: Sprite): string =>
  `the ${type ?? 'game object'} ${describe(name || (texture?.key ?? ''))}`;

const waitingByScene = /* @__PURE__ */ new WeakMap<Phaser.Scene, Set<GameObject>>();

/** The sprites that are set aside. They are in none of their scene's lists, but must end with it. */
function waitingIn(scene: Phaser.Scene): Set<GameObject> {
  const known = waitingByScene.get(scene);
  if (known) return known;
  const waiting = new Set<GameObject>();
  const buryAll = (): void => waiting.forEach(bury);
  scene.sys.events.on('shutdown', buryAll).on('destroy', buryAll);
  waitingByScene.set(scene, waiting);
  return waiting;
}

/** Once no mark can bring it back. It left the game long ago, so the game is not told. */
function bury(sprite: GameObject): void {
  if (!sprite.scene) return;
  waitingIn(sprite.scene).delete(sprite);
  sprite.removeAllListeners().destroy();
}

/** A sprite leads to its scene, where a game may keep its marks, so it is held weakly. */
function buryIfKept(kept: WeakRef<GameObject>): void {
  const sprite = kept.deref();
  if (sprite) bury(sprite);
}

export class Cast {
  private readonly world: World;
  private readonly hooks: SpriteHooks;
  /** As of the last roll. A disabled body may be in no list of Phaser's. */
  private known: ReadonlyMap<Body, Presence> = new Map();

  constructor(world: World, hooks: SpriteHooks) {
    this.world = world;
    this.hooks = hooks;
  }

  /** `followed` are the groups and `slotted` the bodies that the engine has. */
  takeRoll(followed: readonly Operand[], slotted: readonly (Body | undefined)[]): Roll {
    const { world, known } = this;
    const byBody = new Map<Body, Presence>();
    const enrol = (body: Body): Presence => {
      let presence = byBody.get(body);
      if (presence) return presence;
      const sprite = body.gameObject;
      if (sprite && isDestroyed(sprite))
        presence = { body, sprite: undefined, remains: sprite, isMarked: false };
      else presence = known.get(body) ?? { body, sprite, isMarked: false };
      byBody.set(body, presence);
      return presence;
    };
    const enrolMembers = (members: readonly object[]): Presence[] =>
      members.flatMap((member) => {
        const body = bodyOf(member);
        return body?.world === world && body.gameObject === member ? enrol(body) : [];
      });

    const dynamics = listOf(world.bodies).map(enrol);
    const statics = listOf(world.staticBodies).map(enrol);
    const groups = new Map<Group, Presence[]>();
    for (const group of [...this.groupsOfScene(), ...(followed as unknown as Group[])]) {
      if (group.children && !groups.has(group))
        groups.set(group, enrolMembers(listOf<Sprite>(group.children)));
    }
    for (const body of slotted) if (body) enrol(body);
    const hashedCount = byBody.size;
    const dying = listOf(world.pendingDestroy).map(enrol);
    for (const body of known.keys()) if (body.world) enrol(body);
    enrolMembers(world.scene.sys.displayList.list);
    this.known = byBody;
    return { presences: [...byBody.values()], byBody, hashedCount, dynamics, statics, dying, groups };
  }

  /** Throws if a hook is missing. Adds the game objects that `prepare` will have made. */
  verify(saved: Roll, present: Roll, call: string, remade: Set<object>): void {
    const refuse = (sprite: Sprite, what: string, hook: string): never => {
      throw new Error(
        `${call}: ${nameOf(sprite)} was ${what}. Keep it in a pool, or give the timeline a \`${hook}\` hook.`,
      );
    };
    for (const { sprite } of saved.presences) {
      if (!sprite || !isDestroyed(sprite)) continue;
      if (!this.hooks.make) refuse(sprite, 'destroyed after the mark', 'make');
      remade.add(sprite);
    }
    for (const [group, members] of saved.groups) {
      if (!group.children && members.length > 0)
        throw new Error(`${call}: a group was destroyed after the mark`);
    }
    if (this.hooks.remove) return;
    const pooled = new Set([...present.groups.values()].flat());
    for (const presence of this.extras(saved, present)) {
      if (presence.sprite && !pooled.has(presence))
        refuse(presence.sprite, 'not there at the mark', 'remove');
    }
  }

  /** Brings back all that is missing. This comes before scripts are loaded, which need their owners and their groups. */
  prepare(saved: Roll, call: string): void {
    this.remake(
      saved.presences.filter(({ sprite }) => sprite && isDestroyed(sprite)),
      call,
    );
    this.known = new Map([...this.known, ...byBodyOf(saved.presences)]);
    for (const presence of saved.presences) {
      if (!presence.bringBack) continue;
      presence.bringBack();
      presence.bringBack = undefined;
      cancelFreeWhenDropped(presence);
    }
    for (const [group, members] of saved.groups) {
      if (!group.children) continue;
      const present = new Set(listOf<Sprite>(group.children));
      const { maxSize } = group;
      // Those that were not there have yet to leave.
      group.maxSize = -1;
      try {
        for (const { sprite } of members)
          if (!present.has(sprite as Sprite)) group.add(sprite as unknown as GameObject);
      } finally {
        group.maxSize = maxSize;
      }
    }
  }

  /** Removes all that was not there. */
  dismiss(saved: Roll, present: Roll, errors: unknown[]): void {
    const attempt = (work: () => void): void => {
      try {
        work();
      } catch (error) {
        errors.push(error);
      }
    };
    const pooled = new Set([...present.groups.values()].flat());
    const ofScene = new Set(this.groupsOfScene());
    for (const [group, members] of present.groups) {
      // Nothing says what one held that the scene does not list, if no collider had it yet.
      const wanted = saved.groups.get(group) ?? (ofScene.has(group) ? [] : members);
      const kept = new Set(wanted);
      for (const presence of members)
        if (!kept.has(presence)) attempt(() => group.remove(presence.sprite as unknown as GameObject));
      if (!group.children) continue;
      const others = listOf<Sprite>(group.children).filter((member) => bodyOf(member)?.world !== this.world);
      fill<Sprite>(group.children, [...wanted.map(({ sprite }) => sprite as Sprite), ...others]);
    }
    for (const presence of this.extras(saved, present)) {
      const { body, sprite } = presence;
      if (sprite && pooled.has(presence))
        attempt(() => this.putAside(presence, sprite as unknown as GameObject));
      else if (sprite) attempt(() => this.hooks.remove?.(sprite));
      body.enable = false;
      if (!sprite || isDestroyed(sprite)) body.world = body.gameObject = undefined;
    }
  }

  /** Puts the bodies in Phaser's lists, with no word to the engine. */
  list(saved: Roll): void {
    const { world } = this;
    const bodiesOf = (presences: readonly Presence[]): Body[] => presences.map(({ body }) => body);
    for (const { body, sprite, remains } of saved.presences) {
      body.world = world;
      body.gameObject = sprite ?? remains;
      if (sprite) sprite.body = body;
    }
    fill(world.bodies as PhaserSet<Body>, bodiesOf(saved.dynamics));
    fill(world.staticBodies, bodiesOf(saved.statics));
    fill(world.pendingDestroy, bodiesOf(saved.dying));
    this.known = byBodyOf(saved.presences);
  }

  private groupsOfScene(): Group[] {
    const { _active, _pending } = this.world.scene.sys.updateList as unknown as Record<string, Operand[]>;
    return [..._active, ..._pending].filter(({ isParent }) => isParent) as unknown as Group[];
  }

  private extras(saved: Roll, present: Roll): Presence[] {
    const wanted = new Set(saved.presences);
    // One that is in no world, group or collider plays no part.
    return present.presences.slice(0, present.hashedCount).filter((presence) => !wanted.has(presence));
  }

  /** Makes all of them or none. */
  private remake(presences: Presence[], call: string): void {
    const made: Sprite[] = [];
    try {
      for (const { body, sprite } of presences) {
        const successor = this.hooks.make?.(sprite) as Sprite | undefined;
        const successorBody = bodyOf(successor);
        if (successor && successorBody) made.push(successor);
        if (
          successorBody?.world !== this.world ||
          successorBody.gameObject !== successor ||
          isDynamic(successorBody) !== isDynamic(body)
        )
          refuseType(call, "make's result", 'a game object with the same kind of body', successor);
      }
    } catch (error) {
      for (const sprite of made) (sprite as unknown as GameObject).destroy();
      throw error;
    }
    presences.forEach((presence, index) => {
      replace(presence.sprite as Sprite, made[index]);
      replace(presence.body, made[index].body as Body);
      presence.sprite = made[index];
      presence.body = made[index].body as Body;
    });
  }

  /** For what a pool has grown by. A replay makes it again, and only a later mark can want this one. */
  private putAside(presence: Presence, sprite: GameObject): void {
    if (!presence.isMarked) {
      sprite.destroy();
      return;
    }
    const { parentContainer, displayList } = sprite;
    const waiting = waitingIn(sprite.scene).add(sprite);
    presence.bringBack = () => {
      waiting.delete(sprite);
      if (parentContainer) parentContainer.add(sprite);
      else if (displayList) sprite.addToDisplayList(displayList);
    };
    freeWhenDropped(presence, new WeakRef(sprite), buryIfKept);
    parentContainer?.remove(sprite);
    sprite.removeFromDisplayList().setActive(false);
  }
}
