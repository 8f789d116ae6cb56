// What a world and its handles share.
import { u32 } from '../runtime/heap.js';
import { WorldCore } from '../runtime/physics-core.js';
import * as layout from '../runtime/physics-layout.js';
import { Body } from './body.js';
import { Handles } from './handles.js';
import { Tilemap } from './tilemap.js';

export class WorldState extends WorldCore {
  readonly bodies = new Handles((slot, generation) => new Body(this, slot, generation));
  readonly maps = new Handles((slot, generation) => new Tilemap(this, slot, generation));
  /** While a snapshot lives, so do the handles of what it holds, with whatever the game has put on them. */
  readonly savedHandles = new WeakMap<Uint8Array, unknown>();
  /** Of the last snapshot, in bytes. */
  snapshotSize = 1024;
  #bodyList: readonly Body[] = [];
  #listed = { epoch: -1, lastGeneration: 0, firstFree: 0 };

  /** Changes when the world is restored or destroyed, which ends whatever was in progress. */
  get epoch(): number {
    return this.pointer ? u32[(this.pointer >> 2) + layout.WORLD_RESTORE_COUNT] : -1;
  }

  /** Where the tl_world is in `f64`. */
  locate(call: string): number {
    return this.live(call) >> 3;
  }

  /** The body that the id at `u32[at]` names, unless it is gone. */
  bodyAt(at: number): Body | undefined {
    return u32[at + 1] && this.findBody(u32[at], u32[at + 1]) ? this.bodies.at(at) : undefined;
  }

  /** The same for a map. */
  mapAt(at: number): Tilemap | undefined {
    return u32[at + 1] && this.findMap(u32[at], u32[at + 1]) ? this.maps.at(at) : undefined;
  }

  listBodies(): readonly Body[] {
    const world = this.live('World.bodies') >> 2;
    // Whether JavaScript or C adds, destroys or restores a body, one of these three changes.
    const { epoch } = this;
    const lastGeneration = u32[world + layout.WORLD_LAST_GENERATION];
    const firstFree = u32[world + layout.WORLD_FIRST_FREE];
    const listed = this.#listed;
    if (
      listed.epoch !== epoch ||
      listed.lastGeneration !== lastGeneration ||
      listed.firstFree !== firstFree
    ) {
      this.#listed = { epoch, lastGeneration, firstFree };
      this.#bodyList = this.#listBodiesAfresh(world);
    }
    return this.#bodyList;
  }

  listMaps(): readonly Tilemap[] {
    const world = this.live('World.tilemaps') >> 2;
    const first = (u32[world + layout.WORLD_MAPS] >> 2) + layout.MAP_GENERATION;
    return this.maps.list(
      u32[world + layout.WORLD_MAP_COUNT],
      (slot) => u32[first + 2 * layout.MAP_DOUBLES * slot],
    );
  }

  override destroy(): void {
    super.destroy();
    this.bodies.clear();
    this.maps.clear();
    this.#bodyList = [];
  }

  #listBodiesAfresh(world: number): readonly Body[] {
    const first = (u32[world + layout.WORLD_BODIES] >> 2) + layout.BODY_GENERATION;
    return this.bodies.list(
      u32[world + layout.WORLD_SLOT_COUNT],
      (slot) => u32[first + 2 * layout.BODY_DOUBLES * slot],
    );
  }
}
