// Answers the engine's questions about Phaser's objects. None of this runs the game's logic.
import type { ArcadeHost } from '../../runtime/imports.js';
import type { Bodies } from './bodies.js';
import type { Colliders } from './colliders.js';
import type { LayerSource } from './layer-source.js';
import { type Body, type World, isDynamic } from './phaser.js';
import type { Places } from './places.js';
import type { Queries } from './queries.js';
import type { Roster } from './roster.js';
import type { Scripts } from './scripts.js';
import type { Steerer } from './steering.js';
import { treeRank } from './trees.js';

interface Parts {
  readonly world: World;
  readonly roster: Roster;
  readonly colliders: Colliders;
  readonly bodies: Bodies;
  readonly places: Places;
  readonly queries: Queries;
  readonly scripts: Scripts;
  readonly steerer: Steerer;
}

export class Host implements ArcadeHost {
  private readonly parts: Parts;

  constructor(parts: Parts) {
    this.parts = parts;
  }

  readTile(collider: number, column: number, row: number, out: number): number {
    const { second, role, binding } = this.parts.colliders.joins[collider];
    return (second as LayerSource).read(column, row, role, binding.rule, out);
  }

  readTiles(collider: number, range: number, out: number): number {
    const { second, role, binding } = this.parts.colliders.joins[collider];
    return (second as LayerSource).readRange(range, role, binding.rule, out);
  }

  readBody(slot: number, parts: number): void {
    this.parts.bodies.read(slot, parts);
  }

  scriptedAxes(slot: number): number {
    return this.parts.scripts.axesOf(slot);
  }

  treeRank(slot: number): number {
    const body = this.parts.roster.bodies[slot] as Body;
    return treeRank(isDynamic(body) ? this.parts.world.tree : this.parts.world.staticTree, body);
  }

  tileRange(collider: number, slot: number, out: number): void {
    (this.parts.colliders.joins[collider].second as LayerSource).writeRangeFor(
      this.parts.roster.bodies[slot] as Body,
      out,
    );
  }

  fileBodies(viewer: number): void {
    this.parts.queries.fileBodies(viewer);
  }

  viewBody(slot: number, out: number): void {
    this.parts.places.view(slot, out);
  }

  lendBody(slot: number): void {
    this.parts.steerer.show(slot);
  }

  takeBodyBack(slot: number): void {
    this.parts.steerer.takeBack(slot);
  }
}
