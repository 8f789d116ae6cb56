import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';

function complaintsAbout(file) {
  const settings = { strict: true, skipLibCheck: true, types: [], target: 'es2022', module: 'nodenext' };
  const { options } = ts.convertCompilerOptionsFromJson(settings, '.');
  const program = ts.createProgram([fileURLToPath(new URL(file, import.meta.url))], options);
  return ts.getPreEmitDiagnostics(program).map(({ messageText }) => messageText);
}

test("strict TypeScript accepts the tutorial's types, and yield* of a CoroutineGenerator", () => {
  assert.deepEqual(complaintsAbout('./typed-game.mts'), []);
});

test('a typed scene may have `tasks` of its own, and a group may list its layer', () => {
  assert.deepEqual(complaintsAbout('./typed-scene.mts'), []);
});
