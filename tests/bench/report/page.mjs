// Writes docs/performance.md and its chart.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { ROOT, ToolError } from '../../../tools/lib/system.mjs';
import { drawChart } from './chart.mjs';
import {
  ENGINES,
  allComparisons,
  capacity,
  comparisons,
  garbage,
  scaling,
  shortfalls,
  size,
  table,
  timings,
} from './sections.mjs';

const PAGE = join(ROOT, 'docs', 'performance.md');
const CHART = 'performance.svg';

function introduction({ results }) {
  return [
    '# Performance',
    '<!-- Written by `npm run bench -- --save`. Its words are in tests/bench/report and tests/bench/workloads. -->',
    `Measured on ${results.date}, on ${results.machine}. Ratios carry over to other machines better than times do. On a shared machine, a ratio can still vary by half between runs.`,
    `![How many times as fast tickloom is as each peer. The table below has the same figures.](${CHART})`,
  ];
}

function method({ results }) {
  const engines = new Set(Object.values(results.parts).map(({ engine }) => engine));
  const versions = Object.entries(results.versions).map(([name, version]) => `${name} ${version}`);
  return [
    '## Method',
    table(
      ['Command', 'What it does'],
      [
        ['`npm run bench`', 'Runs everything, and prints the figures. It installs the peers the first time.'],
        [
          '`npm run bench -- world/gas --node`',
          'Runs some workloads, or one part. `--help` lists the parts.',
        ],
        ['`npm run bench -- --save`', 'Also rewrites this page.'],
      ],
    ),
    [
      '- Every workload is bundled with the built library, as a game would be. Node and headless Chromium run the same code.',
      "- Each entrant has a process or a page of its own, so none shapes another's compiled code or collects its garbage.",
      '- Each is warmed up. Then they take turns, for five to nine rounds, and the median counts. Within a round, a run shorter than 0.3 s is repeated, and the median of all but the first counts. The fastest and the slowest round are kept in `tests/bench/results.json`.',
      '- The result of every round is checked, so nobody is timed doing less.',
    ].join('\n'),
    `Versions: ${[...engines, ...versions].join(', ')}.`,
  ];
}

function chartRows(data) {
  return allComparisons(data)
    .filter(({ kind }) => kind === 'faster')
    .map(({ title, peer, inEngines }) => ({
      title,
      peer,
      ratios: inEngines.map((verdict) => verdict?.value),
    }));
}

export async function writeReport(workloads, results, sizes) {
  if (!results.machine) throw new ToolError('there are no saved figures: run the benchmark with --save');
  const data = { workloads, results, sizes };
  const sections = [introduction, comparisons, shortfalls, capacity, garbage, size, scaling, timings, method];
  const text = sections
    .flatMap((section) => section(data))
    .filter(Boolean)
    .join('\n\n');
  writeFileSync(PAGE, await format(text, { ...(await resolveConfig(PAGE)), filepath: PAGE }));
  writeFileSync(join(ROOT, 'docs', CHART), drawChart(chartRows(data), Object.values(ENGINES)));
  console.log('\nWrote docs/performance.md and its chart.');
}
