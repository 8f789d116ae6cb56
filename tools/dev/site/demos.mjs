// Finds the demos.
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { listFiles } from '../../lib/sources.mjs';
import { ROOT, ToolError } from '../../lib/system.mjs';
import { readJson } from '../setup.mjs';

export const DEMOS = join(ROOT, 'web', 'demos');

/**
 * @typedef {object} Demo
 * @property {string} name Its folder.
 * @property {string} title
 * @property {string} blurb
 * @property {number} order Its place in the gallery.
 * @property {boolean} hasStyle
 * @property {boolean} hasThumbnail
 * @property {{ name: string, text: string }[]} sources
 */

/** @param {string} name @returns {Demo} */
function readDemo(name) {
  const folder = join(DEMOS, name);
  const files = listFiles(`web/demos/${name}`, /\.(ts|c|h)$/).map((file) =>
    file.split('/').slice(3).join('/'),
  );
  return {
    name,
    order: Number.MAX_SAFE_INTEGER,
    ...readJson(join(folder, 'demo.json')),
    hasStyle: existsSync(join(folder, 'style.css')),
    hasThumbnail: existsSync(join(folder, 'thumbnail.jpg')),
    sources: [...new Set(['main.ts', ...files])].map((file) => ({
      name: file,
      text: readFileSync(join(folder, file), 'utf8'),
    })),
  };
}

/** @param {string} [only] The name of the one demo to give. */
export function listDemos(only) {
  const names = readdirSync(DEMOS).filter((name) => existsSync(join(DEMOS, name, 'demo.json')));
  if (only !== undefined && !names.includes(only))
    throw new ToolError(`there is no demo "${only}". Known: ${names.join(', ')}`);
  return (only ? [only] : names).map(readDemo).sort((a, b) => a.order - b.order);
}
