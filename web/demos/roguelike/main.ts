import { init } from 'tickloom';
import { button, expose } from '../shared/controls.js';
import module from './blast.c';
import { Dungeon, WIDTH } from './dungeon.js';
import { type Command, Game } from './game.js';
import { load, save } from './saves.js';
import { cellUnder, display, draw, turnOrder } from './view.js';

// The library, linked with blast.c.
init({ module });

const game = new Game(draw);
const { engine } = game;

function walk(offset: number): Command {
  return ({ dungeon: { hero } }) => game.step(hero, hero.cell + offset);
}

/** A tap fires at what is in sight, and otherwise takes a step that way. */
function tap(cell: number): Command {
  return ({ dungeon }) => {
    const target = dungeon.targets().find((thing) => thing.cell === cell);
    if (target) return game.fire(target);
    if (!dungeon.floor[cell]) return false;
    const [next = cell] = dungeon.path(dungeon.hero.cell, cell, 4);
    return game.step(dungeon.hero, next);
  };
}

const COMMANDS: Partial<Record<string, Command>> = {
  arrowleft: walk(-1),
  arrowright: walk(1),
  arrowup: walk(-WIDTH),
  arrowdown: walk(WIDTH),
  '.': walk(0),
  f: () => game.fire(),
  t: () => game.aimAtNext(),
  s: save,
  l: load,
  n: () => game.enter(new Dungeon(game.dungeon.seed + 1)),
};

/** Returns whether the key means anything. One pressed early waits for its turn. */
function press(key: string): boolean {
  const command = COMMANDS[key];
  if (command) engine.sendInput(command);
  else if (key === ' ') engine.fastForward();
  return command !== undefined || key === ' ';
}

addEventListener('keydown', (event) => {
  const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
  const pressesButton = event.key === ' ' && event.target !== document.body;
  if (isShortcut || pressesButton) return;
  if (press(event.key.toLowerCase())) event.preventDefault();
});

const canvas = display.getContainer() as HTMLElement;
canvas.addEventListener('click', (event) =>
  engine.sendInput(tap(cellUnder(event))),
);
document.getElementById('game')?.append(canvas);

const BUTTONS = {
  Fire: 'f',
  Target: 't',
  Wait: '.',
  Skip: ' ',
  Save: 's',
  Load: 'l',
  New: 'n',
};
for (const [label, key] of Object.entries(BUTTONS)) button(label, () => press(key));

expose({ game, turnOrder: () => turnOrder(game) });
engine.start();
