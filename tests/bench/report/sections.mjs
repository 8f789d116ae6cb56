// The sections of docs/performance.md. Each takes `{ workloads, results, sizes }` and gives Markdown blocks.
import { FRAME_MS } from '../harness/capacity.mjs';
import { KB, formatBytes, formatValue, judge, rounded, titleOf, whole } from '../harness/figures.mjs';
import { countPerRun } from '../harness/measure.mjs';

export const ENGINES = { node: 'Node', chromium: 'Chromium' };
const AREAS = {
  game: 'Ordinary Phaser games',
  frame: 'Whole Phaser frames',
  crowd: 'Crowds of circles',
  world: 'The physics core',
  lanes: 'Factory lanes',
  coroutines: 'Coroutines',
  rewind: 'Rewinding',
  turns: 'Turns',
  jobs: 'Tasks and jobs',
  startup: 'Start-up',
};
const NONE = '–';

const areaOf = ({ name }) => name.split('/')[0];
const figuresOf = (results, part, { name }) => results.parts[part]?.rows[name];
const isOurs = (name) => name.startsWith('tickloom');

export function table(head, rows) {
  if (rows.length === 0) return 'Not measured in this run.';
  return [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

/** The workloads that have figures in any of `parts`, in the order of the areas. */
function measuredIn({ workloads, results }, ...parts) {
  const rank = (workload) => [...Object.keys(AREAS), areaOf(workload)].indexOf(areaOf(workload));
  return workloads
    .filter((workload) => parts.some((part) => figuresOf(results, part, workload)))
    .sort((a, b) => rank(a) - rank(b));
}

/** Each workload against the peers that its targets name, with the ratio in each engine. */
export function allComparisons(data) {
  return measuredIn(data, ...Object.keys(ENGINES)).flatMap((workload) =>
    (workload.targets ?? [])
      .filter(({ against }) => against)
      .flatMap((target) => {
        const inEngines = Object.keys(ENGINES).map(
          (part) =>
            judge({ ...workload, targets: [target] }, figuresOf(data.results, part, workload) ?? {})[0],
        );
        const known = inEngines.filter(Boolean);
        if (known.length === 0) return [];
        const peer = [...new Set(known.map((verdict) => verdict.peer))].join(' / ');
        return { kind: known[0].kind, title: titleOf(workload), peer, inEngines };
      }),
  );
}

export function comparisons(data) {
  const rows = allComparisons(data).map(({ title, peer, inEngines }) => [
    title,
    peer,
    ...inEngines.map((ratio) => ratio?.text ?? NONE),
  ]);
  return [
    '## Beside the peers',
    'Where several libraries do the same job, the fastest is named.',
    table(['Workload', 'Against', ...Object.values(ENGINES)], rows),
  ];
}

export function shortfalls(data) {
  const lines = measuredIn(data, ...Object.keys(ENGINES)).flatMap((workload) => {
    const [ours, ...others] = Object.keys(workload.entrants);
    const yardsticks = (workload.targets ?? [])
      .filter((target) => target.throughput ?? target.timeAtMost)
      .map(({ against }) => against);
    return others
      .filter((peer) => !isOurs(peer) && !yardsticks.includes(peer))
      .flatMap((peer) => {
        const losses = Object.entries(ENGINES).flatMap(([part, engine]) => {
          const figures = figuresOf(data.results, part, workload);
          if (!figures?.[peer] || figures[ours].median < figures[peer].median) return [];
          const [own, theirs] = [ours, peer].map((name) => formatValue(workload, figures[name].median));
          return `${theirs} to our ${own} in ${engine}`;
        });
        return losses.length > 0 ? `- ${titleOf(workload)}. ${peer}: ${losses.join(', and ')}.` : [];
      });
  });
  return [
    '## Where others are faster',
    ...(lines.length > 0
      ? ['These were faster than tickloom:', lines.join('\n')]
      : ['Nothing was faster than tickloom in this run.']),
  ];
}

/** The workloads' notes as a list. A sentence that several share is said once, at the end. */
function notesOf(workloads) {
  const sentencesOf = ({ note = '' }) => note.split(/(?<=\.) (?=[A-Z`])/).filter(Boolean);
  const all = workloads.flatMap(sentencesOf);
  const shared = new Set(all.filter((sentence, index) => all.indexOf(sentence) !== index));
  const items = workloads.flatMap((workload) => {
    const own = sentencesOf(workload).filter((sentence) => !shared.has(sentence));
    return own.length > 0 ? `- \`${workload.name}\`: ${own.join(' ')}` : [];
  });
  return [items.join('\n'), [...shared].join(' ')];
}

export function timings(data) {
  const measured = measuredIn(data, ...Object.keys(ENGINES));
  const rowsOf = (workload) =>
    Object.keys(workload.entrants).map((entrant, index) => {
      const values = Object.keys(ENGINES).map((part) => figuresOf(data.results, part, workload)?.[entrant]);
      const label = [`${titleOf(workload)} (\`${workload.name}\`)`, workload.per?.[1] ?? NONE];
      return [
        ...(index === 0 ? label : ['', '']),
        entrant,
        ...values.map((value) => (value ? formatValue(workload, value.median) : NONE)),
      ];
    });
  return [
    '## The measurements',
    ...[...new Set(measured.map(areaOf))].flatMap((area) => {
      const own = measured.filter((workload) => areaOf(workload) === area);
      const head = ['Workload', 'For each', 'Entrant', ...Object.values(ENGINES)];
      return [`### ${AREAS[area] ?? area}`, table(head, own.flatMap(rowsOf)), ...notesOf(own)];
    }),
  ];
}

export function capacity(data) {
  const workloads = measuredIn(data, 'capacity');
  if (workloads.length === 0) return [];
  const rows = workloads.flatMap((workload) =>
    Object.entries(figuresOf(data.results, 'capacity', workload)).map(([entrant, { size, value }], index) => [
      index === 0 ? workload.title : '',
      entrant,
      `${whole(size)}${size === workload.most ? ' or more' : ''}`,
      formatValue(workload, value),
    ]),
  );
  return [
    `## What fits a ${FRAME_MS} ms frame`,
    'The largest size that was tried and fitted, in Node, with nothing drawn.',
    table(['Workload', 'Entrant', 'Count', 'Its frame'], rows),
    ...notesOf(workloads),
  ];
}

export function scaling(data) {
  const rows = measuredIn(data, 'scaling').map((workload) => {
    const points = figuresOf(data.results, 'scaling', workload);
    const [, usual, large] = points;
    const timeOf = ({ size, value }) => value * countPerRun(workload, size);
    const cells = points.map(
      ({ value, bytes }) =>
        `${formatValue(workload, value)}, ${bytes < 100 * KB ? 'under 100 KB' : formatBytes(bytes)}`,
    );
    const growth = `${rounded(timeOf(large) / timeOf(usual))}×`;
    return [`\`${workload.name}\``, whole(usual.size), workload.per?.[1] ?? NONE, ...cells, growth];
  });
  return [
    '## Scaling',
    "tickloom alone, in Node; a round that takes over two seconds is not repeated. Memory is what the whole workload holds in both heaps, its own objects and Phaser's included. The last column is how much longer a run takes at ten times the size: n log n would be about 13×. A row can pass that with work that is linear, once its data outgrows the processor's cache or the garbage collector's young generation.",
    table(['Workload', 'Size', 'For each', 'A tenth', 'The size', 'Ten times', 'Growth'], rows),
  ];
}

export function garbage(data) {
  const workloads = measuredIn(data, 'garbage');
  const rows = workloads.flatMap((workload) =>
    Object.entries(figuresOf(data.results, 'garbage', workload)).map(([entrant, figures], index) => [
      ...(index === 0 ? [titleOf(workload), whole(workload.per[0])] : ['', '']),
      entrant,
      formatBytes(Math.round(figures.bytes)),
      isOurs(entrant) ? whole(figures.allocations) : NONE,
      whole(figures.collections),
    ]),
  );
  return [
    '## Garbage in a steady frame',
    "Counted in Node, once the code is warm. JavaScript's bytes are what V8's young generation takes in. Allocations in the wasm heap and garbage collections are totals for all the frames.",
    table(
      ['Workload', 'Frames', 'Entrant', 'JavaScript heap a frame', 'Wasm allocations', 'Collections'],
      rows,
    ),
    ...notesOf(workloads),
  ];
}

export function size({ sizes }) {
  const rows = Object.entries(sizes).map(([name, { gzip, brotli }]) => [
    name,
    formatBytes(gzip),
    formatBytes(brotli),
  ]);
  return [
    '## Size',
    'Bundled and minified by esbuild. Each figure holds the whole wasm module, and eventemitter3 where it is used. A KB is 1,024 bytes.',
    table(['A game imports', 'With gzip', 'With Brotli'], rows),
  ];
}
