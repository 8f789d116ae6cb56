// Turns Phaser's objects into plain data, so that what two games saw can be compared.

/** The sides that are set in `blocked` or `touching`, such as 'down right'. */
export const sides = (flags) =>
  ['none', 'up', 'down', 'left', 'right'].filter((side) => flags[side]).join(' ');

const nameOf = (body) => body.gameObject?.name ?? body.name ?? 'nothing';

export function describe(value) {
  if (typeof value === 'function') return 'a function';
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(describe);
  if (value.isBody) return `the body of ${nameOf(value)}`;
  if (value.isTilemap) return 'a layer';
  if (value.isParent) return `a ${value.type}`;
  if (value.sys) return value.sys === value.sys.scene?.sys && value.world ? 'the factory' : 'the scene';
  if ('faceLeft' in value) return `tile ${value.index} at ${value.x},${value.y}`;
  if ('renderFlags' in value) return value.name || `a ${value.type}`;
  if ('overlapOnly' in value) return 'a collider';
  if ('staticBodies' in value) return 'the world';
  if (typeof value.size === 'number') return listOf(value).map(describe);
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, describe(item)]));
}

/** The items of a set: Phaser 4 uses JavaScript's, and Phaser 3 its own. */
export const listOf = (set) => [...(set instanceof Set ? set : set.entries)];

/** What games read from a body in every frame. A static body's flags are left out: Phaser never clears them. */
export function stateOf(body) {
  const { x, y, width, height, enable } = body;
  if (!body.acceleration) return { x, y, width, height, enable };
  return {
    x,
    y,
    width,
    height,
    enable,
    velocity: [body.velocity.x, body.velocity.y],
    blocked: sides(body.blocked),
    touching: sides(body.touching),
    wasTouching: sides(body.wasTouching),
  };
}

/** Says where two pieces of plain data first differ, or gives undefined. */
export function firstDifference(ours, stock, tolerance, path = '') {
  if (Object.is(ours, stock)) return undefined;
  if (typeof ours === 'number' && typeof stock === 'number' && Math.abs(ours - stock) <= tolerance) {
    return undefined;
  }
  if (!(ours instanceof Object && stock instanceof Object)) {
    return `${path} is ${JSON.stringify(ours)}, and in stock Phaser ${JSON.stringify(stock)}`;
  }
  for (const key of new Set([...Object.keys(stock), ...Object.keys(ours)])) {
    const difference = firstDifference(ours[key], stock[key], tolerance, path ? `${path}.${key}` : key);
    if (difference) return difference;
  }
  return undefined;
}
