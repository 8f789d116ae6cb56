// `npm run build`: fills dist/. --no-types skips the declarations; --names keeps C function names for profiles.
import { bundle } from './lib/bundle.mjs';
import { buildModule } from './lib/compile.mjs';
import { FRESH_MODULE, currentModule } from './lib/stock-module.mjs';
import { main } from './lib/system.mjs';

async function moduleWithNames() {
  const output = FRESH_MODULE.replace('.wasm', '.names.wasm');
  await buildModule({ output, keepNames: true });
  return output;
}

await main(async () => {
  const module = process.argv.includes('--names') ? await moduleWithNames() : await currentModule();
  await bundle(module, { types: !process.argv.includes('--no-types') });
});
