// Builds dist/: ES modules, CommonJS, the script-tag file and type declarations.
import { build } from 'esbuild';
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { refreshBindings } from './bindings/index.mjs';
import { inlinedSource } from './stock-module.mjs';
import { listFiles } from '../lib/sources.mjs';
import { ROOT, run } from '../lib/system.mjs';

const DIST = join(ROOT, 'dist');
const ENTRIES = ['index', 'phaser', 'rot'];
const SHARED = /** @type {const} */ ({ absWorkingDir: ROOT, target: 'es2022', logLevel: 'warning' });
const require = createRequire(import.meta.url);

/** @param {string} entry */
const pathOf = (entry) => (entry === 'index' ? 'index' : `${entry}/index`);

/**
 * @param {string} file
 * @param {string} text
 */
function write(file, text) {
  mkdirSync(dirname(join(DIST, file)), { recursive: true });
  writeFileSync(join(DIST, file), text);
}

/**
 * Keeps every import but that of the generated bindings, whose offsets so become literals where they are used.
 * @type {import('esbuild').Plugin}
 */
const inlineOnlyBindings = {
  name: 'inline-only-bindings',
  setup(bundler) {
    bundler.onResolve({ filter: /./ }, ({ kind, path }) =>
      kind === 'entry-point' || path.endsWith('/generated.js') ? undefined : { external: true },
    );
  },
};

/** A file for each source file, so that a bundler drops what a game does not import. @param {string} module */
async function buildEsm(module) {
  const sources = listFiles('web', /(?<!\.d)\.ts$/).filter((file) => !file.startsWith('web/demos/'));
  const options = /** @type {const} */ ({ ...SHARED, outbase: 'web', outdir: 'dist/esm', format: 'esm' });
  const bound = sources.filter((file) => readFileSync(join(ROOT, file), 'utf8').includes('/generated.js'));
  await build({ ...options, entryPoints: sources.filter((file) => !bound.includes(file)) });
  // Only this setting inlines constants, which an engine would otherwise load and check at each use.
  await build({
    ...options,
    entryPoints: bound,
    minifySyntax: true,
    bundle: true,
    plugins: [inlineOnlyBindings],
  });
  write('esm/runtime/inlined.js', inlinedSource(module));
}

/** Node's `import` and `require` both lead to one CommonJS file, so that they share one wasm instance. */
async function buildForNode() {
  const contents = ENTRIES.map((entry) => `export * as ${entry} from './${pathOf(entry)}.js';`).join('\n');
  await build({
    ...SHARED,
    stdin: { contents, resolveDir: join(DIST, 'esm') },
    bundle: true,
    packages: 'external',
    format: 'cjs',
    outfile: 'dist/cjs/all.js',
  });
  write('cjs/package.json', '{ "type": "commonjs", "sideEffects": false }\n');
  for (const entry of ENTRIES) {
    const { metafile } = await build({
      ...SHARED,
      entryPoints: [`dist/esm/${pathOf(entry)}.js`],
      bundle: true,
      packages: 'external',
      format: 'esm',
      write: false,
      metafile: true,
    });
    const names = Object.values(metafile.outputs).flatMap((output) => output.exports);
    const all = `${entry === 'index' ? '.' : '..'}/all.js`;
    const assignments = names.map((name) => `exports.${name} = entry.${name};\n`).join('');
    write(
      `cjs/${pathOf(entry)}.js`,
      `'use strict';\nconst entry = require('${all}').${entry};\n${assignments}`,
    );
    write(`node/${entry}.js`, `export { ${names.join(', ')} } from '../cjs/${pathOf(entry)}.js';\n`);
  }
}

async function buildScriptTag() {
  const contents = ENTRIES.map((entry) =>
    entry === 'index' ? `export * from './index.js';` : `export * as ${entry} from './${pathOf(entry)}.js';`,
  ).join('\n');
  await build({
    ...SHARED,
    stdin: { contents, resolveDir: join(DIST, 'esm') },
    bundle: true,
    minify: true,
    format: 'iife',
    globalName: 'tickloom',
    outfile: 'dist/tickloom.min.js',
  });
}

async function buildTypes() {
  await run(process.execPath, [require.resolve('typescript/bin/tsc'), '-p', 'tsconfig.types.json'], {
    cwd: ROOT,
  });
  for (const file of listFiles('dist/esm', /\.d\.ts$/)) {
    cpSync(join(ROOT, file), join(ROOT, file.replace('dist/esm', 'dist/cjs')));
  }
}

/**
 * @param {string} module The wasm file to inline.
 * @param {{ types?: boolean }} [options]
 */
export async function bundle(module, { types = true } = {}) {
  await refreshBindings();
  rmSync(DIST, { recursive: true, force: true });
  await buildEsm(module);
  await Promise.all([buildForNode(), buildScriptTag()]);
  if (types) await buildTypes();
}
