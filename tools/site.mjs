// `npm run site [demo]` builds the gallery and the API reference into site/. With --serve, as in `npm start`, Vite
// serves them instead, and reloads the page at each change.
import { join } from 'node:path';
import { buildPackage, installPackages } from './dev/setup.mjs';
import { ROOT, main, parseCommandLine } from './lib/system.mjs';

const SITE = join(ROOT, 'site');
const USUAL_PORT = 8080;

await main(async () => {
  const { values, positionals } = parseCommandLine('Usage: site.mjs [demo] [--serve]', {
    serve: { type: 'boolean' },
  });
  const only = positionals.at(0);
  await installPackages();
  const { PUBLIC, buildReference, buildSite, startSite } = await import('./dev/site/index.mjs');

  if (values.serve) {
    const server = await startSite({ only, port: Number(process.env.PORT ?? USUAL_PORT) });
    console.log(
      `\n  The demos are at ${server.resolvedUrls?.local[0]}${only ? `${only}/` : ''}  (Ctrl+C stops)`,
    );
    console.log('  One with C of its own takes a while to open the first time.\n');
    await buildReference(PUBLIC);
  } else {
    await buildPackage();
    await buildSite(SITE, { only, minify: true });
    await buildReference(SITE);
    console.log(`The gallery is in ${SITE}`);
  }
});
