// The site: the manual and the demos by VitePress, and the API reference by TypeDoc.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { build, createServer } from 'vitepress';
import { ROOT, run } from '../../lib/system.mjs';
import { DEMOS, PUBLIC } from './folders.mjs';

const SITE_ROOT = join(ROOT, 'tools', 'dev', 'site');

const copyIcon = () => cpSync(join(DEMOS, 'shared', 'icon.svg'), join(PUBLIC, 'icon.svg'));

/** @param {string} site The folder whose api/ it fills. @param {string} [base] */
export async function buildReference(site, base = '/') {
  const typedoc = join(ROOT, 'node_modules', 'typedoc', 'bin', 'typedoc');
  await run(process.execPath, [typedoc, '--out', join(site, 'api'), '--titleLink', base], { cwd: ROOT });
}

/**
 * Writes the site as static files. Expects dist/ to be built.
 * @param {string} site The folder to fill.
 * @param {string} [base] The path at which it will be served.
 */
export async function buildSite(site, base = '/') {
  copyIcon();
  await build(SITE_ROOT, { outDir: site, base });
  cpSync(join(ROOT, 'node_modules', 'phaser', 'dist', 'phaser.esm.min.js'), join(site, 'phaser.js'));
  await buildReference(site, base);
}

/** Starts the development server, on this machine alone. @param {number} port The next free one is taken if need be. */
export async function startSite(port) {
  copyIcon();
  const server = await createServer(SITE_ROOT, { host: '127.0.0.1', port });
  return server.listen();
}
