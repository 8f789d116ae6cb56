// The listing of the public API, which a test compares with the committed one.
import { readCApi } from './c.mjs';
import { readTypeScriptApi } from './typescript.mjs';

/**
 * @typedef {{ name: string, signature: string, members: string[] }} Item
 * @typedef {{ entry: string, title: string, items: Item[] }} Section
 */

export const LISTING = 'tests/package/api.txt';

/** Each line stands alone, so that one that goes missing is one broken promise. @param {Section[]} sections */
function listing(sections) {
  return sections.flatMap(({ entry, title, items }) =>
    items.flatMap(({ name, signature, members }) => {
      const owner = `${entry === 'c' ? title : entry} ${name}`;
      const role = entry === 'c' ? '' : ` (${title.toLowerCase()})`;
      const lines = members.map((member) => `${owner}: ${member}`);
      // The order of a C struct's fields is part of it.
      const ordered = entry === 'c' ? lines.map((line, index) => `${line} [${index}]`) : lines.sort();
      return [`${owner}${role} = ${signature}`, ...ordered];
    }),
  );
}

/** Expects dist/ to be built with its declarations. */
export async function apiListing() {
  return `${listing([...(await readTypeScriptApi()), ...readCApi()]).join('\n')}\n`;
}

/**
 * @param {string} text
 * @param {string} other
 */
export function linesOnlyIn(text, other) {
  const others = new Set(other.split(/\r?\n/));
  return text.split(/\r?\n/).filter((line) => !others.has(line));
}
