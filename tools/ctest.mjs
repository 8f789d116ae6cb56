// Runs C tests alone: node tools/ctest.mjs native|wasm [area]
import { runCTests } from './dev/ctest.mjs';
import { buildPackage } from './dev/setup.mjs';
import { ToolError, main } from './lib/system.mjs';

await main(async () => {
  const [platform, area] = process.argv.slice(2);
  if (platform !== 'native' && platform !== 'wasm')
    throw new ToolError('usage: ctest.mjs native|wasm [area]');
  if (platform === 'wasm') await buildPackage();
  await runCTests(platform, area);
});
