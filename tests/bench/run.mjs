// `npm run bench`. README.md beside this file says how to write a workload.
import { fileURLToPath } from 'node:url';
import { buildPackage, installPackages } from '../../tools/dev/setup.mjs';
import { main, parseCommandLine } from '../../tools/lib/system.mjs';

const USAGE = `Usage: npm run bench -- [filter ...] [options]

Runs the workloads whose names hold a filter. With no part named, all parts run.

  --node, --chromium   parts: tickloom beside its peers
  --scaling            part: tickloom at a tenth and at ten times each size
  --capacity           part: the largest sizes that fit a 60 Hz frame
  --garbage            part: what a steady frame allocates
  --save               merge the figures into results.json, and rewrite docs/performance.md
  --report             only rewrite docs/performance.md
  --size N             another size
  --only ENTRANT       only the entrants whose names hold this
  --cpu                in Node, count CPU time: steadier on a busy machine
  --profile            in Node, write CPU profiles, with C names, to tests/bench/build/profiles`;

const flag = { type: 'boolean' };
const text = { type: 'string' };

await main(async () => {
  const parts = { node: flag, chromium: flag, scaling: flag, capacity: flag, garbage: flag };
  const options = {
    ...parts,
    save: flag,
    report: flag,
    size: text,
    only: text,
    cpu: flag,
    profile: flag,
    help: flag,
  };
  const { values, positionals } = parseCommandLine(USAGE, options);
  if (values.help) return console.log(USAGE);

  await buildPackage({ names: values.profile });
  await installPackages(fileURLToPath(new URL('.', import.meta.url)));
  const { runSuite } = await import('./harness/suite.mjs');
  await runSuite(positionals, values);
});
