// `npm run module`: rewrites the committed module and packer with the pinned Emscripten.
import { buildModule } from './lib/compile.mjs';
import { COMMITTED_PACKER, buildPacker } from './dev/packer.mjs';
import { COMMITTED_MODULE } from './dev/stock-module.mjs';
import { main } from './lib/system.mjs';

await main(async () => {
  await buildModule({ output: COMMITTED_MODULE });
  await buildPacker(COMMITTED_PACKER);
});
