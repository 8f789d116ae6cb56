// Turns measurements into words, and judges them against a workload's targets.

export const KB = 1024;

/** Three significant digits, with thousands separated. */
export const rounded = (value) =>
  Number(value.toPrecision(3)).toLocaleString('en-US', { maximumFractionDigits: 6 });

export const whole = (value) => Math.round(value).toLocaleString('en-US');

export function formatTime(ms) {
  if (ms >= 1000) return `${rounded(ms / 1000)} s`;
  if (ms < 1e-3) return `${rounded(ms * 1e6)} ns`;
  return ms < 1 ? `${rounded(ms * 1e3)} µs` : `${rounded(ms)} ms`;
}

export function formatBytes(bytes) {
  if (Math.abs(bytes) < 1000) return `${rounded(bytes)} B`;
  return Math.abs(bytes) < 1000 * KB ? `${rounded(bytes / KB)} KB` : `${rounded(bytes / KB / KB)} MB`;
}

export function formatValue({ unit }, value) {
  if (!unit) return formatTime(value);
  return unit === 'B' ? formatBytes(value) : `${rounded(value)} ${unit}`.trim();
}

export function titleOf({ title, size }, actualSize = size) {
  return title.replaceAll('{size}', whole(actualSize));
}

const KINDS = {
  faster: { figure: (ours, peer) => peer / ours, isLimit: false, show: (value) => `${rounded(value)}×` },
  throughput: {
    figure: (ours, peer) => (100 * peer) / ours,
    isLimit: false,
    show: (value) => `${rounded(value)}%`,
  },
  timeAtMost: { figure: (ours, peer) => ours / peer, isLimit: true, show: (value) => `${rounded(value)}×` },
  atMost: { figure: (ours) => ours, isLimit: true, show: (value, workload) => formatValue(workload, value) },
};
const SUFFIXES = {
  faster: ' as fast',
  throughput: ' of its throughput',
  timeAtMost: ' its time',
  atMost: '',
};

/** One verdict for each target whose entrants were all measured. `met` is "aim", "reach" or "neither". */
export function judge(workload, figures) {
  const ours = figures[Object.keys(workload.entrants)[0]]?.median;
  return (workload.targets ?? []).flatMap((target) => {
    const peers = [target.against ?? []].flat();
    if (ours === undefined || !peers.every((name) => name in figures)) return [];

    const [peer] = peers.toSorted((a, b) => figures[a].median - figures[b].median);
    const kind = Object.keys(KINDS).find((key) => key in target);
    const { figure, isLimit, show } = KINDS[kind];
    const value = figure(ours, figures[peer]?.median);
    const [reach, aim] = target[kind];
    const meets = (goal) => (isLimit ? value <= goal : value >= goal);
    const showGoal = (goal) => `${isLimit ? '≤' : '≥'} ${show(goal, workload)}`;
    return {
      kind,
      peer,
      value,
      text: show(value, workload) + SUFFIXES[kind],
      reach: showGoal(reach),
      aim: showGoal(aim),
      met: meets(aim) ? 'aim' : meets(reach) ? 'reach' : 'neither',
    };
  });
}
