// The shipped jobs that make something from nothing. Every job's arguments are as src/jobs/shipped.c reads them.
import { refuseNumber, requireInteger, requireObject } from '../runtime/checks.js';
import { native } from '../runtime/native.js';
import { type CostGrid, requireBetween, requireSize } from './grids.js';
import { Job } from './job.js';

export interface CaveOptions {
  /** A whole number. The same seed and options give the same cave everywhere. By default it is random. */
  seed?: number;
  /** The share of cells that start as rock, from 0 to 1. The default is 0.48. */
  density?: number;
  /** Rounds of the automaton, from 0 to 100. The default is 4. */
  smoothing?: number;
}

const MAX_SMOOTHING = 100;
const MAX_SIEVE_LIMIT = 1e9;

/** A cave whose costs are 1 for floor and 0 for rock. Its border is rock, and straight steps connect all floor. */
export function generateCaves(
  width: number,
  height: number,
  options: CaveOptions = {},
): Job<CostGrid<Uint8Array>> {
  requireSize('generateCaves', '', width, height);
  requireObject('generateCaves', 'options', options);
  const { seed = Math.floor(Math.random() * 2 ** 32), density = 0.48, smoothing = 4 } = options;
  if (!Number.isInteger(seed)) refuseNumber('generateCaves', 'seed', 'a whole number', seed);
  requireBetween('generateCaves', 'density', density, 0, 1);
  requireInteger('generateCaves', 'smoothing', smoothing, 0, MAX_SMOOTHING);
  const call = native('tl_generate_caves', width, height, seed >>> 0, density, smoothing);
  return new Job('generateCaves', call, (cells) => ({ width, height, costs: cells as Uint8Array }));
}

/** The primes up to `limit`, which is at most 1,000,000,000, by the sieve of Eratosthenes. */
export function sieve(limit: number): Job<Uint32Array> {
  requireInteger('sieve', 'limit', limit, 0, MAX_SIEVE_LIMIT);
  return new Job('sieve', native('tl_sieve', limit), (primes) => primes as Uint32Array);
}
