// Answers the engine's questions about Phaser's objects. None of this runs the game's logic.
import { readDynamic, readStatic } from '../../bindings/arcade-body.js';
import { TL_PART_DETAILS } from '../../bindings/generated.js';
import type { ArcadeHost } from '../../runtime/imports.js';
import type { Bodies } from './bodies.js';
import type { Colliders } from './colliders.js';
import { type LayerSource, tileBits } from './layer-source.js';
import { type Body, type Tile, type World, isDynamic } from './phaser.js';
import type { Places } from './places.js';
import type { Queries } from './queries.js';
import type { Roster } from './roster.js';
import type { Scripts } from './scripts.js';
import type { Steerer } from './steering.js';
import type { TileTickets } from './tile-tickets.js';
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
  readonly tickets: TileTickets;
}

export class Host implements ArcadeHost {
  readonly owner: number;
  private readonly parts: Parts;
  private readonly bodies: Roster['bodies'];
  private readonly joins: Colliders['joins'];
  private readonly tickets: TileTickets;

  constructor(owner: number, parts: Parts) {
    this.owner = owner;
    this.parts = parts;
    this.bodies = parts.roster.bodies;
    this.joins = parts.colliders.joins;
    this.tickets = parts.tickets;
  }

  readTile(collider: number, column: number, row: number, out: number): number {
    const { second, role, binding } = this.joins[collider];
    return (second as LayerSource).read(column, row, role, binding.rule, out);
  }

  readTiles(collider: number, range: number, out: number): number {
    const { second, role, binding } = this.joins[collider];
    return (second as LayerSource).readRange(range, role, binding.rule, out, this.tickets);
  }

  rereadTile(collider: number, ticket: number): number {
    const { role, binding } = this.joins[collider];
    return tileBits(this.tickets.tileOf(ticket) as Tile, role, binding.rule);
  }

  readBody(slot: number, parts: number, row: number): void {
    const body = this.bodies[slot] as Body;
    if (isDynamic(body)) readDynamic(row, body, parts);
    else readStatic(row, body, parts);
    if (parts & TL_PART_DETAILS) this.parts.bodies.readDetails(row, body);
  }

  scriptedAxes(slot: number): number {
    return this.parts.scripts.axesOf(slot);
  }

  treeRank(slot: number): number {
    const body = this.bodies[slot] as Body;
    return treeRank(isDynamic(body) ? this.parts.world.tree : this.parts.world.staticTree, body);
  }

  tileRange(collider: number, slot: number, out: number): void {
    (this.joins[collider].second as LayerSource).writeRangeFor(this.bodies[slot] as Body, out);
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
