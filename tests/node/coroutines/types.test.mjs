import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';

test("strict TypeScript accepts the tutorial's types, and yield* of a CoroutineGenerator", () => {
  const settings = { strict: true, skipLibCheck: true, types: [], target: 'es2022', module: 'nodenext' };
  const { options } = ts.convertCompilerOptionsFromJson(settings, '.');
  const program = ts.createProgram([fileURLToPath(new URL('./typed-game.mts', import.meta.url))], options);
  const complaints = ts.getPreEmitDiagnostics(program).map(({ messageText }) => messageText);
  assert.deepEqual(complaints, []);
});
