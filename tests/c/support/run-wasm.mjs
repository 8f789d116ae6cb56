// Runs a wasm test program through the package's own loader, which needs `npm run build` first.
import { readFileSync } from 'node:fs';
import { exportsOf, init } from '../../../dist/esm/runtime/module.js';

init({ module: readFileSync(process.argv[2]) });
process.exitCode = exportsOf().run_tests();
