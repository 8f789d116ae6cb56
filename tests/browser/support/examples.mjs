// Reads the code examples out of the README and the manual.
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../../tools/lib/system.mjs';

const FENCED_BLOCK = /^( *)```(\w+)\n(.*?)^\1```$/gms;
const NEEDS_A_PAGE = /from 'phaser'|\b(document\.|window[.)]|fetch\(|requestAnimationFrame\()/;

function examplesIn(page) {
  const text = readFileSync(join(ROOT, page), 'utf8');
  return [...text.matchAll(FENCED_BLOCK)].map(({ 2: language, 3: code, index }) => ({
    language,
    code,
    line: text.slice(0, index).split('\n').length,
    needsPage: NEEDS_A_PAGE.test(code),
    prints: [...code.matchAll(/\/\/ prints: (.*)/g)].map(([, line]) => line.trim()),
  }));
}

/** Each page with its examples. */
export function listPages(filter = '') {
  const manual = existsSync(join(ROOT, 'docs')) ? readdirSync(join(ROOT, 'docs')) : [];
  return ['README.md', ...manual.map((name) => `docs/${name}`)]
    .filter((page) => page.endsWith('.md') && page.includes(filter) && existsSync(join(ROOT, page)))
    .map((page) => ({ page, examples: examplesIn(page) }));
}

/** The first of the `expected` lines that `printed` does not hold in that order. */
export function firstMissing(expected, printed) {
  let next = 0;
  for (const line of printed) if (line.trim() === expected[next]) next++;
  return expected[next];
}
