// `npm run module`: rewrites the committed module and its TypeScript bindings with the pinned Emscripten.
import { copyFileSync } from 'node:fs';
import { refreshBindings } from './dev/bindings/index.mjs';
import { installPackages } from './dev/setup.mjs';
import { COMMITTED_MODULE, FRESH_MODULE, buildModule, isCurrent } from './dev/stock-module.mjs';
import { main } from './lib/system.mjs';

await main(async () => {
  await installPackages();
  if (!isCurrent(FRESH_MODULE)) await buildModule({ output: FRESH_MODULE });
  copyFileSync(FRESH_MODULE, COMMITTED_MODULE);
  await refreshBindings();
});
