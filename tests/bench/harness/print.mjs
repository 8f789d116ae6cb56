// The benchmark's terminal output.
import { formatBytes, formatTime, formatValue, judge, titleOf, whole } from './figures.mjs';

const VERDICTS = { aim: 'meets the aim', reach: 'meets reach', neither: 'BELOW REACH' };

function heading(workload, where, size) {
  const per = workload.per && !workload.part ? `, per ${workload.per[1]}` : '';
  console.log(`\n${workload.name} (${where}): ${titleOf(workload, size)}${per}`);
}

export function printComparison(workload, figures, { part, size }) {
  heading(workload, part, size);
  const show = (value) => formatValue(workload, value);
  for (const [name, { median, min, max, rounds }] of Object.entries(figures)) {
    console.log(
      `  ${name.padEnd(28)}${show(median).padStart(10)}   (${show(min)} to ${show(max)}, ${rounds} rounds)`,
    );
  }
  for (const { peer, text, reach, aim, met } of judge(workload, figures)) {
    console.log(
      `  → ${peer ? `against ${peer}: ` : ''}${text}; reach ${reach}, aim ${aim}: ${VERDICTS[met]}`,
    );
  }
}

export function printScaling(workload, points) {
  heading(workload, 'scaling');
  for (const { size, value, bytes } of points) {
    const columns = [whole(size), formatValue(workload, value), formatBytes(bytes)];
    console.log(columns.map((text) => text.padStart(12)).join(''));
  }
}

export function printGarbage(workload, figures, { size }) {
  heading(workload, 'garbage', size);
  const [count, step] = workload.per;
  for (const [name, { bytes, allocations, collections }] of Object.entries(figures)) {
    const counts = `${allocations} wasm allocations and ${collections} collections in ${whole(count)}`;
    console.log(`  ${name.padEnd(28)}${formatBytes(Math.round(bytes)).padStart(10)} a ${step}; ${counts}`);
  }
}

export function printCapacity(workload, figures) {
  heading(workload, 'capacity');
  for (const [name, { size, value }] of Object.entries(figures)) {
    console.log(`  ${name.padEnd(28)}${whole(size).padStart(10)}   (${formatTime(value)})`);
  }
}

export function printSizes(sizes) {
  console.log('\nsize: minified and gzipped, wasm included');
  for (const [name, { gzip }] of Object.entries(sizes))
    console.log(`  ${name.padEnd(52)}${formatBytes(gzip).padStart(10)}`);
}
