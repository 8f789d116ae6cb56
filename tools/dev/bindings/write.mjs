// Writes what the C declares as TypeScript.
import { isDeepStrictEqual } from 'node:util';
import { ToolError } from '../../lib/system.mjs';

/** @typedef {import('./read.mjs').Declarations} Declarations */

/**
 * One of each name, in order. Files that share a header give the same item several times.
 * @template {{ name: string }} Item
 * @param {Item[]} items
 */
function distinct(items) {
  /** @type {Map<string, Item>} */
  const byName = new Map();
  for (const item of items) {
    if (!isDeepStrictEqual(byName.get(item.name) ?? item, item))
      throw new ToolError(`${item.name} means two things in the C that has exports: rename one of them`);
    byName.set(item.name, item);
  }
  return [...byName.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
}

/**
 * @param {string} type A C type, with its typedefs resolved.
 * @param {string} boolean What to give for `bool`, which differs by direction.
 */
function typeFor(type, boolean) {
  if (type === 'void') return 'void';
  if (/^(bool|_Bool)$/.test(type)) return boolean;
  return /long long( int)?$/.test(type) ? 'bigint' : 'number';
}

/** @param {import('./read.mjs').Export} declaration */
function signatureOf({ name, parameters, result }) {
  const list = parameters.map(
    (parameter) => `${parameter.name}: ${typeFor(parameter.type, 'boolean | number')}`,
  );
  return `  ${name}(${list.join(', ')}): ${typeFor(result, '0 | 1')};`;
}

/** @param {import('./read.mjs').Struct} struct */
function layoutOf({ name, size, fields }) {
  const members = fields.map((field) => `  ${field.name} = ${field.offset}, // ${field.type}`);
  return ['', `export const enum ${name} {`, ...members, `  SIZE = ${size},`, '}'];
}

/** @param {Declarations[]} files */
export function typeScriptFor(files) {
  return [
    '',
    '/** A pointer is an address in bytes. Every 32-bit result arrives signed. */',
    'export interface Exports {',
    ...distinct(files.flatMap(({ exports }) => exports)).map(signatureOf),
    '}',
    '',
    ...distinct(files.flatMap(({ constants }) => constants)).map(
      ({ name, value }) => `export const ${name} = ${value};`,
    ),
    '',
    '// The offset of each field, and the size of each struct, in bytes.',
    ...distinct(files.flatMap(({ structs }) => structs)).flatMap(layoutOf),
    '',
  ].join('\n');
}
