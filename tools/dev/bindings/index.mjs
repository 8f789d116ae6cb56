// Keeps web/bindings/generated.ts in step with the C.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { RECIPE_FILE, hashFiles, listFiles, withHeaders } from '../../lib/sources.mjs';
import { ROOT, onAllCores } from '../../lib/system.mjs';
import { findToolchain } from '../../lib/toolchain.mjs';
import { readDeclarations } from './read.mjs';
import { typeScriptFor } from './write.mjs';

export const BINDINGS = 'web/bindings/generated.ts';
const GENERATOR = [RECIPE_FILE, ...listFiles('tools/dev/bindings', /\.mjs$/)];
const READINGS = join(ROOT, 'build', 'bindings');

/** @param {string} file */
const read = (file) => readFileSync(join(ROOT, file), 'utf8').replaceAll('\r\n', '\n');

const exportingSources = () => listFiles('src', /\.c$/).filter((file) => read(file).includes('TL_EXPORT('));

/** The stamp covers the text as well as its sources, so an edit by hand or by a merge shows too. @param {string} body */
function withHeading(body) {
  const stamp = hashFiles([...GENERATOR, ...new Set(exportingSources().flatMap(withHeaders))], body);
  return `// Written from the C by \`npm run module\`. Do not edit. Stamp: ${stamp}\n${body}`;
}

/** Needs no compiler. */
export function areBindingsCurrent() {
  const text = existsSync(join(ROOT, BINDINGS)) ? read(BINDINGS) : '';
  return text === withHeading(text.slice(text.indexOf('\n') + 1));
}

export async function generateBindings() {
  const toolchain = await findToolchain({ pinned: true });
  mkdirSync(READINGS, { recursive: true });
  const files = await onAllCores(exportingSources(), async (source) => {
    const reading = join(READINGS, `${hashFiles([...GENERATOR, ...withHeaders(source)])}.json`);
    if (!existsSync(reading))
      writeFileSync(reading, JSON.stringify(await readDeclarations(source, toolchain)));
    return JSON.parse(readFileSync(reading, 'utf8'));
  });
  return withHeading(typeScriptFor(files));
}

export async function refreshBindings() {
  if (!areBindingsCurrent()) writeFileSync(join(ROOT, BINDINGS), await generateBindings());
}
