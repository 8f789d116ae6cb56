// `npm run build`: fills dist/. It needs Emscripten only if the C has changed since the committed module was built.
import { installPackages } from './dev/setup.mjs';
import { currentModule, moduleWithNames } from './dev/stock-module.mjs';
import { ToolError, main, parseCommandLine } from './lib/system.mjs';

const USAGE = `Usage: npm run build -- [options]

  --no-types   skip the declarations
  --names      keep C function names, for profiles`;

await main(async () => {
  const { values } = parseCommandLine(USAGE, { 'no-types': { type: 'boolean' }, names: { type: 'boolean' } });
  // npm runs `prepare` in the middle of its own install, whose packages a second one would delete.
  const { npm_lifecycle_event: script, npm_command: command } = process.env;
  if (script !== 'prepare' || command === 'pack') await installPackages();
  const { bundle } = await import('./dev/bundle.mjs').catch((/** @type {NodeJS.ErrnoException} */ error) => {
    if (error.code !== 'ERR_MODULE_NOT_FOUND') throw error;
    throw new ToolError(`the build needs the development packages: run \`npm install\` (${error.message})`);
  });
  await bundle(await (values.names ? moduleWithNames() : currentModule()), { types: !values['no-types'] });
});
