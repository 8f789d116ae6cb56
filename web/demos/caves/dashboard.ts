export type Mode = 'sliced' | 'unsliced';

const [GRAPH_HEIGHT, LABEL_WIDTH] = [90, 60];
const COLOURS = { sliced: '#5eead4', unsliced: '#f472b6' };

/** On a logarithmic scale, from 4 ms to 4 s. */
function heightOf(ms: number): number {
  return GRAPH_HEIGHT * Math.min(1, Math.max(0.02, Math.log10(ms / 4) / 3));
}

/** The frame times of the last run in one mode, and their graph. */
class Run {
  frames: number[] = [];
  isCancelled = false;
  private readonly caption = document.createElement('figcaption');
  private readonly canvas = document.createElement('canvas');

  constructor(
    readonly mode: Mode,
    parent: HTMLElement,
  ) {
    const figure = parent.appendChild(document.createElement('figure'));
    figure.style.color = COLOURS[mode];
    figure.append(this.caption, this.canvas);
  }

  /** Each frame is a bar, as wide and as tall as it was long. */
  draw(): void {
    const { canvas, frames, mode } = this;
    const width = canvas.clientWidth;
    canvas.width = width * devicePixelRatio;
    canvas.height = GRAPH_HEIGHT * devicePixelRatio;
    const context = canvas.getContext('2d') as CanvasRenderingContext2D;
    context.scale(devicePixelRatio, devicePixelRatio);

    const total = frames.reduce((sum, ms) => sum + ms, 0);
    const pixelsPerMs = (width - LABEL_WIDTH) / Math.max(total, 4000);
    context.fillStyle = `${COLOURS[mode]}a0`;
    let x = 0;
    for (const ms of frames) {
      context.fillRect(x, GRAPH_HEIGHT, ms * pixelsPerMs, -heightOf(ms));
      x += ms * pixelsPerMs;
    }
    context.fillStyle = '#e8eaf6';
    context.font = '13px system-ui, sans-serif';
    context.textAlign = 'right';
    for (const ms of [1000 / 60, 100, 1000]) {
      const y = Math.round(GRAPH_HEIGHT - heightOf(ms));
      context.fillRect(0, y, width, 0.5);
      context.fillText(`${ms.toFixed()} ms`, width - 4, y - 3);
    }

    const worst = Math.max(...frames).toFixed();
    const figures = `${frames.length} frames, worst ${worst} ms`;
    const name = this.isCancelled ? `${mode}, cancelled` : mode;
    this.caption.textContent = `${name}\n${total ? figures : 'not run yet'}`;
  }
}

/** A progress bar, and a graph for each mode. */
export class Dashboard {
  readonly runs: Record<Mode, Run>;
  private readonly bar = document.createElement('progress');
  /** The run that the time since `lastReading` belongs to. */
  private current: Run | undefined;
  private lastReading = 0;

  constructor() {
    const graphs = document.createElement('div');
    graphs.className = 'graphs';
    document.getElementById('game')?.append(this.bar, graphs);
    const [sliced, unsliced] = [
      new Run('sliced', graphs),
      new Run('unsliced', graphs),
    ];
    this.runs = { sliced, unsliced };
    // A hidden page gets no frames, and that time is no frame.
    document.addEventListener('visibilitychange', () => {
      if (!document.hidden) this.lastReading = performance.now();
    });
  }

  record(mode: Mode): void {
    this.endFrame();
    this.current = Object.assign(this.runs[mode], {
      frames: [],
      isCancelled: false,
    });
    this.bar.style.accentColor = COLOURS[mode];
  }

  /** A click during a freeze arrives before the next frame. The freeze is still this run's. */
  cancel(): void {
    this.endFrame();
    if (this.current) this.current.isCancelled = true;
    this.current = undefined;
  }

  /** Call it once a frame. */
  draw(progress: number, isBusy: boolean): void {
    this.endFrame();
    if (!isBusy) this.current = undefined;
    this.bar.value = progress;
    for (const run of Object.values(this.runs)) run.draw();
  }

  private endFrame(): void {
    const now = performance.now();
    this.current?.frames.push(now - this.lastReading);
    this.lastReading = now;
  }
}
