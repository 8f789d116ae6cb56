// `npm run module`: rewrites the committed module with the pinned Emscripten.
import { installPackages } from './dev/setup.mjs';
import { COMMITTED_MODULE } from './dev/stock-module.mjs';
import { buildModule } from './lib/compile.mjs';
import { main } from './lib/system.mjs';

await main(async () => {
  await installPackages();
  await buildModule({ output: COMMITTED_MODULE });
});
