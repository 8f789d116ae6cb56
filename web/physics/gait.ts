// The settings of how a body walks, which worlds and Phaser scenes share.
import type { Gait } from '../bindings/shapes.js';
import { refuseNumber, requireBoolean, requireNonNegative } from '../runtime/checks.js';
import type { Check } from './values.js';

/** @internal */
export const GAIT_CHECKS: Record<keyof Gait, Check> = {
  maxSlope(call, name, value) {
    if (!(typeof value === 'number' && value >= 0 && value <= 90))
      refuseNumber(call, name, 'from 0 to 90 degrees', value);
  },
  sticksToSlopes: requireBoolean,
  stepHeight: requireNonNegative,
  cornerCorrection: requireNonNegative,
};
