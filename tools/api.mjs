// `npm run api`: rewrites the listing of the public API and the reference in docs/api.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { buildPackage } from './dev/setup.mjs';
import { ROOT, main } from './lib/system.mjs';

await main(async () => {
  await buildPackage({ types: true });
  const { LISTING, apiFiles, linesOnlyIn } = await import('./dev/api/pages.mjs');
  for (const [path, text] of await apiFiles()) {
    const file = join(ROOT, path);
    const gone = path === LISTING && existsSync(file) ? linesOnlyIn(readFileSync(file, 'utf8'), text) : [];
    if (gone.length > 0) console.log(`Gone or changed, which may break games:\n  ${gone.join('\n  ')}`);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
  }
});
