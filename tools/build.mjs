// `npm run build`: fills dist/. It needs Emscripten only if the C has changed since the committed module was built.
import { bundle } from './dev/bundle.mjs';
import { currentModule, moduleWithNames } from './dev/stock-module.mjs';
import { main, parseCommandLine } from './lib/system.mjs';

const USAGE = `Usage: npm run build -- [options]

  --no-types   skip the declarations
  --names      keep C function names, for profiles`;

await main(async () => {
  const { values } = parseCommandLine(USAGE, { 'no-types': { type: 'boolean' }, names: { type: 'boolean' } });
  await bundle(await (values.names ? moduleWithNames() : currentModule()), { types: !values['no-types'] });
});
