import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';

test("the additions to Arcade are typed, within Phaser's own declarations", () => {
  const game = fileURLToPath(new URL('./typed-game.mts', import.meta.url));
  const settings = { strict: true, skipLibCheck: true, types: [], module: 'preserve', target: 'es2022' };
  const { options } = ts.convertCompilerOptionsFromJson(settings, '.');
  const program = ts.createProgram([game], options);
  const problems = program.getSemanticDiagnostics(program.getSourceFile(game));
  assert.equal(ts.formatDiagnostics(problems, ts.createCompilerHost(options)), '');
});
