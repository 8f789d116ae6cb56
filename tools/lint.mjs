// `npm run lint [step ...]` checks all the code. `npm run format` lets the two formatters rewrite it.
import { join } from 'node:path';
import { formatC, tidyC } from './dev/lint-c.mjs';
import { installPackages } from './dev/setup.mjs';
import { runSteps } from './dev/steps.mjs';
import { ROOT, main, parseCommandLine, run } from './lib/system.mjs';

/**
 * @param {string} script A path inside node_modules.
 * @param {string[]} args
 */
function runPackage(script, ...args) {
  return run(process.execPath, [join(ROOT, 'node_modules', script), ...args], { cwd: ROOT });
}

await main(async () => {
  const { values, positionals } = parseCommandLine('Usage: npm run lint -- [step ...] [--fix]', {
    fix: { type: 'boolean' },
  });
  const { fix = false } = values;
  await installPackages();
  const steps = {
    prettier: () =>
      runPackage('prettier/bin/prettier.cjs', '--log-level=warn', fix ? '--write' : '--check', '.'),
    'clang-format': () => formatC(fix),
    types: () => runPackage('typescript/bin/tsc'),
    'tool-types': () => runPackage('typescript/bin/tsc', '--project', 'tools'),
    eslint: () => runPackage('eslint/bin/eslint.js', '--max-warnings=0', ...(fix ? ['--fix'] : [])),
    'clang-tidy': tidyC,
  };
  await runSteps(steps, positionals);
});
