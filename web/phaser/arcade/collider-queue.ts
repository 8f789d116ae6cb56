// Phaser's queue of colliders searches its arrays at each change. This one gives the same lists in linear time.
import type { ColliderQueue as Queue, Pairing, SavedQueue } from './phaser.js';

interface ProcessQueue extends Phaser.Events.EventEmitter {
  _pending: Pairing[];
  _active: Pairing[];
  _destroy: Pairing[];
  _toProcess: number;
  destroy(): void;
}

export function colliderQueueClass(phaser: typeof Phaser): new () => Queue {
  const Base = phaser.Structs.ProcessQueue as unknown as new () => ProcessQueue;

  return class ColliderQueue extends Base {
    private readonly pendingItems = new Set<Pairing>();
    private readonly activeItems = new Set<Pairing>();

    get hasChanges(): boolean {
      return this._toProcess > 0;
    }

    get pending(): Iterable<Pairing> {
      return this.pendingItems;
    }

    isActive(item: Pairing): boolean {
      return this.activeItems.has(item);
    }

    isPending(item: Pairing): boolean {
      return this.pendingItems.has(item);
    }

    add(item: Pairing): Pairing {
      if (this.pendingItems.has(item)) return item;
      this.pendingItems.add(item);
      this._pending.push(item);
      this._toProcess++;
      return item;
    }

    remove(item: Pairing): Pairing {
      if (this.pendingItems.delete(item) || !this.activeItems.has(item)) return item;
      this._destroy.push(item);
      this._toProcess++;
      return item;
    }

    update(): Pairing[] {
      if (this._toProcess === 0) return this._active;
      this._toProcess = 0;
      const active = this._active;
      const removed = this._destroy.splice(0).filter((item) => this.activeItems.delete(item));
      if (removed.length > 0) {
        let kept = 0;
        for (const item of active) if (this.activeItems.has(item)) active[kept++] = item;
        active.length = kept;
      }
      const added = this._pending.splice(0).filter((item) => this.pendingItems.delete(item));
      for (const item of added) {
        this.activeItems.add(item);
        active.push(item);
      }
      for (const item of removed) this.emit('remove', item);
      for (const item of added) this.emit('add', item);
      return active;
    }

    list(): Pairing[] {
      const removed = new Set(this._destroy);
      const added = new Set(this._pending.filter((item) => this.pendingItems.has(item)));
      return [...this._active.filter((item) => !removed.has(item)), ...added];
    }

    save(): SavedQueue {
      return { active: [...this._active], pending: [...this.pendingItems], removed: [...this._destroy] };
    }

    load({ active, pending, removed }: SavedQueue): void {
      this._toProcess = this._active.length = this._pending.length = this._destroy.length = 0;
      this.pendingItems.clear();
      this.activeItems.clear();
      for (const item of active) {
        this.activeItems.add(item);
        this._active.push(item);
      }
      for (const item of removed) this.remove(item);
      for (const item of pending) this.add(item);
    }

    override destroy(): void {
      this.pendingItems.clear();
      this.activeItems.clear();
      super.destroy();
    }
  };
}
