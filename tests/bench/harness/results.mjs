// The saved figures, from which the manual's page is written.
import { existsSync, writeFileSync } from 'node:fs';
import { arch, availableParallelism, cpus, totalmem, type } from 'node:os';
import { join } from 'node:path';
import { readJson } from '../../../tools/dev/setup.mjs';
import { EMSCRIPTEN } from '../../../tools/lib/toolchain.mjs';
import { ROOT, VERSION } from '../../../tools/lib/system.mjs';
import { BENCH } from './workloads.mjs';

const FILE = join(BENCH, 'results.json');

function describeMachine() {
  const memory = `${Math.round(totalmem() / 2 ** 30)} GB`;
  return `${cpus()[0]?.model.trim()}, ${availableParallelism()} cores, ${memory}, ${type()} ${arch()}`;
}

function versions() {
  const installed = (name) => readJson(join(ROOT, 'node_modules', name, 'package.json')).version;
  return {
    tickloom: VERSION,
    Emscripten: EMSCRIPTEN,
    phaser: installed('phaser'),
    'rot-js': installed('rot-js'),
    ...readJson(join(BENCH, 'package.json')).dependencies,
  };
}

export function readResults() {
  return existsSync(FILE) ? readJson(FILE) : { parts: {} };
}

/** Merges one part's figures into the saved ones. Those of another machine or other versions are dropped. */
export function saveResults(part, { engine, rows }, workloads) {
  const setting = { machine: describeMachine(), versions: versions() };
  const { parts, machine, versions: savedVersions } = readResults();
  const kept = JSON.stringify({ machine, versions: savedVersions }) === JSON.stringify(setting) ? parts : {};
  const merged = { ...(kept[part]?.engine === engine ? kept[part].rows : {}), ...rows };
  kept[part] = { engine, rows: Object.fromEntries(workloads.map(({ name }) => [name, merged[name]])) };

  const results = { date: new Date().toISOString().slice(0, 10), ...setting, parts: kept };
  const shorten = (_, value) =>
    typeof value === 'number' && !Number.isInteger(value) ? Number(value.toPrecision(4)) : value;
  writeFileSync(FILE, `${JSON.stringify(results, shorten, 1)}\n`);
}
