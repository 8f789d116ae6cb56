import { init } from 'tickloom';
import { button, expose } from '../shared/controls.js';
import module from './blast.c';
import * as commands from './commands.js';
import { Dungeon } from './dungeon.js';
import { Game } from './game.js';
import { load, save } from './saves.js';
import { addLegend, drawStatus, turnOrder } from './status.js';
import { camera, canvas, drawMap, pointUnder } from './view.js';

// The library, linked with blast.c.
init({ module });
document.getElementById('game')?.append(canvas);

let game: Game;

function draw(): void {
  drawMap(game);
  drawStatus(game);
}

function play(next: Game, greeting: string): void {
  game?.engine.destroy();
  game = next;
  say(greeting);
  // The torch never ends, so frames keep coming.
  game.engine.events.on('frame', draw);
  game.start();
}

function say(line: string): void {
  game.log = [line];
}

function playNew(seed: number): void {
  play(new Game(new Dungeon(seed)), 'Those barrels look dangerous.');
}

function loadGame(): void {
  let loaded = load('manual');
  if (loaded === 'missing') loaded = load('auto');
  if (loaded instanceof Game) play(loaded, 'Game loaded.');
  else if (loaded === 'missing') say('There is no saved game.');
  else say('Not loaded: the saved game is damaged.');
}

async function saveGame(): Promise<void> {
  say(await save(game, 'manual'));
}

/** A command that comes early waits for the hero's turn. */
const send = (command: commands.Command) => () => game.engine.sendInput(command);

const ACTIONS: [label: string, key: string, act: () => unknown][] = [
  ['←', 'ArrowLeft', send(commands.walk(-1, 0))],
  ['↑', 'ArrowUp', send(commands.walk(0, -1))],
  ['↓', 'ArrowDown', send(commands.walk(0, 1))],
  ['→', 'ArrowRight', send(commands.walk(1, 0))],
  ['Wait', '.', send(() => true)],
  ['Fire', 'F', send(commands.fire)],
  ['Target', 'T', send(commands.aimAtNext)],
  ['Explore', 'X', send(commands.exploreStep)],
  ['Skip', ' ', () => game.engine.fastForward()],
  ['Save', 'S', saveGame],
  ['Load', 'L', loadGame],
  ['New', 'N', () => playNew(game.dungeon.seed + 1)],
];

function perform(act: (() => unknown) | undefined): void {
  // Any key ends an exploration, and does nothing else.
  if (game.isExploring) game.engine.sendInput(() => false);
  else act?.();
}

for (const [label, key, act] of ACTIONS) {
  const element = button(label, () => perform(act));
  if (key.startsWith('Arrow')) element.ariaLabel = key.slice('Arrow'.length);
  else element.dataset.key = key === ' ' ? 'Space' : key;
}
addLegend();

addEventListener('keydown', (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const pressed = event.key.toLowerCase();
  const [, , act] = ACTIONS.find(([, key]) => key.toLowerCase() === pressed) ?? [];
  if (act) event.preventDefault();
  perform(act);
});
canvas.addEventListener('click', (event) => {
  perform(send(commands.tap(pointUnder(event))));
});
document.addEventListener('visibilitychange', () => {
  if (document.hidden) void save(game, 'auto');
});
addEventListener('pagehide', () => void save(game, 'auto'));

const resumed = load('auto');
if (resumed instanceof Game) play(resumed, 'Welcome back.');
else playNew(21);
if (resumed === 'damaged')
  say('Your last game could not be read. This one is new.');

expose({
  get game() {
    return game;
  },
  camera,
  turnOrder: () => turnOrder(game),
});
