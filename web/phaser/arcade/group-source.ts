// Follows one of Phaser's groups, at a cost that goes by its changes and not by its size.
import { defineHidden } from './body-extras.js';
import { type GroupContext, Members } from './members.js';
import { type Operand, type PhaserSet, bodyOf, forEachIn } from './phaser.js';

const FOLLOWERS: unique symbol = /* @__PURE__ */ Symbol('followers');
const NO_BODY = -1;

type Followed = PhaserSet<Operand> & { [FOLLOWERS]?: GroupSource[] };
type Method = (item: Operand) => unknown;

/** A group announces no changes, so its set is made to. */
function followersOf(set: Followed): GroupSource[] {
  if (set[FOLLOWERS]) return set[FOLLOWERS];
  const followers: GroupSource[] = [];
  defineHidden(set, FOLLOWERS, followers);
  function follow(name: string, tell: (follower: GroupSource, item: Operand) => void): void {
    // Read through a reactive proxy, the method would be a wrapper that comes back here.
    const inherited = (Object.getPrototypeOf(set) as Record<string, Method>)[name];
    function value(this: unknown, item: Operand): unknown {
      for (let i = 0; i < followers.length; i++) tell(followers[i], item);
      return inherited.call(this, item);
    }
    Object.defineProperty(set, name, { value, writable: true, configurable: true });
  }
  follow('add' in set ? 'add' : 'set', (follower, item) => follower.noteJoin(item));
  follow('delete', (follower, item) => follower.noteLeave(item));
  follow('clear', (follower) => follower.clear());
  return followers;
}

export class GroupSource {
  readonly members: Members;
  private readonly children: Followed;
  /** Every child's slot, or NO_BODY. */
  private readonly slots = new Map<Operand, number>();
  /** Children whose bodies have yet to be looked at. A physics group makes a child's body after it has added it. */
  private readonly newcomers = new Set<Operand>();
  private nestedCount = 0;

  constructor(context: GroupContext, group: Operand, children: PhaserSet<Operand>) {
    this.members = new Members(context, group.physicsType === undefined ? undefined : group);
    this.children = children;
    followersOf(children).push(this);
    forEachIn(children, (item) => this.noteJoin(item));
  }

  /** Whether it holds groups or layers, which Phaser collides as it would those in an array. */
  get isNested(): boolean {
    return this.nestedCount > 0;
  }

  noteJoin(item: Operand): void {
    if (this.slots.has(item)) return;
    this.slots.set(item, NO_BODY);
    this.newcomers.add(item);
    if (item.isParent || item.isTilemap) this.nestedCount++;
  }

  noteLeave(item: Operand): void {
    const slot = this.slots.get(item);
    if (slot === undefined) return;
    this.slots.delete(item);
    this.newcomers.delete(item);
    this.members.remove(slot);
    if (item.isParent || item.isTilemap) this.nestedCount--;
  }

  /** A child may get its body, or another one, after it has joined. */
  noteBodyOf(item: Operand): void {
    if (this.slots.has(item)) this.newcomers.add(item);
  }

  clear(): void {
    for (const item of this.slots.keys()) this.noteLeave(item);
  }

  /** Takes in the newcomers. */
  update(roster: GroupContext['roster']): void {
    // Phaser 3 lends out the array itself, and games take things out of it.
    if (this.children.size !== this.slots.size) {
      this.clear();
      forEachIn(this.children, (item) => this.noteJoin(item));
    }
    const { newcomers } = this;
    if (newcomers.size === 0) return;
    for (const item of newcomers) {
      const slot = this.slots.get(item);
      const body = bodyOf(item);
      if (slot === undefined || !body || (slot !== NO_BODY && slot === roster.find(body))) continue;
      this.members.remove(slot);
      this.slots.set(item, this.members.add(item, body));
    }
    newcomers.clear();
  }

  dispose(): void {
    const followers = followersOf(this.children);
    followers.splice(followers.indexOf(this), 1);
  }
}
