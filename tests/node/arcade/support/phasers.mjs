// Each supported Phaser twice in one process: as it ships, and with tickloom installed.
import { createRequire } from 'node:module';
import { test } from 'node:test';
import { install } from 'tickloom/phaser';
import { loadPhaser } from '../../support/headless-phaser.mjs';

const { cache } = createRequire(import.meta.url);

function freshCopy(packageName) {
  const Phaser = loadPhaser(packageName);
  for (const [path, module] of Object.entries(cache)) if (module.exports === Phaser) delete cache[path];
  return Phaser;
}

export const VERSIONS = ['phaser3', 'phaser'].map((packageName) => {
  const [stock, ours] = [freshCopy(packageName), freshCopy(packageName)];
  return { packageName, name: `Phaser ${stock.VERSION}`, stock, ours, ...install(ours) };
});

export function testEachVersion(name, body) {
  for (const version of VERSIONS) test(`${name} (${version.name})`, (t) => body(version, t));
}
