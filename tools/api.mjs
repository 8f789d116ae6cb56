// `npm run api`: rewrites the listing of the public API.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildPackage } from './dev/setup.mjs';
import { ROOT, main } from './lib/system.mjs';

await main(async () => {
  await buildPackage({ types: true });
  const { LISTING, apiListing, linesOnlyIn } = await import('./dev/api/listing.mjs');
  const file = join(ROOT, LISTING);
  const listing = await apiListing();
  const gone = linesOnlyIn(readFileSync(file, 'utf8'), listing);
  if (gone.length > 0) console.log(`Gone or changed, which may break games:\n  ${gone.join('\n  ')}`);
  writeFileSync(file, listing);
});
