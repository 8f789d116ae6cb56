export type { SpriteHooks } from '../runtime/rewinder.js';
export type { CheckReport } from './check.js';
export type { Mark } from './mark.js';
export type { GamePart } from './game-part.js';
export { Timeline, type TimelinePart } from './timeline.js';
