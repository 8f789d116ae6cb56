// A static file server that listens on this machine alone.
import { once } from 'node:events';
import { createReadStream, statSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname, join, resolve, sep } from 'node:path';

export const BLANK_PAGE = `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,"><div id="game"></div>`;

/** @type {Record<string, string>} */
const TYPES = {
  '.css': 'text/css',
  '.html': 'text/html; charset=utf-8',
  '.jpg': 'image/jpeg',
  '.js': 'text/javascript',
  '.json': 'application/json',
  '.mjs': 'text/javascript',
  '.png': 'image/png',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
};

/**
 * @param {string} folder
 * @param {string} pathname
 */
function findFile(folder, pathname) {
  try {
    const file = join(folder, decodeURIComponent(pathname), pathname.endsWith('/') ? 'index.html' : '');
    return file.startsWith(folder + sep) ? { file, isFolder: statSync(file).isDirectory() } : undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {string} folder
 * @param {object} [options]
 * @param {number} [options.port] Any free one by default.
 * @param {Record<string, string>} [options.headers] Sent with every file.
 * @param {(request: import('node:http').IncomingMessage) => void} [options.onPost]
 */
export async function serve(folder, { port = 0, headers = {}, onPost } = {}) {
  const server = createServer((request, response) => {
    if (request.method === 'POST' && onPost) {
      request.on('end', () => response.end());
      return onPost(request);
    }
    const [pathname] = (request.url ?? '/').replace(/^\/+/, '/').split('?');
    const found = findFile(resolve(folder), pathname);
    if (!found) return response.writeHead(404).end('Not found');
    if (found.isFolder) return response.writeHead(302, { location: `${pathname}/` }).end();

    const type = TYPES[extname(found.file)] ?? 'application/octet-stream';
    response.writeHead(200, { 'content-type': type, 'cache-control': 'no-cache', ...headers });
    createReadStream(found.file)
      .on('error', () => response.destroy())
      .pipe(response);
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  const address = /** @type {import('node:net').AddressInfo} */ (server.address());
  return {
    url: `http://127.0.0.1:${address.port}/`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
