import { RNG } from 'rot-js';
import { Engine, Scheduler } from 'tickloom/rot';

export const KINDS = ['Simple', 'Speed', 'Action'];

/** From a small seed, rot.js's first number is close to 0, so it is thrown away. */
export function randomFrom(seed) {
  const random = RNG.clone().setSeed(seed);
  random.getUniform();
  return random;
}

export const take = (scheduler, count) => Array.from({ length: count }, () => scheduler.next());

export function runner(id, speed) {
  return {
    id,
    speed,
    getSpeed() {
      return this.speed;
    },
  };
}

export function repeating(scheduler, items) {
  for (const item of items) scheduler.add(item, true);
  return scheduler;
}

/** A scheduler in which each function is an actor's one turn. */
export function oneTurnEach(...acts) {
  const scheduler = new Scheduler.Simple();
  for (const act of acts) scheduler.add({ act }, false);
  return scheduler;
}

/** Starts a game in which the player does `act(engine, log)` and then a monster moves. */
export function startGame(act, options) {
  const log = [];
  const scheduler = oneTurnEach(
    () => void act(engine, log),
    () => void log.push('monster'),
  );
  const engine = new Engine(scheduler, { clock: 'manual', ...options });
  engine.start();
  return { engine, log };
}

/** Plays frames of 50 ms while anything is animating, and gives what each of them logged. */
export function logByFrame({ engine, log }) {
  const frames = [log.splice(0).join(' ')];
  while (engine.animating && frames.length < 100) {
    engine.update(50);
    frames.push(log.splice(0).join(' '));
  }
  return frames;
}

/** An animation that logs one picture a frame. */
export function* show(log, ...pictures) {
  for (const picture of pictures) {
    log.push(picture);
    yield;
  }
}
