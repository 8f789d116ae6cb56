import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** The folders of web/ that each one may import. */
const IMPORTS = {
  runtime: [],
  bindings: ['runtime'],
  coroutines: ['runtime', 'bindings'],
  physics: ['runtime', 'bindings'],
  rewind: ['runtime'],
  sequences: ['runtime', 'coroutines'],
  tasks: ['runtime', 'bindings', 'coroutines'],
  turns: ['runtime', 'bindings', 'coroutines'],
  phaser: ['runtime', 'bindings', 'coroutines', 'physics', 'tasks'],
  rot: ['runtime', 'bindings', 'coroutines', 'turns'],
};

const oneWayImports = Object.entries(IMPORTS).map(([folder, allowed]) => {
  const others = Object.keys(IMPORTS).filter((other) => other !== folder && !allowed.includes(other));
  // The generated file imports nothing, so it lies beneath every folder.
  const upwards = `^(\\.\\./)+(${[...others, 'demos'].join('|')})/(?!generated\\.js)`;
  const patterns = [{ regex: upwards, message: 'Imports run one way.' }];
  if (folder !== 'runtime' && folder !== 'bindings')
    patterns.push({
      regex: '/runtime/heap\\.js$',
      message: 'Only runtime/ and bindings/ touch wasm memory.',
    });
  return {
    files: [`web/${folder}/**/*.ts`],
    rules: { 'no-restricted-imports': ['error', { patterns }] },
  };
});

export default defineConfig(
  { ignores: ['**/build/', 'dist/', 'site/', 'web/bindings/generated.ts'] },
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
    // A coroutine may well end before its first yield.
    rules: { eqeqeq: ['error', 'smart'], 'prefer-const': 'error', 'require-yield': 'off' },
  },
  { files: ['tests/**/*.{ts,cts}'], extends: [typescript.configs.strict] },
  {
    files: ['web/**/*.ts'],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      // Plain JavaScript calls this code too, so it checks what the types already promise.
      '@typescript-eslint/no-unnecessary-condition': 'off',
      // Wasm exports have no `this`.
      '@typescript-eslint/unbound-method': 'off',
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
    },
  },
  oneWayImports,
);
