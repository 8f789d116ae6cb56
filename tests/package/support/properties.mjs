// Every property name in the TypeScript, and why it could not be renamed.
import { readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import ts from 'typescript';
import { listFiles } from '../../../tools/lib/sources.mjs';
import { ROOT } from '../../../tools/lib/system.mjs';

const isPropertyName = (node) =>
  ts.isIdentifier(node) &&
  ((node.parent.name === node &&
    (ts.isPropertyAccessExpression(node.parent) ||
      ts.isClassElement(node.parent) ||
      ts.isTypeElement(node.parent) ||
      ts.isObjectLiteralElement(node.parent) ||
      ts.isParameterPropertyDeclaration(node.parent, node.parent.parent))) ||
    (ts.isBindingElement(node.parent) &&
      ts.isObjectBindingPattern(node.parent.parent) &&
      (node.parent.propertyName ?? node.parent.name) === node));

function declarationsOf(checker, node) {
  const { parent, text } = node;
  let symbol;
  if (ts.isBindingElement(parent)) symbol = checker.getTypeAtLocation(parent.parent).getProperty(text);
  else if (ts.isObjectLiteralElement(parent) && ts.isObjectLiteralExpression(parent.parent))
    symbol = checker.getContextualType(parent.parent)?.getNonNullableType().getProperty(text);
  else symbol = checker.getSymbolAtLocation(node);
  return symbol?.declarations ?? (ts.isObjectLiteralElement(parent) ? [parent] : []);
}

const API = new Set(readFileSync(join(ROOT, 'tests/package/api.txt'), 'utf8').match(/\w+/g));

const classOf = (declaration) =>
  [declaration.parent, declaration.parent.parent].find((node) => node && ts.isClassLike(node));

function faultOf(declaration) {
  const file = relative(ROOT, declaration.getSourceFile().fileName).replaceAll('\\', '/');
  if (!file.startsWith('web/')) return 'belongs to another library';
  if (/^web\/(phaser|rot)\//.test(file)) return `may be read by a framework (${file})`;
  if (API.has(classOf(declaration)?.name?.text)) return 'is in a class that a game may extend';
  if (ts.isMethodDeclaration(declaration)) return 'is a method, which stack traces name';
  return undefined;
}

/** @returns {Map<string, { fault?: string, isField: boolean }>} */
export function propertyUses() {
  const files = listFiles('web', /\.ts$/).filter((file) => !file.startsWith('web/demos/'));
  const { config } = ts.readConfigFile(join(ROOT, 'tsconfig.json'), ts.sys.readFile);
  const { options } = ts.convertCompilerOptionsFromJson(config.compilerOptions, ROOT);
  const paths = files.map((file) => join(ROOT, file));
  const program = ts.createProgram(paths, options);
  const checker = program.getTypeChecker();

  const uses = new Map();
  function note(name, fault, isField = false) {
    const use = uses.get(name) ?? { fault: API.has(name) ? 'is public' : undefined };
    uses.set(name, { fault: use.fault ?? fault, isField: use.isField || isField });
  }
  function visit(node) {
    if (ts.isStringLiteralLike(node)) note(node.text, 'is also a string');
    if (isPropertyName(node)) {
      const declarations = declarationsOf(checker, node);
      const fault =
        declarations.length > 0 ? declarations.map(faultOf).find(Boolean) : 'is used without a type';
      note(node.text, fault, declarations.some(classOf));
    }
    ts.forEachChild(node, visit);
  }
  for (const path of paths) visit(program.getSourceFile(path));
  return uses;
}
