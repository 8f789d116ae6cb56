// `npm run module`: rewrites the committed module and its TypeScript bindings with the pinned Emscripten.
import { refreshBindings } from './dev/bindings/index.mjs';
import { installPackages } from './dev/setup.mjs';
import { COMMITTED_MODULE } from './dev/stock-module.mjs';
import { buildModule } from './lib/compile.mjs';
import { main } from './lib/system.mjs';

await main(async () => {
  await installPackages();
  await buildModule({ output: COMMITTED_MODULE });
  await refreshBindings();
});
