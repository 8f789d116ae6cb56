import { ALL, CoroutinesManager, Timeline, World, native } from 'tickloom';
import { seededDice } from '../../support/random.mjs';

const FRAME = 1 / 60;
const [SIDE, TILE] = [1024, 32];
const REPEATS = 30;

/** Bodies that roam among scattered walls, each steered by a C coroutine of its own. */
function buildGame(size) {
  const { between, chance } = seededDice(1);
  const reach = 50 * Math.sqrt(size);
  const world = new World({ bounds: { width: reach, height: reach } });
  const tiles = Array.from({ length: SIDE }, () => Array.from({ length: SIDE }, () => Number(chance(0.03))));
  const map = world.addTilemap({ tiles, tileWidth: TILE, tileHeight: TILE, kinds: { 1: { blocks: ALL } } });
  const coroutines = new CoroutinesManager();
  for (let i = 0; i < size; i++) {
    const body = world.addBody({
      x: between(0, reach - 12),
      y: between(0, reach - 12),
      width: 12,
      height: 12,
    });
    coroutines.start(native('roam', body, i));
  }
  function playFrame() {
    coroutines.tick(FRAME);
    world.step(FRAME);
  }
  for (let i = 0; i < 30; i++) playFrame();
  function dispose() {
    coroutines.destroy();
    world.destroy();
  }
  return { world, map, coroutines, playFrame, dispose };
}

function entrant(prepare) {
  return ({ size }) => {
    const game = buildGame(size);
    const work = prepare(game);
    return {
      run() {
        for (let i = 0; i < REPEATS; i++) work(i);
      },
      result: () => [game.world.bodies.length, game.coroutines.size],
      dispose: game.dispose,
    };
  };
}

function marking({ world, map, coroutines }) {
  const timeline = new Timeline([world, coroutines]);
  const marks = [];
  return (i) => {
    map.setTile(SIDE - 1, SIDE - 1, 2 + i);
    if (marks.push(timeline.mark()) > 8) marks.shift().release();
  };
}

function rewinding({ world, map, coroutines, playFrame }) {
  const timeline = new Timeline([world, coroutines]);
  const marks = Array.from({ length: 8 }, (_, i) => {
    map.setTile(SIDE - 1, SIDE - 1, 2 + i);
    playFrame();
    return timeline.mark();
  });
  return (i) => timeline.rewind(marks[i % marks.length]);
}

const row = (name, title, prepare, note) => ({
  name: `rewind/${name}`,
  title: `${title} {size} bodies, as many C coroutines and a map of 1,024 by 1,024 tiles`,
  note: `${note} A frame is one tick and one step of the same game, with no timeline.`,
  size: 1000,
  per: [REPEATS, name],
  c: ['rewind/roam.c'],
  entrants: { tickloom: entrant(prepare), 'one frame': entrant(({ playFrame }) => playFrame) },
  targets: [{ against: 'one frame', timeAtMost: [1, 0.3] }],
});

export default [
  row('mark', 'Mark', marking, 'A tile is edited before each mark, and the last eight marks are kept.'),
  row(
    'rewind',
    'Rewind',
    rewinding,
    'Each rewind goes to another of eight marks, which differ in a tile too.',
  ),
];
