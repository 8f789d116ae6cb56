// Serves a folder of finished files with Vite's preview server, to this machine alone.
import { preview } from 'vite';

export const BLANK_PAGE = `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,"><div id="game"></div>`;

/**
 * @param {string} folder
 * @param {object} [options]
 * @param {Record<string, string>} [options.headers] Sent with every file.
 * @param {import('vite').Plugin[]} [options.plugins]
 */
export async function serve(folder, { headers, plugins } = {}) {
  const server = await preview({
    configFile: false,
    root: folder,
    appType: 'mpa',
    logLevel: 'error',
    plugins,
    build: { outDir: '.' },
    preview: { host: '127.0.0.1', port: 0, headers },
  });
  return { url: /** @type {string} */ (server.resolvedUrls?.local[0]), close: () => server.close() };
}
