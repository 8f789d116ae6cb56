import assert from 'node:assert/strict';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { test } from 'node:test';
import { serve } from '../../../tools/dev/serve.mjs';
import { scratchFolder } from '../support/scratch.mjs';

test("the demos' server gives its folder's files and nothing else", async (t) => {
  const folder = scratchFolder(t);
  mkdirSync(join(folder, 'site', 'belts'), { recursive: true });
  for (const file of ['site/belts/index.html', 'site/belts/game.wasm', 'site-notes.txt']) {
    writeFileSync(join(folder, file), file);
  }
  const server = await serve(join(folder, 'site'));
  t.after(server.close);
  async function request(path) {
    const [response] = await once(get(server.url, { path }), 'response');
    response.resume();
    return [response.statusCode, response.headers.location ?? response.headers['content-type']];
  }

  assert.deepEqual(await request('/belts/?fast'), [200, 'text/html; charset=utf-8']);
  assert.deepEqual(await request('/belts/game.wasm'), [200, 'application/wasm']);
  assert.deepEqual(await request('/belts'), [302, '/belts/']);
  for (const path of ['/none', '/../site-notes.txt', '/%2e%2e/site-notes.txt', '/%']) {
    assert.deepEqual(await request(path), [404, undefined], path);
  }
});
