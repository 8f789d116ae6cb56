// Reads the public TypeScript API out of the built declarations.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import ts from 'typescript';
import { ROOT } from '../../lib/system.mjs';

/** @typedef {import('./listing.mjs').Item} Item */

const DECLARATIONS = join(ROOT, 'dist', 'esm').replaceAll('\\', '/');
const ENTRIES = { tickloom: 'index', 'tickloom/phaser': 'phaser/index', 'tickloom/rot': 'rot/index' };
const printer = ts.createPrinter({ removeComments: true });

/** @param {ts.Node} node */
const isOurs = (node) => node.getSourceFile().fileName.startsWith(DECLARATIONS);

/** One line, free of the paths of our own files. @param {ts.Node} node */
function textOf(node) {
  return printer
    .printNode(ts.EmitHint.Unspecified, node, node.getSourceFile())
    .replace(/\s+/g, ' ')
    .replace(/import\("\.[^"]*"\)\.|^(export )?(declare )?|[;,]$/g, '');
}

/** @param {ts.Declaration} member */
function isPublic(member) {
  const name = ts.getNameOfDeclaration(member);
  const isPrivate = ts.getCombinedModifierFlags(member) & ts.ModifierFlags.Private;
  return !isPrivate && !(name && ts.isPrivateIdentifier(name));
}

/**
 * @param {string} name
 * @param {ts.Declaration} node
 * @returns {Item}
 */
function itemOf(name, node) {
  if (ts.isVariableDeclaration(node)) return { name, signature: `const ${textOf(node)}`, members: [] };
  if (!ts.isClassDeclaration(node) && !ts.isInterfaceDeclaration(node) && !ts.isEnumDeclaration(node)) {
    return { name, signature: textOf(node), members: [] };
  }
  const body = [...node.members].map(textOf);
  const text = textOf(node);
  const signature = text.slice(0, text.lastIndexOf(body.length > 0 ? ` { ${body[0]}` : ' { }'));
  const members = [...node.members].filter(isPublic).map(textOf);
  return { name, signature, members };
}

/**
 * The interfaces that a file adds to other packages' types, by their full names.
 * @param {ts.Node} node
 * @param {string[]} path
 * @returns {[string, ts.Declaration][]}
 */
function augmentationsIn(node, path = []) {
  if (ts.isSourceFile(node) || ts.isModuleBlock(node)) {
    const inside = ts.isModuleBlock(node) ? node.statements : node.statements.filter(isAugmentation);
    return inside.flatMap((statement) => augmentationsIn(statement, path));
  }
  if (ts.isModuleDeclaration(node) && node.body) {
    return augmentationsIn(node.body, node.name.text === 'global' ? path : [...path, node.name.text]);
  }
  return ts.isInterfaceDeclaration(node) ? [[[...path, node.name.text].join('.'), node]] : [];
}

/** @param {ts.Node} node */
function isAugmentation(node) {
  return ts.isModuleDeclaration(node) && (ts.isStringLiteral(node.name) || node.name.text === 'global');
}

/**
 * @param {ts.TypeChecker} checker
 * @param {ts.Symbol | undefined} symbol
 */
function declarationsOf(checker, symbol) {
  const target = symbol && symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
  return target?.declarations ?? [];
}

/**
 * Our top-level declarations that `node` names.
 * @param {ts.TypeChecker} checker
 * @param {ts.Node} node
 * @param {ts.Declaration[]} found
 */
function referencesIn(checker, node, found = []) {
  for (const declaration of ts.isIdentifier(node)
    ? declarationsOf(checker, checker.getSymbolAtLocation(node))
    : []) {
    const statement = ts.isVariableDeclaration(declaration) ? declaration.parent.parent : declaration;
    if (isOurs(declaration) && statement.parent && ts.isSourceFile(statement.parent)) found.push(declaration);
  }
  ts.forEachChild(node, (child) => void referencesIn(checker, child, found));
  return found;
}

/**
 * Each entry's exports, what it adds to Phaser's types, and the unexported types that those mention.
 * @returns {Promise<import('./listing.mjs').Section[]>}
 */
export async function readTypeScriptApi() {
  const files = Object.values(ENTRIES).map((path) => `${DECLARATIONS}/${path}.d.ts`);
  const program = ts.createProgram(files, { module: ts.ModuleKind.NodeNext, types: [] });
  const checker = program.getTypeChecker();
  const exportsByEntry = files.map((file) => {
    const module = checker.getSymbolAtLocation(/** @type {ts.SourceFile} */ (program.getSourceFile(file)));
    return (module ? checker.getExportsOfModule(module) : []).flatMap((symbol) =>
      declarationsOf(checker, symbol).map((node) => ({ name: symbol.name, node })),
    );
  });
  const seen = new Set(exportsByEntry.flat().map(({ node }) => node));

  const sections = [];
  for (const [index, [entry, path]] of Object.entries(ENTRIES).entries()) {
    const values = await import(pathToFileURL(`${DECLARATIONS}/${path}.js`).href);
    const added = entry.endsWith('/phaser') ? program.getSourceFiles().filter(isOurs) : [];
    const found = [
      ...exportsByEntry[index].map(({ name, node }) => ({
        name,
        node,
        group: name in values ? 'Values' : 'Types',
      })),
      ...added
        .flatMap((file) => augmentationsIn(file))
        .map(([name, node]) => ({ name, node, group: 'Added to Phaser' })),
    ];
    for (const { node } of found) {
      for (const mentioned of referencesIn(checker, node)) {
        const name = ts.getNameOfDeclaration(mentioned)?.getText() ?? '';
        if (!seen.has(mentioned)) found.push({ name, node: mentioned, group: 'Mentioned, not exported' });
        seen.add(mentioned);
      }
    }
    for (const group of ['Values', 'Added to Phaser', 'Types', 'Mentioned, not exported']) {
      const items = found.filter((item) => item.group === group).map(({ name, node }) => itemOf(name, node));
      items.sort((a, b) => a.name.localeCompare(b.name, 'en'));
      if (items.length > 0) sections.push({ entry, title: group, items });
    }
  }
  return sections;
}
