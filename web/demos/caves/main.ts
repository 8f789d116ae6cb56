import {
  type CostGrid,
  type GridPoint,
  CoroutinesManager,
  RepeatTask,
  TaskManager,
  findPath,
  generateCaves,
} from 'tickloom';
import { button, expose, readout } from '../shared/controls.js';
import { CaveView } from './cave-view.js';
import { Dashboard, type Mode } from './dashboard.js';

const [WIDTH, HEIGHT, PATHS, CAMPS] = [960, 400, 600, 4];
// A budget that is never spent does all the work in one frame.
const BUDGETS_MS = { sliced: 4, unsliced: 60_000 };

const tasks = new TaskManager(BUDGETS_MS.sliced, window);
const coroutines = new CoroutinesManager();
const view = new CaveView(WIDTH, HEIGHT);
const dashboard = new Dashboard();
const state = { pathsFound: 0, runs: dashboard.runs, tasks };

function* explore(seed: number): Generator<unknown, void, CostGrid<Uint8Array>> {
  const cave = yield tasks.add(
    generateCaves(WIDTH, HEIGHT, { seed, smoothing: 8 }),
  );
  // Painting is work too, so it goes a row at a time.
  tasks.add(new RepeatTask(HEIGHT, (y) => view.paintRow(cave.costs, y)));
  const camps = Array.from({ length: CAMPS }, () => anyFloor(cave));
  for (let i = 0; i < PATHS; i++) {
    coroutines.start(travel(cave, camps[i % CAMPS], i % CAMPS));
  }
}

function* travel(cave: CostGrid<Uint8Array>, camp: GridPoint, colour: number) {
  const search = findPath(cave, camp, anyFloor(cave));
  yield tasks.add(search);
  if (search.result) view.paintPath(search.result.points, colour);
  state.pathsFound++;
}

function anyFloor({ costs }: CostGrid<Uint8Array>): GridPoint {
  for (;;) {
    const index = Math.floor(Math.random() * costs.length);
    if (costs[index]) return { x: index % WIDTH, y: Math.floor(index / WIDTH) };
  }
}

function cancel(): void {
  if (coroutines.size > 0) dashboard.cancel();
  coroutines.stopAll();
  tasks.cancelAll();
}

function start(mode: Mode): void {
  cancel();
  state.pathsFound = 0;
  tasks.budgetMs = BUDGETS_MS[mode];
  dashboard.record(mode);
  coroutines.start(explore(Date.now()));
}

button('Run sliced', () => start('sliced'));
button('Run unsliced', () => start('unsliced'));
const cancelButton = button('Cancel', cancel);
const showPaths = readout('Paths');

function frame(): void {
  requestAnimationFrame(frame);
  coroutines.tick(1 / 60);
  const isBusy = coroutines.size > 0;
  view.show();
  dashboard.draw(state.pathsFound / PATHS, isBusy);
  showPaths(`${state.pathsFound} of ${PATHS}`);
  cancelButton.disabled = !isBusy;
}

expose(state);
start('sliced');
frame();
