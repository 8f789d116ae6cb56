// A world's belts and lanes: runs their part of a step, with the game's functions between the engine's runs.
import { type ArcadeCore, CALL, contactBody, contactCollider } from '../../bindings/arcade-core.js';
import {
  TL_ANY_EXIT,
  TL_LANES_DONE,
  TL_LANES_UNFINISHED,
  TL_MOST_LANE_RUNS,
} from '../../bindings/generated.js';
import { loadLanes, saveLanes } from '../../bindings/lanes.js';
import { type Sorter, checkChoice } from '../../physics/lane-options.js';
import { BELTS_CALL } from './belt-table.js';
import type { Binding } from './binding.js';
import type { Bodies } from './bodies.js';
import type { Callbacks } from './callbacks.js';
import type { Colliders } from './colliders.js';
import { LaneCalls, type SavedLaneCalls } from './lane-calls.js';
import type { LayerSource } from './layer-source.js';
import type { Tile } from './phaser.js';
import type { TileTouches, Touch } from './tile-touches.js';

export interface SavedConveyors {
  /** Turns, waits and journeys. Equal states give equal bytes, and no lanes give none. */
  lanes: Uint8Array;
  touches: Map<TileTouches, readonly Touch[]>;
  calls: SavedLaneCalls;
  hadLanes: boolean;
}

export class Conveyors {
  private readonly core: ArcadeCore;
  private readonly colliders: Colliders;
  private readonly callbacks: Callbacks;
  private readonly bodies: Bodies;
  private readonly calls: LaneCalls;
  /** One more run after the last lanes have gone lets go of their riders. */
  private hadLanes = false;

  constructor(core: ArcadeCore, colliders: Colliders, callbacks: Callbacks, bodies: Bodies) {
    this.core = core;
    this.colliders = colliders;
    this.callbacks = callbacks;
    this.bodies = bodies;
    this.calls = new LaneCalls(core, colliders, callbacks);
  }

  /** Comes before any collider's turn. `answer` asks process callbacks about the candidates from one on. */
  beginStep(rounds: { answer(first: number): void }): void {
    const { core, colliders } = this;
    let hasLanes = false;
    let needsPreview = false;
    for (let i = 0; i < colliders.registeredBindings; i++) {
      const { rule } = colliders.bindings[i];
      if (!rule?.belts) continue;
      rule.belts.beginStep();
      hasLanes ||= rule.belts.lanes;
      needsPreview ||= !rule.belts.lanes && rule.belts.hasFunctions;
      this.layerOf(colliders.bindings[i])?.splitters?.refresh();
    }
    if (hasLanes || this.hadLanes) {
      const { bindingCount } = colliders;
      const { reportCount } = core;
      this.calls.bind();
      this.runLanes(rounds);
      this.calls.unbind(bindingCount, reportCount);
    }
    this.hadLanes = hasLanes;
    if (!needsPreview) return;
    core.wasm.arcade_preview_belts(core.pointer);
    this.askAboutTiles();
  }

  private runLanes(rounds: { answer(first: number): void }): void {
    const { core, colliders, callbacks } = this;
    const first = core.candidateCount;
    for (let count = 1, resumes = 0; ; count++) {
      const progress = core.wasm.arcade_run_lanes(core.pointer, resumes, Number(count === TL_MOST_LANE_RUNS));
      if (progress === TL_LANES_DONE) return;
      if (progress === TL_LANES_UNFINISHED) resumes = 1;
      const { runs } = callbacks;
      rounds.answer(first);
      this.askAboutTiles();
      for (let i = 0; callbacks.runs !== runs && i < colliders.registeredBindings; i++)
        colliders.refresh(colliders.bindings[i]);
    }
  }

  private askAboutTiles(): void {
    const { colliders, callbacks } = this;
    this.bodies.writeBack();
    for (let i = 0; i < colliders.registeredBindings && !callbacks.isSilenced; i++) {
      if (colliders.bindings[i].rule?.belts?.askGame(callbacks.errors)) callbacks.noteRun();
    }
  }

  /** Answers a candidate that is a body at a sorter. One whose `choose` fails takes its turn. */
  choose(contact: number): void {
    const { core, callbacks } = this;
    const { binding, first } = this.colliders.joins[contactCollider(contact)];
    const slot = contactBody(contact);
    const tile = callbacks.tileOf(contact);
    const sorter = (tile && binding.rule?.belts?.entryOf(tile)) as Partial<Sorter<unknown, Tile>> | undefined;
    let exit = TL_ANY_EXIT;
    try {
      if (tile && sorter?.choose && sorter.exits && first.has(slot) && !callbacks.isSilenced)
        exit = checkChoice(BELTS_CALL, sorter.choose(first.itemAt(slot), tile), sorter.exits.length);
    } catch (error) {
      callbacks.errors.push(error);
    }
    callbacks.noteRun();
    core.wasm.arcade_choose_exit(core.pointer, slot, exit);
  }

  /** Comes after the colliders' callbacks. */
  endStep(): void {
    const { colliders, callbacks } = this;
    for (let i = 0; i < colliders.registeredBindings && !callbacks.isSilenced; i++) {
      const { rule, collider } = colliders.bindings[i];
      if (!rule || !collider?.active) continue;
      if (rule.touches) this.bodies.writeBack();
      if (rule.touches?.endStep(callbacks.errors)) callbacks.noteRun();
      try {
        rule.belts?.throwFault();
      } catch (error) {
        callbacks.errors.push(error);
      }
    }
  }

  /** Ends a `collide()` by hand. Returns how many of its contacts lanes had made. */
  endCall(binding: Binding): number {
    if (!this.hadLanes) return 0;
    this.calls.note(binding);
    this.bodies.writeBack();
    return this.calls.tell(binding);
  }

  endFrame(): void {
    this.calls.endFrame();
  }

  /** All that belts and tile rules remember between steps. */
  save(): SavedConveyors {
    const touches = new Map<TileTouches, readonly Touch[]>();
    for (const rule of this.colliders.listRules())
      if (rule.touches) touches.set(rule.touches, rule.touches.save());
    return {
      lanes: saveLanes(this.core.wasm, this.core.world, CALL),
      touches,
      calls: this.calls.save(),
      hadLanes: this.hadLanes,
    };
  }

  /** Bodies must have the slots that they had. Refresh the splitters first, since replacing one resets its turn. */
  load({ lanes, touches, calls, hadLanes }: SavedConveyors): void {
    for (const [owner, saved] of touches) owner.load(saved);
    loadLanes(this.core.wasm, this.core.world, lanes, CALL);
    this.calls.load(calls);
    this.hadLanes = hadLanes;
  }

  private layerOf({ rule, first, end }: Binding): LayerSource | undefined {
    return rule?.belts && end > first ? (this.colliders.joins[first].second as LayerSource) : undefined;
  }
}
