// Asks the compiler what one C file and its headers declare: exports, struct layouts and constants.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { LIBRARY_FLAGS } from '../../lib/sources.mjs';
import { ROOT, ToolError, inTemporaryFolder, run } from '../../lib/system.mjs';

/**
 * A node of clang's syntax tree, as JSON.
 * @typedef {object} Node
 * @property {string} id
 * @property {string} kind
 * @property {string} [name]
 * @property {{ qualType: string }} type
 * @property {Node[]} [inner]
 * @property {Node} [decl]
 * @property {string} [tagUsed]
 * @property {string} [section_name]
 * @property {boolean} [completeDefinition]
 * @property {boolean} [isBitfield]
 */

/**
 * @typedef {{ name: string, parameters: { name: string, type: string }[], result: string }} Export
 * @typedef {{ name: string, size: number, fields: { name: string, type: string, offset: number }[] }} Struct
 * @typedef {{ exports: Export[], structs: Struct[], constants: { name: string, value: number }[] }} Declarations
 */

/** The JSON leaves out the argument of `export_name`, but holds that of `section`. */
const SHOW_EXPORT_NAMES = '-Dexport_name(name)=section("export " name)';

/** @type {(node: Node, kind: string) => Node[]} */
const childrenOf = (node, kind) => node.inner?.filter((child) => child.kind === kind) ?? [];

/** @type {(node: Node) => Node[]} */
const descendantsOf = (node) => node.inner?.flatMap((child) => [child, ...descendantsOf(child)]) ?? [];

/** @param {Node} unit @returns {Export[]} */
function exportsIn(unit) {
  const aliases = new Map(childrenOf(unit, 'TypedefDecl').map(({ name, type }) => [name, type.qualType]));
  /** @type {(type: string) => string} */
  function resolve(type) {
    const bare = type.replace(/^const /, '').trim();
    const alias = aliases.get(bare);
    return alias && alias !== bare ? resolve(alias) : bare;
  }
  return childrenOf(unit, 'FunctionDecl').flatMap((node) => {
    const name = /^export (.*)/.exec(childrenOf(node, 'SectionAttr').at(0)?.section_name ?? '')?.[1];
    if (!name) return [];
    const parameters = childrenOf(node, 'ParmVarDecl').map((parameter) => ({
      name: parameter.name ?? '',
      type: resolve(parameter.type.qualType),
    }));
    const result = resolve(node.type.qualType.split('(')[0]);
    const byValue = [result, ...parameters.map(({ type }) => type)].find((type) =>
      /^(struct|union) \w+$/.test(type),
    );
    if (byValue)
      throw new ToolError(`the export ${name} passes a ${byValue} by value, which JavaScript cannot`);
    return { name, parameters, result };
  });
}

/**
 * Fields by their path from the struct. Those of a nested struct that has no name of its own are among them.
 * @param {Node} record
 * @returns {{ path: string, type: string }[]}
 */
function fieldsOf(record, prefix = '') {
  return (record.inner ?? []).flatMap((node, index, siblings) => {
    if (node.kind !== 'FieldDecl' || node.isBitfield) return [];
    const type = node.type.qualType;
    const nested = /\((unnamed|anonymous)/.test(type)
      ? siblings.slice(0, index).findLast(({ kind }) => kind === 'RecordDecl')
      : undefined;
    if (!node.name) return nested ? fieldsOf(nested, prefix) : [];
    const path = prefix + node.name;
    if (!nested) return { path, type };
    const inside = /[*\]]$/.test(type) ? [] : fieldsOf(nested, `${path}.`);
    return [{ path, type: type.replace(/ ?(\w+::)*\(.*\)/, '') }, ...inside];
  });
}

/** @param {Node} unit */
function structsIn(unit) {
  const typedefs = childrenOf(unit, 'TypedefDecl');
  return childrenOf(unit, 'RecordDecl').flatMap((record) => {
    const name =
      record.name ??
      typedefs.find((node) => descendantsOf(node).some(({ decl }) => decl?.id === record.id))?.name;
    if (!record.completeDefinition || !name?.startsWith('tl_')) return [];
    return { name, type: record.name ? `${record.tagUsed} ${name}` : name, fields: fieldsOf(record) };
  });
}

/**
 * Enumerators, and macros that are made of nothing but numbers, casts and other constants.
 * @param {Node} unit
 * @param {string} definitions The preprocessor's list of macros.
 */
function constantsIn(unit, definitions) {
  const enumerators = childrenOf(unit, 'EnumDecl')
    .flatMap((node) => childrenOf(node, 'EnumConstantDecl'))
    .map(({ name = '' }) => name);
  const known = new Set([...enumerators, ...childrenOf(unit, 'TypedefDecl').map(({ name }) => name)]);
  const macros = new Map(
    [...definitions.matchAll(/^#define (\w+) (.+)$/gm)].map(([, name, body]) => [name, body]),
  );
  /** @type {(name: string) => boolean} */
  function isNumber(name) {
    const body = macros.get(name) ?? '';
    const words = body.match(/(?<![\w.])[a-z_]\w*/gi) ?? [];
    return (
      /^[\w\s()<>|&~^+*/.-]+$/.test(body) &&
      words.every((word) => known.has(word) || (word !== name && isNumber(word)))
    );
  }
  return [...enumerators, ...[...macros.keys()].filter(isNumber)].filter((name) => name.startsWith('TL_'));
}

/**
 * Has the compiler work out constant expressions, as if they stood at the end of `source`.
 * @param {string[]} expressions
 * @param {string} source
 * @param {(...args: string[]) => Promise<string>} compile
 */
function evaluate(expressions, source, compile) {
  return inTemporaryFolder(async (folder) => {
    const probe = join(folder, 'probe.c');
    writeFileSync(probe, expressions.map((text, i) => `const double tl_probe_${i} = ${text};\n`).join(''));
    const assembly = await compile('-O0', '-fno-lto', '-include', source, '-S', probe, '-o', '-');
    /** @type {Map<string, number>} */
    const values = new Map();
    for (const [, index, bits] of assembly.matchAll(/^tl_probe_(\d+):\s+\.int64\s+0x(\w+)/gm)) {
      values.set(expressions[Number(index)], Buffer.from(bits.padStart(16, '0'), 'hex').readDoubleBE());
    }
    return (/** @type {string} */ expression) => {
      const value = values.get(expression);
      if (value === undefined)
        throw new ToolError(`the compiler gave no value for ${expression} in ${source}`);
      return value;
    };
  });
}

/**
 * @param {string} source A path from the package's root.
 * @param {import('../../lib/toolchain.mjs').Toolchain} toolchain
 * @returns {Promise<Declarations>}
 */
export async function readDeclarations(source, { emcc, env }) {
  /** @type {(...args: string[]) => Promise<string>} */
  const compile = (...args) =>
    run(emcc, [...LIBRARY_FLAGS, '-w', ...args], { cwd: ROOT, env, capture: true });
  /** @type {Node} */
  const unit = JSON.parse(
    await compile(SHOW_EXPORT_NAMES, '-fsyntax-only', '-Xclang', '-ast-dump=json', source),
  );
  const constants = constantsIn(unit, await compile('-E', '-dM', source));
  const structs = structsIn(unit);

  /** @type {(type: string, path: string) => string} */
  const offsetOf = (type, path) => `__builtin_offsetof(${type}, ${path})`;
  const measures = structs.flatMap(({ type, fields }) => [
    `sizeof(${type})`,
    ...fields.map(({ path }) => offsetOf(type, path)),
  ]);
  const valueOf = await evaluate([...constants, ...measures], source, compile);
  return {
    exports: exportsIn(unit),
    structs: structs.map(({ name, type, fields }) => ({
      name,
      size: valueOf(`sizeof(${type})`),
      fields: fields.map((field) => ({
        name: field.path.replaceAll('.', '_'),
        type: field.type,
        offset: valueOf(offsetOf(type, field.path)),
      })),
    })),
    constants: constants.map((name) => ({ name, value: valueOf(name) })),
  };
}
