import { Scheduler } from 'tickloom/rot';
import { seededDice, seededRandom } from '../../support/random.mjs';

const TURNS = 30_000;

/** Every run plays the same game from its start, so the entrants' turns and times must agree exactly. */
function game(Speed, size, speedOf) {
  const random = seededRandom(1);
  const actors = Array.from({ length: size }, (_, id) => ({
    id,
    speed: speedOf(random),
    getSpeed() {
      return this.speed;
    },
  }));
  let scheduler;
  let hash;
  return {
    reset() {
      scheduler?.destroy?.();
      scheduler = new Speed();
      for (const actor of actors) scheduler.add(actor, true);
    },
    run() {
      let sum = 0;
      for (let turn = 0; turn < TURNS; turn++) sum = (Math.imul(sum, 31) + scheduler.next().id) | 0;
      hash = sum;
    },
    result: () => ({ hash, time: scheduler.getTime() }),
  };
}

function workload({ name, speeds, size, speedOf, faster, note }) {
  return {
    name: `turns/${name}`,
    title: `Scheduler.Speed next(), {size} actors, ${speeds}`,
    size,
    per: [TURNS, 'turn'],
    entrants: {
      tickloom: (options) => game(Scheduler.Speed, options.size, speedOf),
      'rot.js': async (options) => game((await import('rot-js')).Scheduler.Speed, options.size, speedOf),
    },
    targets: [{ against: 'rot.js', faster }],
    note,
  };
}

/** Fills a scheduler, untimed, and removes its actors in a random order. */
function removals(Speed, size) {
  const actors = Array.from({ length: size }, (_, id) => ({ getSpeed: () => 50 + (id % 100) }));
  const victims = seededDice(1).shuffled(actors);
  let scheduler;
  let removed;
  return {
    reset() {
      scheduler?.destroy?.();
      scheduler = new Speed();
      for (const actor of actors) scheduler.add(actor, true);
    },
    run: () => (removed = victims.filter((actor) => scheduler.remove(actor)).length),
    result: () => ({ removed, next: scheduler.next() }),
  };
}

const anySpeed = (random) => 50 + random() * 100;

export default [
  workload({
    name: 'many-speeds',
    speeds: 'many speeds',
    size: 1000,
    speedOf: anySpeed,
    faster: [20, 50],
    note: "Each actor has its own speed, so time advances on every turn, and rot.js's arithmetic touches every waiting actor.",
  }),
  workload({
    name: 'three-speeds',
    speeds: 'three speeds',
    size: 1000,
    speedOf: (random) => [50, 100, 200][Math.floor(random() * 3)],
    faster: [8, 20],
    note: 'Speeds of 50, 100 and 200: most turns tie, and time seldom advances.',
  }),
  {
    ...workload({
      name: 'ten-actors',
      speeds: 'many speeds',
      size: 10,
      speedOf: anySpeed,
      faster: [1, 2],
      note: 'A small game, where the call into WebAssembly is most of the cost.',
    }),
    scales: false,
  },
  {
    name: 'turns/remove-all',
    title: 'Remove each of {size} actors from a Scheduler.Speed',
    size: 2000,
    per: [(size) => size, 'actor'],
    entrants: {
      tickloom: ({ size }) => removals(Scheduler.Speed, size),
      'rot.js': async ({ size }) => removals((await import('rot-js')).Scheduler.Speed, size),
    },
  },
];
