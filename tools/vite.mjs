// `tickloom/vite`: the import of a C file gives the bytes of its module.
import { resolve } from 'node:path';
import { inspect } from 'node:util';
import { CPP_FILE, GameBuilder } from './lib/game.mjs';
import { requireTypesFile, writeNativeTypes } from './lib/native-types.mjs';
import { ToolError } from './lib/system.mjs';

/** @typedef {import('./vite-types.d.mts').TickloomOptions} Options */

/** @type {(value: unknown) => boolean} */
const isStrings = (value) => Array.isArray(value) && value.every((item) => typeof item === 'string');

/** What each option must be. @type {Record<string, [string, (value: unknown) => boolean] | undefined>} */
const OPTIONS = {
  sources: ['an array of paths, or a function', (value) => isStrings(value) || typeof value === 'function'],
  include: ['an array of paths', isStrings],
  define: [
    'an object of strings, numbers and booleans',
    (value) =>
      value instanceof Object &&
      !Array.isArray(value) &&
      Object.values(value).every((item) => ['string', 'number', 'boolean'].includes(typeof item)),
  ],
  types: ['a path', (value) => typeof value === 'string'],
  debug: ['a boolean', (value) => typeof value === 'boolean'],
  nullChecks: ['a boolean', (value) => typeof value === 'boolean'],
};

/** @param {Options} options */
function check(options) {
  for (const [name, value] of Object.entries(options)) {
    const rule = OPTIONS[name];
    if (!rule)
      throw new TypeError(
        `tickloom: there is no option "${name}". Known: ${Object.keys(OPTIONS).join(', ')}`,
      );
    if (value !== undefined && !rule[1](value))
      throw new TypeError(`tickloom: ${name} must be ${rule[0]}, got ${inspect(value)}`);
  }
  if (options.types !== undefined) requireTypesFile('tickloom: types', options.types);
}

/** Inline, so that `init` has nothing to await. @param {Buffer} bytes */
const sourceFor = (bytes) => `const text = atob('${bytes.toString('base64')}');
const bytes = new Uint8Array(text.length);
for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
export default bytes;
`;

/**
 * A failed build as Vite shows it: the first error's place and source line stand out.
 * @param {ToolError} error
 * @param {string} root
 */
function forOverlay({ message }, root) {
  const found = /^(.+?):(\d+):(\d+): (?:fatal )?error: .*\n((?: +\d* \|.*\n?)*)/m.exec(message);
  if (!found) return { message, stack: '' };
  const [, file, line, column, frame] = found;
  const loc = { file: resolve(root, file), line: Number(line), column: Number(column) };
  // Vite trims the frame, which would move its first line away from the caret beneath.
  const aligned = frame.replace(new RegExp(`^ {${frame.search(/\S/)}}`, 'gm'), '');
  return { message: message.replace(frame, ''), stack: '', id: loc.file, loc, frame: aligned };
}

/** @type {typeof import('./vite-types.d.mts').tickloom} */
export function tickloom(options = {}) {
  check(options);
  const { sources = [], include, define = {}, types, debug, nullChecks } = options;
  const flags = Object.entries(define).map(
    ([name, value]) => `-D${name}=${typeof value === 'boolean' ? Number(value) : value}`,
  );
  /** By imported file. @type {Map<string, { builder: GameBuilder, bytes?: Buffer<ArrayBuffer> }>} */
  const games = new Map();
  /** Builds take turns. @type {Promise<unknown>} */
  let queue = Promise.resolve();
  /** @type {import('vite').ResolvedConfig} */
  let config;
  /** @type {import('vite').ViteDevServer | undefined} */
  let server;

  /** @param {string} id */
  function gameFor(id) {
    const dev = config.command === 'serve';
    const game = games.get(id) ?? {
      builder: new GameBuilder({
        sources: [id, ...(typeof sources === 'function' ? sources(id) : sources)],
        root: config.root,
        debug: debug ?? dev,
        ...{ include, flags, dev, nullChecks },
      }),
    };
    games.set(id, game);
    return game;
  }

  /** @param {string} file */
  const dependentsOf = (file) => [...games].filter(([, { builder }]) => builder.dependsOn(file));

  return {
    name: 'tickloom',
    enforce: 'pre',

    configResolved(resolved) {
      config = resolved;
    },

    configureServer(devServer) {
      server = devServer;
      const { watcher, moduleGraph, ws } = devServer;
      watcher.on('all', (_, file) => {
        const dependents = dependentsOf(file);
        for (const [id] of dependents) moduleGraph.onFileChange(id);
        if (dependents.length > 0) ws.send({ type: 'full-reload' });
      });
    },

    // A page can `init` only once, so it is reloaded, above, and never patched.
    handleHotUpdate: ({ file }) => (dependentsOf(file).length > 0 ? [] : undefined),

    async load(id) {
      if (id.startsWith('\0') || id.includes('?') || !(id.endsWith('.c') || CPP_FILE.test(id))) return null;
      const game = gameFor(id);
      const building = queue.then(() => game.builder.build());
      queue = building.catch(() => {});
      try {
        game.bytes = (await building).bytes;
      } catch (error) {
        if (!(error instanceof ToolError)) throw error;
        throw Object.assign(new Error(), { plugin: 'tickloom' }, forOverlay(error, config.root));
      } finally {
        if (server) server.watcher.add([...game.builder.inputs(), ...game.builder.include]);
        else for (const file of game.builder.inputs()) this.addWatchFile(file);
      }
      if (types)
        writeNativeTypes(
          resolve(config.root, types),
          [...games.values()].flatMap(({ bytes }) => bytes ?? []),
        );
      return { code: sourceFor(game.bytes), map: { mappings: '' }, moduleType: 'js' };
    },
  };
}

export default tickloom;
