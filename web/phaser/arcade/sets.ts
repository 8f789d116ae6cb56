// The engine's sets of bodies. They outlast the links between them, so that a group costs nothing until it changes.
import type { ArcadeCore } from '../../runtime/arcade-core.js';
import { Members, type Operand } from './members.js';

/** In steps and frames together: enough for a set that is used by hand once in a frame of three steps. */
const LIFETIME = 5;

export class Sets {
  readonly #core: ArcadeCore;
  readonly #members = new WeakMap<Operand, Members>();
  /** By number. The engine can drop only the last ones, so those that never change sink to the start. */
  readonly #stack: Members[] = [];
  #time = 0;

  constructor(core: ArcadeCore) {
    this.#core = core;
  }

  membersOf(operand: Operand): Members {
    let members = this.#members.get(operand);
    if (members?.isCurrent(this.#core)) return members;
    if (members) members.expiry = 0;
    this.#members.set(operand, (members = new Members(operand, this.#core, this.#time)));
    return members;
  }

  numberOf(members: Members): number {
    // Many are used once: an array that is made for a call, or a group that changes in every frame.
    if (members.birth !== this.#time) members.expiry = this.#time + LIFETIME;
    if (members.set < 0) this.#add(members);
    return members.set;
  }

  #add(members: Members): void {
    members.set = this.#core.addSet(members.slots);
    this.#stack.push(members);
  }

  /** Counts a step or a frame. */
  age(): void {
    this.#time++;
  }

  /** Removes every link, and the sets that have changed or gone out of use. */
  unlink(): void {
    const core = this.#core;
    const stack = this.#stack;
    let kept = 0;
    while (kept < stack.length && stack[kept].expiry > this.#time) kept++;
    core.wasm.arcade_clear_links(core.pointer, kept);
    if (kept === stack.length) return;

    const dropped = stack.splice(kept);
    for (const members of dropped) members.set = -1;
    for (const members of dropped) if (members.expiry > this.#time) this.#add(members);
  }
}
