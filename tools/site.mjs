// `npm run site [demo]` builds the gallery into site/. With --serve, as in `npm start`, it is then served.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { serve } from './dev/serve.mjs';
import { buildPackage } from './dev/setup.mjs';
import { ROOT, main, parseCommandLine } from './lib/system.mjs';

const SITE = join(ROOT, 'site');
const USUAL_PORT = 8080;

async function serveSite() {
  if (process.env.PORT) return serve(SITE, { port: Number(process.env.PORT) });
  return serve(SITE, { port: USUAL_PORT }).catch(() => serve(SITE));
}

await main(async () => {
  const { values, positionals } = parseCommandLine('Usage: site.mjs [demo] [--serve]', {
    serve: { type: 'boolean' },
  });
  const only = positionals.at(0);
  await buildPackage();
  const { buildSite } = await import('./dev/site.mjs');
  console.log('Building the demos. Those with C of their own take a while the first time.');
  rmSync(SITE, { recursive: true, force: true });
  await buildSite(SITE, { only, minify: !values.serve });
  if (!values.serve) return console.log(`The gallery is in ${SITE}`);

  const { url } = await serveSite();
  console.log(`\n  The demos are at ${url}${only ? `${only}/` : ''}  (Ctrl+C stops)\n`);
});
