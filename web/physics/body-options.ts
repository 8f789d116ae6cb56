import {
  refuseType,
  requireBoolean,
  requireFinite,
  requireNonNegative,
  requireObject,
  requirePositive,
} from '../runtime/checks.js';
import { GAIT_CHECKS } from './gait.js';
import { type Shape, checkShape } from './shapes.js';
import {
  type Check,
  type Point,
  type Side,
  bitsOfSides,
  requireLimit,
  requireMask,
  requireOneOf,
  requirePair,
} from './values.js';

/** Dynamic bodies are stopped and pushed. No body stops a kinematic one. A static one moves only when written. */
export type BodyType = 'dynamic' | 'kinematic' | 'static';

/** What `World.addBody` takes: any of the properties of a {@link Body} that can be written. */
export interface BodyOptions {
  type?: BodyType;
  x?: number;
  y?: number;
  width?: number;
  height?: number;
  /** Makes a circle, in place of `width` and `height`. */
  radius?: number;
  /** Makes a static body of this shape, in pixels from `x` and `y`. */
  polygon?: Shape | null;
  mass?: number;
  softness?: number;
  gravityScale?: number;
  velocity?: Partial<Point>;
  acceleration?: Partial<Point>;
  drag?: Partial<Point>;
  maxVelocity?: Partial<Point>;
  bounce?: Partial<Point>;
  surfaceVelocity?: Partial<Point>;
  category?: number;
  mask?: number;
  sensor?: boolean;
  solidSides?: readonly Side[];
  maxSlope?: number;
  sticksToSlopes?: boolean;
  stepHeight?: number;
  cornerCorrection?: number;
  tag?: number;
  data?: unknown;
}

/** @internal */
export const BODY_TYPES: readonly BodyType[] = ['dynamic', 'kinematic', 'static'];

/** @internal */
export function requireRadius(call: string, name: string, value: unknown): void {
  requireNonNegative(call, name, value);
  requireFinite(call, `twice the ${name}`, 2 * value);
}

const requireNonNegativePair: Check = (call, name, value) =>
  requirePair(call, name, value, requireNonNegative);

/** Options are applied in this order, so `radius` wins over `width` and `height`. */
const CHECKS: Record<keyof BodyOptions, Check> = {
  type: (call, name, value) => requireOneOf(call, name, value, BODY_TYPES),
  x: requireFinite,
  y: requireFinite,
  width: requireNonNegative,
  height: requireNonNegative,
  radius: requireRadius,
  polygon: (call, name, value) => value === null || checkShape(call, name, value),
  mass: requirePositive,
  softness: requireNonNegative,
  gravityScale: requireFinite,
  velocity: requirePair,
  acceleration: requirePair,
  drag: requireNonNegativePair,
  maxVelocity: (call, name, value) => requirePair(call, name, value, requireLimit),
  bounce: requireNonNegativePair,
  surfaceVelocity: requirePair,
  category: requireMask,
  mask: requireMask,
  sensor: requireBoolean,
  solidSides: bitsOfSides,
  ...GAIT_CHECKS,
  tag: requireFinite,
  data: () => undefined,
};

/** @internal Checks all the options before any is applied, and returns those that were given. */
export function checkBodyOptions(call: string, options: BodyOptions): BodyOptions {
  requireObject(call, 'options', options);
  const given: Record<string, unknown> = {};
  for (const name in CHECKS) {
    const value = options[name as keyof BodyOptions];
    if (value === undefined) continue;
    CHECKS[name as keyof BodyOptions](call, name, value);
    given[name] = value;
  }
  if (!options.polygon) return given;
  requireOneOf(call, 'the type of a polygon', options.type ?? 'static', ['static']);
  if (options.radius !== undefined) refuseType(call, 'the radius of a polygon', 'left out', options.radius);
  return { type: 'static', ...given };
}
