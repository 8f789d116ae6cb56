// `npm run site` builds the manual, the demos and the API reference into site/. With --serve, as in `npm start`, they
// are served instead, and the page reloads at each change.
import { join } from 'node:path';
import { buildPackage, installPackages } from './dev/setup.mjs';
import { PUBLIC } from './dev/site/folders.mjs';
import { ROOT, main, parseCommandLine } from './lib/system.mjs';

const SITE = join(ROOT, 'site');
const USUAL_PORT = 8080;

await main(async () => {
  const { values, positionals } = parseCommandLine(
    'Usage: npm start [-- demo], or npm run site [-- --base /path/]',
    {
      serve: { type: 'boolean' },
      base: { type: 'string' },
    },
  );
  await installPackages();
  const { listDemos } = await import('./dev/site/demos.mjs');
  const { buildReference, buildSite, startSite } = await import('./dev/site/index.mjs');
  const path = positionals.length > 0 ? `demos/${listDemos(positionals[0])[0].name}.html` : '';

  if (values.serve) {
    await buildReference(PUBLIC);
    const server = await startSite(Number(process.env.PORT ?? USUAL_PORT));
    console.log(
      `\n  The manual and the demos are at ${server.resolvedUrls?.local[0]}${path}  (Ctrl+C stops)`,
    );
    console.log('  A demo with C of its own takes a while to open the first time.\n');
  } else {
    await buildPackage();
    await buildSite(SITE, values.base);
    console.log(`The site is in ${SITE}`);
  }
});
