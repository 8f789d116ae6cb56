// Saves and loads the fields of a scene's world, its bodies, and the game objects that those follow.
import { SOFTNESS } from '../../../bindings/arcade-body.js';
import { isDestroyed } from '../../../coroutines/lifetime.js';
import { currentOf } from '../../../runtime/rewinder.js';
import { WRITES, defineHidden, surfaceVelocityOf } from '../body-extras.js';
import { type Body, type DynamicBody, type Sprite, type World, isDynamic } from '../phaser.js';
import { GAIT } from '../walking.js';
import type { Presence } from './cast.js';
import { Layout } from './fields.js';

const NUMBERS =
  'width height halfWidth halfHeight radius mass collisionCategory collisionMask overlapX overlapY overlapR';
const SWITCHES = `enable isCircle immovable pushable customSeparateX customSeparateY embedded collideWorldBounds
  onWorldBounds onCollide onOverlap`;
const POINTS = 'position center offset';
const SIDES = 'checkCollision touching wasTouching blocked';

const STATIC_BODY = /* @__PURE__ */ new Layout({
  numbers: NUMBERS,
  switches: SWITCHES,
  points: POINTS,
  sides: SIDES,
});
const DYNAMIC_BODY = /* @__PURE__ */ new Layout({
  numbers: `${NUMBERS} sourceWidth sourceHeight rotation preRotation angularVelocity angularAcceleration angularDrag
    maxAngular maxSpeed angle speed facing _sx _sy _dx _dy _tx _ty`,
  switches: `${SWITCHES} moves directControl allowGravity allowDrag allowRotation useDamping syncBounds isBullet`,
  points: `${POINTS} velocity newVelocity prev prevFrame autoFrame acceleration gravity drag bounce friction slideFactor
    maxVelocity deltaMax`,
  sides: SIDES,
});
const BODY_TRANSFORM = /* @__PURE__ */ new Layout({
  numbers: 'x y rotation scaleX scaleY displayOriginX displayOriginY',
});
const PLACE = /* @__PURE__ */ new Layout({ numbers: 'x y rotation scaleX scaleY' });
const SIZE = /* @__PURE__ */ new Layout({ numbers: 'width height' });
/** Setting a display origin changes the other, so those come first. */
const ORIGIN = /* @__PURE__ */ new Layout({ numbers: 'displayOriginX displayOriginY originX originY' });
const SWITCHED = /* @__PURE__ */ new Layout({ switches: 'active visible' });
const BOUNDS = /* @__PURE__ */ new Layout({ numbers: 'x y width height' });
const WORLD = /* @__PURE__ */ new Layout({
  numbers: '_elapsed timeScale fps _frameTime _frameTimeMS stepsLastFrame OVERLAP_BIAS TILE_BIAS',
  switches: 'isPaused fixedStep forceX useTree',
  points: 'gravity',
  sides: 'checkCollision',
});

/** The drop-in's own settings of a body. Each value is replaced whole. */
const SETTINGS = [WRITES, GAIT, SOFTNESS];

const settingOf = (body: Body, key: symbol): unknown => (body as unknown as Record<symbol, unknown>)[key];

type Container = NonNullable<Sprite['parentContainer']>;

/** What few bodies have. */
interface Rarities {
  readonly surface: [x: number, y: number] | undefined;
  readonly worldBounce: [x: number, y: number] | undefined;
  readonly bounds: DynamicBody['customBoundsRectangle'] | undefined;
  readonly boundsBox: [x: number, y: number, width: number, height: number] | undefined;
  readonly hidden: readonly unknown[] | undefined;
}

export interface BodyStates {
  readonly switches: Float64Array;
  readonly numbers: Float64Array;
  readonly rarities: ReadonlyMap<Presence, Rarities>;
  /** Those that bodies are in, however deep. */
  readonly containers: readonly Container[];
  readonly parents: ReadonlyMap<Presence | Container, Container>;
}

function raritiesOf(world: World, presence: Presence): Rarities | undefined {
  const { body } = presence;
  const { worldBounce, customBoundsRectangle } = body as Partial<DynamicBody>;
  const bounds = customBoundsRectangle === world.bounds ? undefined : customBoundsRectangle;
  const surface = surfaceVelocityOf(body);
  const hidden = SETTINGS.some((key) => settingOf(body, key) !== undefined)
    ? SETTINGS.map((key) => settingOf(body, key))
    : undefined;
  if (!worldBounce && !bounds && !surface?.x && !surface?.y && !hidden) return undefined;
  return {
    bounds,
    boundsBox: bounds && [bounds.x, bounds.y, bounds.width, bounds.height],
    hidden,
    surface: surface && [surface.x, surface.y],
    worldBounce: worldBounce ? [worldBounce.x, worldBounce.y] : undefined,
  };
}

function loadRarities(
  world: World,
  body: Body,
  { surface, worldBounce, bounds, boundsBox, hidden }: Partial<Rarities>,
): void {
  if (surface ?? surfaceVelocityOf(body))
    [body.surfaceVelocity.x, body.surfaceVelocity.y] = surface ?? [0, 0];
  SETTINGS.forEach((key, index) => {
    if (settingOf(body, key) !== hidden?.[index]) defineHidden(body, key, hidden?.[index]);
  });
  if (!isDynamic(body)) return;
  body.customBoundsRectangle = bounds ?? world.bounds;
  if (bounds && boundsBox) [bounds.x, bounds.y, bounds.width, bounds.height] = boundsBox;
  body.worldBounce = worldBounce
    ? (body as unknown as Phaser.Physics.Arcade.Body).bounce.clone().set(...worldBounce)
    : null;
}

function containersOf(sprite: Sprite | undefined): Container[] {
  const containers = [];
  for (let parent = sprite?.parentContainer; parent; parent = parent.parentContainer) containers.push(parent);
  return containers;
}

export function saveBodies(world: World, presences: readonly Presence[]): BodyStates {
  const containers = new Set<Container>();
  const parents = new Map<Presence | Container, Container>();
  let size = WORLD.size + BOUNDS.size;
  for (const presence of presences) {
    const { body, sprite } = presence;
    size +=
      (isDynamic(body) ? DYNAMIC_BODY.size + BODY_TRANSFORM.size : STATIC_BODY.size) +
      (sprite ? PLACE.size + SIZE.size + ORIGIN.size : 0);
    if (!sprite?.parentContainer) continue;
    parents.set(presence, sprite.parentContainer);
    for (const container of containersOf(sprite)) {
      containers.add(container);
      if (container.parentContainer) parents.set(container, container.parentContainer);
    }
  }
  const numbers = new Float64Array(size + containers.size * PLACE.size);
  const switches = new Float64Array(presences.length * SWITCHED.size);
  const rarities = new Map<Presence, Rarities>();
  let at = BOUNDS.save(world.bounds, numbers, WORLD.save(world, numbers, 0));
  presences.forEach((presence, index) => {
    const { body, sprite } = presence;
    if (sprite) SWITCHED.save(sprite, switches, index * SWITCHED.size);
    if (sprite)
      at = ORIGIN.save(sprite, numbers, SIZE.save(sprite, numbers, PLACE.save(sprite, numbers, at)));
    if (isDynamic(body))
      at = BODY_TRANSFORM.save(body.transform, numbers, DYNAMIC_BODY.save(body, numbers, at));
    else at = STATIC_BODY.save(body, numbers, at);
    const rare = raritiesOf(world, presence);
    if (rare) rarities.set(presence, rare);
  });
  for (const container of containers) at = PLACE.save(container, numbers, at);
  return { switches, numbers, rarities, containers: [...containers], parents };
}

/** Switching a sprite on or off runs the game's code, so this comes before `loadBodies`. */
export function loadSwitches(
  presences: readonly Presence[],
  { switches }: BodyStates,
  errors: unknown[],
): void {
  presences.forEach(({ sprite }, index) => {
    try {
      if (sprite) SWITCHED.load(sprite, switches, index * SWITCHED.size);
    } catch (error) {
      errors.push(error);
    }
  });
}

/** Puts game objects back in their containers, which runs the game's code too. */
export function loadParents(
  presences: readonly Presence[],
  { containers, parents }: BodyStates,
  errors: unknown[],
): void {
  const moves: [child: Phaser.GameObjects.GameObject, parent: Container | undefined][] = [];
  const compare = (child: Sprite | undefined, parent: Container | undefined): void => {
    if (!child || (child.parentContainer ?? undefined) === parent) return;
    if (!isDestroyed(child) && !(parent && isDestroyed(parent)))
      moves.push([child as unknown as Phaser.GameObjects.GameObject, parent]);
  };
  for (const presence of presences) compare(presence.sprite, currentOf(parents.get(presence)));
  for (const container of containers) compare(container, currentOf(parents.get(container)));
  try {
    // All leave before any joins, or two containers could end up inside each other.
    for (const [child] of moves) (child.parentContainer as Container | null)?.remove(child);
    for (const [child, parent] of moves) parent?.add(child);
  } catch (error) {
    errors.push(error);
  }
}

export function loadBodies(
  world: World,
  presences: readonly Presence[],
  { numbers, rarities, containers }: BodyStates,
): void {
  let at = BOUNDS.load(world.bounds, numbers, WORLD.load(world, numbers, 0));
  for (const presence of presences) {
    const { body, sprite } = presence;
    if (sprite)
      at = ORIGIN.load(sprite, numbers, SIZE.load(sprite, numbers, PLACE.load(sprite, numbers, at)));
    if (isDynamic(body))
      at = BODY_TRANSFORM.load(body.transform, numbers, DYNAMIC_BODY.load(body, numbers, at));
    else at = STATIC_BODY.load(body, numbers, at);
    loadRarities(world, body, rarities.get(presence) ?? {});
  }
  for (const container of containers) at = PLACE.load(container, numbers, at);
}

export function describeWorld(world: World): object {
  return { ...WORLD.describe(world), bounds: BOUNDS.describe(world.bounds) };
}

export function describeBody(world: World, presence: Presence): object {
  const { body, sprite } = presence;
  const { surface, worldBounce, bounds, hidden } = raritiesOf(world, presence) ?? {};
  return {
    ...(isDynamic(body) ? DYNAMIC_BODY : STATIC_BODY).describe(body),
    gameObject: sprite && {
      ...PLACE.describe(sprite),
      ...ORIGIN.describe(sprite),
      // Animations change a size, and do not rewind.
      ...((body as { syncBounds?: boolean }).syncBounds && SIZE.describe(sprite)),
      active: Boolean(sprite.active),
      containers: containersOf(sprite).map((container) => PLACE.describe(container)),
    },
    surfaceVelocity: surface ?? [0, 0],
    worldBounce,
    customBoundsRectangle: bounds && BOUNDS.describe(bounds),
    settings: hidden,
  };
}
