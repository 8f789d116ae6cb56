// Calls the game about a contact, with the arguments that Phaser would give. One that throws costs the others nothing.
import { isOn } from '../../bindings/arcade-body.js';
import {
  type ArcadeCore,
  contactBody,
  contactCollider,
  contactKind,
  contactOther,
  contactReport,
  contactStopped,
} from '../../bindings/arcade-core.js';
import {
  TL_COLLIDER_SEARCHED,
  TL_CONTACT_BODY,
  TL_REPORT_BOUNDS,
  TL_REPORT_CRUSH,
  TL_REPORT_LIFTED,
  TL_REPORT_STOPPED_WRITE,
} from '../../bindings/generated.js';
import type { Join } from './binding.js';
import type { Colliders } from './colliders.js';
import { Explainer } from './explainer.js';
import { type LayerSource, cancels } from './layer-source.js';
import type { Members } from './members.js';
import type { Body, Pairing, Tile, World } from './phaser.js';
import type { Roster } from './roster.js';

export class Callbacks {
  /** What callbacks have thrown, for the outermost call to throw. */
  readonly errors: unknown[] = [];
  /** How often the game's code has run. */
  runs = 0;
  /** Once the world has been destroyed, nobody is called. */
  isSilenced = false;
  private readonly core: ArcadeCore;
  private readonly world: World;
  private readonly bodies: Roster['bodies'];
  private readonly colliders: Colliders;
  private readonly explainer = new Explainer();

  constructor(core: ArcadeCore, world: World, roster: Roster, colliders: Colliders) {
    this.core = core;
    this.world = world;
    this.bodies = roster.bodies;
    this.colliders = colliders;
  }

  noteRun(): void {
    this.runs++;
    this.core.noteGameCode();
  }

  /** Asks the process callback, and a tile's own, whether a contact counts. One that throws has not said no. */
  ask(join: Join, slot: number, other: number, tile: Tile | undefined): boolean {
    if (this.isSilenced) return true;
    let isAccepted = true;
    try {
      isAccepted =
        tile === undefined ? this.askOfBodies(join, slot, other) : this.askOfTile(join, slot, tile);
    } catch (error) {
      this.errors.push(error);
    }
    this.noteRun();
    return isAccepted;
  }

  private askOfBodies({ binding: { onProcess, context } }: Join, slot: number, other: number): boolean {
    const first = this.bodies[slot] as Body;
    const second = this.bodies[other] as Body;
    return onProcess?.call(context, first.gameObject ?? first, second.gameObject ?? second) !== false;
  }

  private askOfTile({ binding: { onProcess, context }, first }: Join, slot: number, tile: Tile): boolean {
    const item = first.itemAt(slot);
    return (onProcess === undefined || isOn(onProcess.call(context, item, tile))) && !cancels(tile, item);
  }

  /** Tells of a contact that counts. */
  tell(join: Join, slot: number, other: number, tile: Tile | undefined): void {
    if (this.isSilenced) return;
    try {
      if (tile === undefined) this.tellOfBodies(join, slot, other);
      else if (join.role === 'on') this.tellOfTouch(join, slot, tile);
      else this.tellOfTile(join, slot, tile);
    } catch (error) {
      this.errors.push(error);
    }
    this.noteRun();
  }

  private tellOfBodies({ binding, first, second, flags }: Join, slot: number, other: number): void {
    const a = this.bodies[slot] as Body;
    const b = this.bodies[other] as Body;
    if (binding.isOverlap ? a.onOverlap || b.onOverlap : a.onCollide || b.onCollide)
      this.world.emit(binding.isOverlap ? 'overlap' : 'collide', a.gameObject, b.gameObject, a, b);
    if (binding.onCollide === undefined) return;
    if (flags & TL_COLLIDER_SEARCHED) binding.onCollide.call(binding.context, a.gameObject, b.gameObject);
    else binding.onCollide.call(binding.context, first.itemAt(slot), (second as Members).itemAt(other));
  }

  private tellOfTouch({ binding: { rule }, first }: Join, slot: number, tile: Tile): void {
    const item = first.itemAt(slot);
    const on = rule?.on?.[tile.index];
    const toucher = this.bodies[slot] as Body;
    rule?.touches?.touch(item, toucher, tile);
    if (toucher.enable) on?.(item, tile);
  }

  private tellOfTile({ binding, first }: Join, slot: number, tile: Tile): void {
    const item = first.itemAt(slot);
    const body = this.bodies[slot] as Body;
    binding.onCollide?.call(binding.context, item, tile);
    if (binding.isOverlap && body.onOverlap) this.world.emit('tileoverlap', item, tile, body);
    else if (body.onCollide) this.world.emit('tilecollide', item, tile, body);
  }

  /** The tile of a `tl_contact`, as its layer has it now. */
  tileOf(contact: number): Tile | undefined {
    const { second } = this.colliders.joins[contactCollider(contact)];
    return (second as LayerSource).tileIn(contactOther(contact));
  }

  /** Tells of a report that is no collider's: one of the world's events, or a line for `explain`. */
  announce(report: number): void {
    const slot = contactStopped(report);
    const body = this.bodies[slot] as Body;
    const otherSlot = contactBody(report) === slot ? contactOther(report) : contactBody(report);
    const isBounds = contactCollider(report) < 0;
    const obstacle = isBounds
      ? null
      : contactKind(report) === TL_CONTACT_BODY
        ? this.bodies[otherSlot]
        : this.tileOf(report);
    const { up, down, left, right } = body.blocked;
    switch (contactReport(report)) {
      case TL_REPORT_BOUNDS:
        this.emit('worldbounds', body, up, down, left, right);
        break;
      case TL_REPORT_CRUSH:
        this.emit('crush', body, obstacle ?? null);
        break;
      case TL_REPORT_STOPPED_WRITE:
        this.explainer.stoppedWrite(body, obstacle);
        break;
      case TL_REPORT_LIFTED:
        this.explainer.lifted(body, obstacle);
        break;
    }
  }

  /** Has a collider do its work by hand. */
  update(collider: Pairing): void {
    try {
      collider.update?.();
    } catch (error) {
      this.errors.push(error);
    }
    this.noteRun();
  }

  emit(event: string, ...values: unknown[]): void {
    if (this.isSilenced) return;
    try {
      this.world.emit(event, ...values);
    } catch (error) {
      this.errors.push(error);
    }
    this.noteRun();
  }
}
