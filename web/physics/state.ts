// What a world and its handles share.
import { refuseType } from '../runtime/checks.js';
import { restoreWorld, saveWorld } from '../runtime/physics-buffers.js';
import { WorldCore, bodyIn, mapIn } from '../runtime/physics-core.js';
import * as layout from '../runtime/physics-layout.js';
import { readWord } from '../runtime/records.js';
import { Body } from './body.js';
import { Handles } from './handles.js';
import { Tilemap } from './tilemap.js';

export class WorldState extends WorldCore {
  readonly bodies = new Handles((slot, generation) => new Body(this, slot, generation));
  readonly maps = new Handles((slot, generation) => new Tilemap(this, slot, generation));
  /** While a snapshot lives, so do the handles of what it holds, with whatever the game has put on them. */
  readonly #savedHandles = new WeakMap<Uint8Array, unknown>();
  /** A little more than the last snapshot took, so that the next nearly always fits. */
  #snapshotRoom = 1024;
  #bodyList: readonly Body[] = [];
  #listed = { epoch: -1, lastGeneration: 0, firstFree: 0 };

  /** The body that the id in a record's field names, unless it is gone. */
  bodyAt(record: number, field: number): Body | undefined {
    const slot = readWord(record, field);
    const generation = readWord(record, field + 1);
    return generation && this.findBody(slot, generation) ? this.bodies.get(slot, generation) : undefined;
  }

  /** The same for a map. */
  mapAt(record: number, field: number): Tilemap | undefined {
    const slot = readWord(record, field);
    const generation = readWord(record, field + 1);
    return generation && this.findMap(slot, generation) ? this.maps.get(slot, generation) : undefined;
  }

  listBodies(): readonly Body[] {
    const world = this.locate('World.bodies');
    // Whether JavaScript or C adds, destroys or restores a body, one of these three changes.
    const { epoch } = this;
    const lastGeneration = readWord(world, layout.WORLD_LAST_GENERATION);
    const firstFree = readWord(world, layout.WORLD_FIRST_FREE);
    const listed = this.#listed;
    if (
      listed.epoch !== epoch ||
      listed.lastGeneration !== lastGeneration ||
      listed.firstFree !== firstFree
    ) {
      this.#listed = { epoch, lastGeneration, firstFree };
      this.#bodyList = this.bodies.list(readWord(world, layout.WORLD_SLOT_COUNT), (slot) =>
        readWord(bodyIn(world, slot), layout.BODY_GENERATION),
      );
    }
    return this.#bodyList;
  }

  listMaps(): readonly Tilemap[] {
    const world = this.locate('World.tilemaps');
    return this.maps.list(readWord(world, layout.WORLD_MAP_COUNT), (slot) =>
      readWord(mapIn(world, slot), layout.MAP_GENERATION),
    );
  }

  snapshot(): Uint8Array<ArrayBuffer> {
    const call = 'World.snapshot';
    const bytes = saveWorld(this, call, this.#snapshotRoom);
    const generation = readWord(this.locate(call), layout.WORLD_LAST_GENERATION);
    this.#snapshotRoom = Math.ceil(1.125 * bytes.length);
    this.#savedHandles.set(bytes, [this.bodies.saved(generation), this.maps.saved(generation)]);
    return bytes;
  }

  restore(bytes: Uint8Array): void {
    const call = 'World.restore';
    // By tag, since bytes may come from another realm.
    if (!ArrayBuffer.isView(bytes) || bytes[Symbol.toStringTag] !== 'Uint8Array') {
      refuseType(call, 'snapshot', 'a Uint8Array', bytes);
    }
    restoreWorld(this, call, bytes);
    const generation = readWord(this.locate(call), layout.WORLD_LAST_GENERATION);
    this.bodies.restored(generation);
    this.maps.restored(generation);
  }

  override destroy(): void {
    super.destroy();
    this.bodies.clear();
    this.maps.clear();
    this.#bodyList = [];
  }
}
