export { SequencePool } from './pool.js';
export { SequenceCode } from './sequence.js';
export type { SequenceCondition, SequenceStep, Sequencer } from './sequencer.js';
