export * from 'rot-js';
export { Engine, EventQueue, Scheduler } from 'tickloom/rot';
export as namespace ROT;
