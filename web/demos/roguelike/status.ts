import { KINDS, type Thing } from './dungeon.js';
import type { Actor, Game } from './game.js';

const SHOWN_TURNS = 12;

function line(className: string): HTMLElement {
  const element = Object.assign(document.createElement('p'), { className });
  document.getElementById('controls')?.append(element);
  return element;
}

function glyphOf(kind: Thing['kind']): HTMLElement {
  const element = document.createElement('b');
  element.textContent = KINDS[kind].glyph;
  element.style.color = KINDS[kind].color;
  return element;
}

const log = line('log');
log.role = 'log';
const turns = line('turns');

export function addLegend(): void {
  const kinds = Object.keys(KINDS) as Thing['kind'][];
  const entries = kinds.flatMap((kind) => [glyphOf(kind), `\u00a0${kind}\u2003`]);
  line('legend').append(
    ...entries,
    document.createElement('br'),
    'White ones flee. Red is your target.',
  );
}

/** The coming turns of those in sight, beginning with the one now under way. */
export function turnOrder({ scheduler, dungeon }: Game): Thing[] {
  return [scheduler._current as Actor | null, ...scheduler.peek(200)]
    .flatMap((actor) => (actor ? [actor.thing] : []))
    .filter(({ x, y }) => dungeon.view.has(x, y))
    .slice(0, SHOWN_TURNS);
}

export function drawStatus(game: Game): void {
  const { hp } = game.dungeon.hero;
  const ending = hp === 0 ? ['You die. Load a game, or start a new one.'] : [];
  const text = [...game.log, ...ending].join(' ');
  if (log.textContent !== text) log.textContent = text;
  const glyphs = turnOrder(game).map(({ kind }) => glyphOf(kind));
  turns.replaceChildren(`Health ${hp}\u2003Turns `, ...glyphs);
}
