// The benchmark's terminal output.
import { formatBytes, formatValue, judge, titleOf, whole } from './figures.mjs';

const VERDICTS = { aim: 'meets the aim', reach: 'meets reach', neither: 'BELOW REACH' };

function heading(workload, where, size) {
  const per = workload.per ? `, per ${workload.per[1]}` : '';
  console.log(`\n${workload.name} (${where}): ${titleOf(workload, size)}${per}`);
}

export function printComparison(workload, platform, figures, size) {
  heading(workload, platform, size);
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
