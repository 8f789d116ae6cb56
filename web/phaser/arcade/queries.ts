// A scene's queries. The engine answers them, and this turns its slots and cells into Phaser's objects.
import type { Point } from '../../bindings/arcade-body.js';
import { type ArcadeCore, CALL } from '../../bindings/arcade-core.js';
import { TL_COLLIDER_SOLID } from '../../bindings/generated.js';
import { type Gait, readFloorNormal, readGait, writeGait } from '../../bindings/shapes.js';
import {
  type Namer,
  idAt,
  idCount,
  nameHit,
  placeHit,
  readNeighbours,
} from '../../bindings/world-queries.js';
import { generationAt, slotAt } from '../../bindings/world.js';
import { type Cone, findVisibleArea } from '../../physics/query-arguments.js';
import { allocated } from '../../runtime/status.js';
import type { Colliders } from './colliders.js';
import { type Body, type Operand, type Tile, type TreeNode, type World, isDynamic } from './phaser.js';
import type { Places } from './places.js';
import type { Roster } from './roster.js';
import type { SceneHit } from './slope-types.js';

type Area = Pick<TreeNode, 'minX' | 'minY' | 'maxX' | 'maxY'>;
type Found = Body | Tile | null;

const isBody = (found: Found): found is Body => found !== null && 'isBody' in found;

export class Queries implements Namer<Found> {
  private readonly core: ArcadeCore;
  private readonly world: World;
  private readonly roster: Roster;
  private readonly places: Places;
  private readonly colliders: Colliders;
  private readonly bindNewColliders: () => void;
  private readonly hit: number;

  constructor(
    core: ArcadeCore,
    world: World,
    roster: Roster,
    places: Places,
    colliders: Colliders,
    bindNewColliders: () => void,
  ) {
    this.core = core;
    this.world = world;
    this.roster = roster;
    this.places = places;
    this.colliders = colliders;
    this.bindNewColliders = bindNewColliders;
    this.hit = core.wasm.query_hit();
  }

  name(body: number, map: number, column: number, row: number): Found {
    if (generationAt(body) !== 0) return this.roster.bodies[slotAt(body)] as Body;
    const { joins, joinCount } = this.colliders;
    for (let i = joinCount; i-- > 0 && generationAt(map) !== 0;) {
      const { second } = joins[i];
      if (second.kind === 'layer' && second.id === slotAt(map)) return second.tileAt(column, row) ?? null;
    }
    return null;
  }

  castRay(
    x1: number,
    y1: number,
    x2: number,
    y2: number,
    targets: Operand,
    out?: Partial<SceneHit>,
  ): SceneHit | null {
    const { core, colliders } = this;
    const first = colliders.joinCount;
    const outer = core.enter();
    try {
      this.pushTargets(targets);
      return core.wasm.query_ray(core.world, first, x1, y1, x2, y2) ? this.takeHit(out) : null;
    } finally {
      colliders.popTargets(first);
      core.leave(outer);
    }
  }

  nearest(x: number, y: number, targets: Operand, count: number, out: unknown[]): unknown[] {
    const { core, colliders } = this;
    const first = colliders.joinCount;
    const outer = core.enter();
    try {
      this.pushTargets(targets);
      allocated(core.wasm.query_nearest(core.world, first, x, y, count), CALL);
      const found = readNeighbours(core.world, this, out as Found[]);
      for (let i = 0; i < found.length; i++) out[i] = (found[i] as Partial<Body>).gameObject ?? found[i];
      return out;
    } finally {
      colliders.popTargets(first);
      core.leave(outer);
    }
  }

  visibleArea(x: number, y: number, radius: number, targets: Operand, out: Point[], cone?: Cone): Point[] {
    const { core, colliders } = this;
    const first = colliders.joinCount;
    const outer = core.enter();
    try {
      this.pushTargets(targets);
      return findVisibleArea('physics.visibleArea', core.world, first, x, y, radius, out, cone);
    } finally {
      colliders.popTargets(first);
      core.leave(outer);
    }
  }

  private pushTargets(targets: Operand): void {
    const { colliders, places } = this;
    const first = colliders.joinCount;
    colliders.pushTargets(targets);
    for (let i = first; i < colliders.joinCount; i++) {
      const { second } = colliders.joins[i];
      if (second.kind === 'layer') continue;
      places.fileKnownMoves();
      places.reviewMembers(second);
    }
  }

  /** The engine's `file_bodies`. A query with no viewer, which is -1, comes from a C coroutine. */
  fileBodies(viewer: number): void {
    const { colliders, places } = this;
    if (viewer < 0) {
      places.fileKnownMoves();
      places.reviewAll();
      return;
    }
    colliders.refreshAll();
    places.fileKnownMoves();
    for (let i = 0; i < colliders.joinCount; i++) {
      const { first, second, flags } = colliders.joins[i];
      if (!(flags & TL_COLLIDER_SOLID) || second.kind === 'layer') continue;
      if (first.has(viewer)) places.reviewMembers(second);
      if (second !== first && second.has(viewer)) places.reviewMembers(first);
    }
  }

  /** For a static body whose box is in an area. A circle is given as the box around it, and its radius. */
  meetsShape(body: Body, { minX, minY, maxX, maxY }: Area, radius: number): boolean {
    const { wasm, pointer } = this.core;
    return (
      wasm.arcade_area_meets_shape(pointer, this.roster.slotOf(body), minX, minY, maxX, maxY, radius) !== 0
    );
  }

  /** Adds the moving bodies in the world that touch a box, and of which `accepts` says so. */
  addOverlapping(
    left: number,
    top: number,
    right: number,
    bottom: number,
    accepts: (body: Body, place: Point) => boolean,
    out: Body[],
  ): void {
    const { core, roster } = this;
    // Phaser 4 leaves disabled bodies out of its tree, where 3 keeps them.
    const skipsDisabled = this.world.useTree && '_treeItems' in this.world;
    this.places.fileKnownMoves();
    this.places.reviewForArea();
    const near = core.wasm.query_near(core.world, left, top, right, bottom);
    for (let i = 0, count = idCount(allocated(near, CALL)); i < count; i++) {
      const slot = idAt(near, i);
      if (!this.places.wasIn(slot, left, top, right, bottom)) continue;
      const body = roster.bodies[slot] as Body;
      if (!isDynamic(body) || !roster.isListed(slot) || (skipsDisabled && !body.enable)) continue;
      const place = this.places.recentPlaceOf(slot, body);
      const touches =
        place.x <= right && place.y <= bottom && place.x + body.width >= left && place.y + body.height >= top;
      if (touches && accepts(body, place)) out.push(body);
    }
  }

  probe(body: Body, dx: number, dy: number, out?: Partial<SceneHit>): SceneHit | null {
    const { core } = this;
    const pending = this.pushNewColliders();
    const outer = core.enter();
    try {
      return core.wasm.body_probe(core.world, this.roster.slotOf(body), dx, dy) ? this.takeHit(out) : null;
    } finally {
      this.colliders.popFrom(pending);
      core.leave(outer);
    }
  }

  fits(body: Body, x: number, y: number, width: number, height: number): boolean {
    const { core } = this;
    const pending = this.pushNewColliders();
    const outer = core.enter();
    try {
      return core.wasm.body_fits(core.world, this.roster.slotOf(body), x, y, width, height) !== 0;
    } finally {
      this.colliders.popFrom(pending);
      core.leave(outer);
    }
  }

  floorNormal<Out extends Point>(body: Body, out: Out): Out {
    const outer = this.core.enter();
    try {
      return readFloorNormal(this.core.world, this.roster.slotOf(body), out);
    } finally {
      this.core.leave(outer);
    }
  }

  dropThrough(body: Body): void {
    const outer = this.core.enter();
    try {
      this.core.wasm.body_drop_through(this.core.world, this.roster.slotOf(body));
    } finally {
      this.core.leave(outer);
    }
  }

  gaitOf(body: Body): Gait | undefined {
    const slot = this.roster.find(body);
    return slot === undefined ? undefined : readGait(this.core.world, slot);
  }

  setGait(body: Body, gait: Gait): void {
    const slot = this.roster.find(body);
    if (slot !== undefined) writeGait(this.core.world, slot, gait);
  }

  /** What is solid to a body is what its colliders name, even those that no step has seen. */
  private pushNewColliders(): number {
    this.bindNewColliders();
    return this.colliders.pushPending();
  }

  private takeHit(out: Partial<SceneHit> = {}): SceneHit {
    const found = nameHit(this.hit, this);
    const hit = out as Record<'gameObject' | 'body' | 'tile', unknown>;
    hit.gameObject = (isBody(found) ? found.gameObject : found?.tilemapLayer) ?? null;
    hit.body = isBody(found) ? found : null;
    hit.tile = isBody(found) ? null : found;
    placeHit(this.hit, out);
    return out as SceneHit;
  }
}
