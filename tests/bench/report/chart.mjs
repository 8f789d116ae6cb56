// Draws the speed-ups as bars on a logarithmic axis.
import { rounded } from '../harness/figures.mjs';

const WIDTH = 920;
const AXIS_LEFT = 470;
const AXIS_RIGHT = WIDTH - 64;
const TOP = 84;
const ROW = 36;
const BAR = 12;
const COLORS = ['#5eead4', '#818cf8'];
const BEHIND = '#f472b6';
const TICKS = [0.001, 0.01, 0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000, 3000, 10000];

const escapeHtml = (text) => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

const text = (x, y, content, attributes = '') =>
  `<text x="${x}" y="${y}" ${attributes}>${escapeHtml(content)}</text>`;

/** `rows` hold `{ title, peer, ratios }`, with a ratio or nothing for each name in `series`. */
export function drawChart(rows, series) {
  const ratios = [1, 3, ...rows.flatMap((row) => row.ratios).filter(Boolean)];
  const [low, high] = [Math.min(...ratios), Math.max(...ratios)].map(Math.log);
  const xOf = (ratio) =>
    Math.round(AXIS_LEFT + ((Math.log(ratio) - low) / (high - low)) * (AXIS_RIGHT - AXIS_LEFT));
  const bottom = TOP + rows.length * ROW;

  const legend = series.map((name, i) => text(24 + i * 150, 58, `■ ${name}`, `fill="${COLORS[i]}"`));
  const grid = TICKS.filter((tick) => Math.log(tick) >= low && Math.log(tick) <= high).map(
    (tick) =>
      `<path d="M${xOf(tick)} ${TOP - 6}V${bottom}" stroke="${tick === 1 ? '#9aa3c7' : '#2c3358'}"/>` +
      text(xOf(tick), TOP - 12, `${rounded(tick)}×`, 'text-anchor="middle" fill="#9aa3c7"'),
  );

  function bar(ratio, y, color) {
    const [from, to] = [xOf(Math.min(1, ratio)), xOf(Math.max(1, ratio))];
    return (
      `<rect x="${from}" y="${y}" width="${Math.max(2, to - from)}" height="${BAR}" rx="2" fill="${color}"/>` +
      text(to + 6, y + BAR - 2, `${rounded(ratio)}×`, `font-size="11"${ratio < 1 ? ` fill="${BEHIND}"` : ''}`)
    );
  }

  const bars = rows.map(({ title, peer, ratios: own }, index) => {
    const y = TOP + index * ROW;
    return [
      text(AXIS_LEFT - 12, y + 12, title, 'text-anchor="end"'),
      text(AXIS_LEFT - 12, y + 26, `against ${peer}`, 'text-anchor="end" font-size="11" fill="#9aa3c7"'),
      ...own.map((ratio, i) => (ratio ? bar(ratio, y + 2 + i * (BAR + 1), COLORS[i]) : '')),
    ].join('');
  });

  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${bottom + 16}" font-family="system-ui, sans-serif" font-size="12.5" fill="#e8eaf6">`,
    '<rect width="100%" height="100%" rx="12" fill="#161a2e"/>',
    text(24, 34, 'How many times as fast tickloom is', 'font-size="18" font-weight="700"'),
    ...legend,
    ...grid,
    ...bars,
    '</svg>\n',
  ].join('\n');
}
