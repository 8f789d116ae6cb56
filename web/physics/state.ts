// What a world and its handles share.
import { TL_ERR_FULL, TL_MAX_BODIES } from '../bindings/generated.js';
import { type MapShape, WorldCore, generationAt, slotAt } from '../bindings/world.js';
import { refuseType } from '../runtime/checks.js';
import { throwOnFailure } from '../runtime/status.js';
import { Body } from './body.js';
import { Handles, type SavedHandles } from './handles.js';
import { Queries } from './queries.js';
import { Tilemap } from './tilemap.js';

/** The handles that were saved with a snapshot or a mark. */
export interface Cast {
  readonly bodies?: SavedHandles<Body>;
  readonly maps?: SavedHandles<Tilemap>;
}

const RECENT_SNAPSHOTS = 128;

const checksumOf = (snapshot: Uint8Array): string => snapshot.subarray(-8).join();

export class WorldState extends WorldCore {
  readonly bodies = new Handles(
    {
      count: () => this.bodySlots,
      generationIn: (slot) => this.bodyGeneration(slot),
      idIn: (slot) => this.bodySerial(slot),
      tagIn: (slot) => this.bodyTag(slot),
    },
    (slot, generation) => new Body(this, slot, generation),
  );
  readonly maps = new Handles(
    {
      count: () => this.mapSlots,
      generationIn: (slot) => this.mapGeneration(slot),
      idIn: (slot) => this.mapGeneration(slot),
      tagIn: () => 0,
    },
    (slot, generation) => new Tilemap(this, slot, generation),
  );
  readonly queries: Queries = new Queries(this);
  /** While a snapshot lives, so do the handles of what it holds, with whatever the game has put on them. */
  private readonly savedHandles = new WeakMap<Uint8Array, Cast & { checksum: string }>();
  /** By checksum, oldest first: the same for a copy, of which nothing says how long it lives. */
  private readonly recentHandles = new Map<string, Cast>();
  /** The bodies in order as of `listed`, and the copy of that which games are given. */
  private bodyList: Body[] = [];
  private frozenBodies: readonly Body[] | undefined = undefined;
  private readonly listed = { epoch: -1, lastGeneration: 0, firstFreeSlot: 0 };

  constructor(call: string) {
    super(call);
    // Vue makes no proxy of a sealed object, so the owner of the memory keeps one identity.
    Object.seal(this);
  }

  /** The body that the id at an address names, unless it is gone. */
  bodyAt(id: number): Body | undefined {
    const slot = slotAt(id);
    const generation = generationAt(id);
    return generation && this.findBody(slot, generation) ? this.bodies.get(slot, generation) : undefined;
  }

  /** The same for a map. */
  mapAt(id: number): Tilemap | undefined {
    const slot = slotAt(id);
    const generation = generationAt(id);
    return generation && this.findMap(slot, generation) ? this.maps.get(slot, generation) : undefined;
  }

  addBody(call: string, x: number, y: number): Body {
    this.live(call);
    const wasListed = this.isListed();
    const status = this.createBody(call, x, y);
    if (status === TL_ERR_FULL)
      throw new RangeError(`${call}: a world holds at most ${TL_MAX_BODIES} bodies`);
    throwOnFailure(status, call);
    const body = this.bodyAt(this.result) as Body;
    if (wasListed) {
      this.bodyList.push(body);
      this.noteListed();
    }
    return body;
  }

  addMap(call: string, shape: MapShape): Tilemap {
    throwOnFailure(this.createMap(call, shape), call);
    return this.mapAt(this.result) as Tilemap;
  }

  listBodies(): readonly Body[] {
    this.live('World.bodies');
    if (!this.isListed()) {
      this.bodyList = this.bodies.list();
      this.noteListed();
    }
    return (this.frozenBodies ??= Object.freeze(this.bodyList.slice()));
  }

  listMaps(): readonly Tilemap[] {
    this.live('World.tilemaps');
    return Object.freeze(this.maps.list());
  }

  snapshot(hasMaps: boolean): Uint8Array<ArrayBuffer> {
    const { wasm } = this;
    const bytes = this.save(
      'World.snapshot',
      hasMaps ? wasm.world_snapshot : wasm.world_snapshot_without_maps,
    );
    const cast = {
      bodies: this.bodies.save(),
      maps: hasMaps ? this.maps.save() : undefined,
      checksum: checksumOf(bytes),
    };
    const { recentHandles } = this;
    this.savedHandles.set(bytes, cast);
    recentHandles.delete(cast.checksum);
    recentHandles.set(cast.checksum, cast);
    if (recentHandles.size > RECENT_SNAPSHOTS)
      recentHandles.delete(recentHandles.keys().next().value as string);
    return bytes;
  }

  restore(bytes: Uint8Array): void {
    const call = 'World.restore';
    // By tag, since bytes may come from another realm.
    if (!ArrayBuffer.isView(bytes) || bytes[Symbol.toStringTag] !== 'Uint8Array') {
      refuseType(call, 'snapshot', 'a Uint8Array', bytes);
    }
    this.live(call);
    // The game may have filled one of our arrays with another snapshot.
    const own = this.savedHandles.get(bytes);
    const checksum = checksumOf(bytes);
    const cast = own?.checksum === checksum ? own : this.recentHandles.get(checksum);
    this.replaceState(cast ?? {}, () => this.load(call, bytes));
  }

  /** Has the handles follow what `load` does to the world, unless that throws. */
  replaceState({ bodies, maps }: Cast, load: () => void): void {
    const followers = [this.bodies.prepareRestore(bodies), this.maps.prepareRestore(maps)];
    load();
    for (const follow of followers) follow();
  }

  override destroy(): void {
    super.destroy();
    this.bodies.clear();
    this.maps.clear();
    this.recentHandles.clear();
    this.bodyList = [];
    this.frozenBodies = undefined;
  }

  /** Whether JavaScript or C adds, destroys or restores a body, one of these three changes. */
  private isListed(): boolean {
    const { epoch, lastGeneration, firstFreeSlot } = this.listed;
    return (
      epoch === this.epoch && lastGeneration === this.lastGeneration && firstFreeSlot === this.firstFreeSlot
    );
  }

  private noteListed(): void {
    this.listed.epoch = this.epoch;
    this.listed.lastGeneration = this.lastGeneration;
    this.listed.firstFreeSlot = this.firstFreeSlot;
    this.frozenBodies = undefined;
  }
}
