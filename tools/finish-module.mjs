// CMake's last step for a module: node finish-module.mjs MODULE EMSCRIPTEN_ROOT
import { copyFileSync, rmSync } from 'node:fs';
import { finishModule } from './lib/finish.mjs';
import { ToolError, main, writeWhole } from './lib/system.mjs';
import { binaryenFor } from './lib/toolchain.mjs';

await main(async () => {
  const [module, emscriptenRoot] = process.argv.slice(2);
  if (!module || !emscriptenRoot) throw new ToolError('usage: finish-module.mjs MODULE EMSCRIPTEN_ROOT');
  const work = `${module}.work`;
  copyFileSync(module, work);
  try {
    const { bytes } = await finishModule(work, await binaryenFor(emscriptenRoot), { keepNames: true });
    writeWhole(module, bytes);
  } finally {
    rmSync(work);
  }
});
