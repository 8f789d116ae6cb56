// Reads the public C API out of the headers. It relies on their layout, which clang-format keeps.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { listFiles } from '../../lib/sources.mjs';
import { ROOT } from '../../lib/system.mjs';

/** @typedef {import('./listing.mjs').Item} Item */

const COMMENT = /\/\*.*?\*\/|\/\/[^\n]*/gs;
/** At the margin: a comment, a directive, a one-line function, a braced declaration, or a plain one. */
const PIECE =
  /^(?:\/\*.*?\*\/|#(?:\\\n|[^\n])*|static [^\n]*\}$|\w[^;{]*\{\n.*?\n\}[^\n]*|\w[^;]*;[^\n]*)/gms;
/** A field or an enumerator, with the comments before and after it. */
const MEMBER = /^ {4}(?:\/\*.*?\*\/\s*)?\w.*?(?:[;,]|(?=\n\}))(?: *\/\*.*?\*\/)?$/gms;

/** @param {string} text */
const codeOf = (text) =>
  text
    .replace(COMMENT, '')
    .replace(/\\\n/g, '')
    .replace(/\s+/g, ' ')
    .replace(/[;,]? ?$/, '')
    .trim();

/** @param {string} code */
function nameOf(code) {
  const patterns = [/^#define (\w+)/, /^enum \{ (\w+)/, /\} (\w+)$/, /(\w+)\(/, /(\w+)$/];
  const bare = code.replace(/__attribute__\(\(.*?\)\)/g, '');
  return patterns.map((pattern) => pattern.exec(bare)?.[1]).find(Boolean) ?? code;
}

/**
 * @param {string} piece
 * @returns {Item}
 */
function itemOf(piece) {
  const code = codeOf(piece);
  const item = { name: nameOf(code), signature: code, members: [] };
  // Only a constant's body is part of the API.
  if (code.startsWith('#'))
    return { ...item, signature: /^#define \w+(\(.*?\)|(?= __))/.exec(code)?.[0] ?? code };
  if (code.includes('static inline')) return { ...item, signature: code.slice(0, code.indexOf(' {')) };
  if (!piece.includes('{\n')) return item;

  let next = 0;
  const members = [...piece.matchAll(MEMBER)].map(([text]) => {
    const [name, value] = codeOf(text).split(' = ');
    if (!/^(typedef )?enum/.test(code)) return name;
    // An enumerator's number is spelled out, so that a change of order shows.
    const signature = `${name} = ${value ?? next}`;
    next = Number(value ?? next) + 1;
    return signature;
  });
  return { ...item, signature: code.slice(0, code.indexOf(' {')), members };
}

/** @returns {import('./listing.mjs').Section[]} */
export function readCApi() {
  return listFiles('src/include', /\.h$/).map((file) => {
    const pieces = readFileSync(join(ROOT, file), 'utf8').replaceAll('\r\n', '\n').match(PIECE) ?? [];
    /** @type {Map<string, Item>} */
    const items = new Map();
    for (const item of pieces.filter((piece) => /^(#define|\w)/.test(piece)).map(itemOf)) {
      if (!/internal|^TICKLOOM_\w+_H$/i.test(item.name) && !items.has(item.name)) items.set(item.name, item);
    }
    return { entry: 'c', title: file.replace('src/include/', ''), items: [...items.values()] };
  });
}
