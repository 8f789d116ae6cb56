// CMake's last step for a module: node finish-module.mjs MODULE EMSCRIPTEN_ROOT
import { finishModule } from './lib/finish.mjs';
import { ToolError, main } from './lib/system.mjs';
import { toolchainAt } from './lib/toolchain.mjs';

await main(async () => {
  const [module, emscriptenRoot] = process.argv.slice(2);
  if (!module || !emscriptenRoot) throw new ToolError('usage: finish-module.mjs MODULE EMSCRIPTEN_ROOT');
  const { binaryen } = await toolchainAt(emscriptenRoot, {});
  await finishModule(module, module, { binaryen, keepNames: true });
});
