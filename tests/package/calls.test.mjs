// Calls between folders of src/ run one way. Includes cannot show that: a header may declare what another folder defines.
import assert from 'node:assert/strict';
import { posix } from 'node:path';
import { test } from 'node:test';
import { objectsOf } from '../../tools/lib/library.mjs';
import { listFiles } from '../../tools/lib/sources.mjs';
import { findIn, onAllCores, run } from '../../tools/lib/system.mjs';
import { findToolchain, settingOf } from '../../tools/lib/toolchain.mjs';
import { findCycle } from './support/graphs.mjs';

/** Those of libm whose last bit depends on the libm, and `fma`. */
const INEXACT_MATH = /^(a?(sin|cos|tan)h?|atan2|sincos|exp(2|10|m1)?|log(2|10|1p)?|pow|cbrt|hypot|fma)[fl]?$/;

/** Each use of a function or variable from outside an object file. `to` is missing unless the library defines it. */
async function listUses() {
  const toolchain = await findToolchain({ pinned: true });
  const nm = findIn(await settingOf(toolchain, 'LLVM_ROOT'), 'llvm-nm');
  const sources = listFiles('src', /\.c$/);
  const tables = await onAllCores(await objectsOf(sources, toolchain), (object) =>
    run(nm, ['--extern-only', '--portability', '--quiet', object], { capture: true }),
  );
  const symbols = tables.flatMap((table, index) =>
    [...table.matchAll(/^(\S+) (\w)/gm)].map(([, name, kind]) => ({
      name,
      file: sources[index],
      isUse: /[Uwv]/.test(kind),
    })),
  );
  const homes = new Map(symbols.filter(({ isUse }) => !isUse).map(({ name, file }) => [name, file]));
  return symbols
    .filter(({ isUse }) => isUse)
    .map(({ name, file }) => ({ name, from: file, to: homes.get(name) }));
}

/** The two sibling folders between which a use crosses. A folder's own files may both use and serve its subfolders. */
function crossingOf({ from, to }) {
  const [user, home] = [from, to].map((file) => posix.dirname(file).split('/'));
  const depth = user.findIndex((part, index) => part !== home[index]);
  if (depth < 0 || depth === home.length) return undefined;
  return [user, home].map((parts) => parts.slice(0, depth + 1).join('/')).join(' -> ');
}

/** Describes a cycle, with one use for each of its steps. */
function cycleAmong(uses) {
  const examples = new Map(uses.filter(({ to }) => to).map((use) => [crossingOf(use), use]));
  const graph = new Map();
  for (const crossing of examples.keys()) {
    if (!crossing) continue;
    const [from, to] = crossing.split(' -> ');
    graph.set(from, [...(graph.get(from) ?? []), to]);
  }
  const cycle = findCycle(graph);
  return cycle
    ?.slice(1)
    .map((folder, index) => examples.get(`${cycle[index]} -> ${folder}`))
    .map(({ from, name, to }) => `${from} uses ${name} of ${to}`)
    .join('\n');
}

const uses = await listUses();

test('the linked objects have no cycle of calls between folders', () => {
  assert.equal(cycleAmong(uses), undefined);
});

test('one call back up would be found', () => {
  const upwards = { name: 'tl_routine_stop', from: 'src/fiber/call.c', to: 'src/coroutines/routine.c' };
  assert.match(cycleAmong([...uses, upwards]), /src\/fiber\/call\.c uses tl_routine_stop/);
});

test('the library calls no function of libm whose result varies between systems', () => {
  assert.ok(
    uses.some(({ name }) => name === 'setvbuf'),
    "libc's functions are listed",
  );
  assert.deepEqual(
    uses.filter(({ name }) => INEXACT_MATH.test(name)),
    [],
  );
});
