import { addCanvas } from './canvas.js';

export type Mode = 'sliced' | 'unsliced';

const [MARGIN, BAR_HEIGHT, GRAPH_TOP, GRAPH_HEIGHT] = [16, 12, 90, 110];
const AXIS_WIDTH = 84;
const COLOURS = { sliced: '#5eead4', unsliced: '#f472b6' };
const FRAME_MS = 1000 / 60;

/** On a logarithmic scale, from 4 ms to 4 s. */
function heightOf(ms: number): number {
  return GRAPH_HEIGHT * Math.min(1, Math.max(0.02, Math.log10(ms / 4) / 3));
}

/** A progress bar, and the frame times of the last run in each mode. */
export class Dashboard {
  readonly frames: Record<Mode, number[]> = { sliced: [], unsliced: [] };
  readonly #context: CanvasRenderingContext2D;
  #mode: Mode = 'sliced';
  #lastFrame: number | undefined;
  #wasBusy = false;

  constructor(mostWidth: number) {
    // The canvas is scaled to the page, so on a phone it takes fewer pixels and larger text.
    const width = Math.min(
      mostWidth,
      Math.max(560, Math.round(1.4 * window.innerWidth)),
    );
    this.#context = addCanvas(width, GRAPH_TOP + GRAPH_HEIGHT + MARGIN);
    this.#context.font = '17px system-ui, sans-serif';
  }

  record(mode: Mode): void {
    this.#mode = mode;
    this.frames[mode] = [];
  }

  /** Call it once a frame. */
  draw(progress: number, isBusy: boolean): void {
    const now = performance.now();
    const isRecording = isBusy || this.#wasBusy;
    if (isRecording && this.#lastFrame)
      this.frames[this.#mode].push(now - this.#lastFrame);
    this.#lastFrame = now;
    this.#wasBusy = isBusy;

    const { width, height } = this.#context.canvas;
    const inner = width - 2 * MARGIN;
    this.#context.clearRect(0, 0, width, height);
    this.#fill('#2a3050', MARGIN, MARGIN, inner, BAR_HEIGHT);
    this.#fill(COLOURS[this.#mode], MARGIN, MARGIN, inner * progress, BAR_HEIGHT);
    const graphWidth = (inner - AXIS_WIDTH - MARGIN) / 2;
    this.#drawGraph('sliced', MARGIN + AXIS_WIDTH, graphWidth);
    this.#drawGraph('unsliced', width - MARGIN - graphWidth, graphWidth);
    for (const ms of [FRAME_MS, 100, 1000]) {
      const y = Math.round(GRAPH_TOP + GRAPH_HEIGHT - heightOf(ms));
      this.#fill('#e8eaf6a0', MARGIN + AXIS_WIDTH, y, inner - AXIS_WIDTH, 1);
      this.#context.fillText(`${ms.toFixed()} ms`, MARGIN, y + 6);
    }
  }

  /** Each frame is a bar, as wide and as tall as it was long. */
  #drawGraph(mode: Mode, left: number, width: number): void {
    const context = this.#context;
    const frames = this.frames[mode];
    const bottom = GRAPH_TOP + GRAPH_HEIGHT;
    const total = frames.reduce((sum, ms) => sum + ms, 0);
    const pixelsPerMs = width / Math.max(total, 4000);
    this.#fill('#0f1220', left, GRAPH_TOP, width, GRAPH_HEIGHT);
    let x = left;
    for (const ms of frames) {
      this.#fill(COLOURS[mode], x, bottom, ms * pixelsPerMs, -heightOf(ms));
      x += ms * pixelsPerMs;
    }

    const longest = Math.max(...frames).toFixed();
    const summary = total ? `worst frame ${longest} ms` : 'not run yet';
    context.fillStyle = COLOURS[mode];
    context.fillText(`${mode}: ${frames.length} frames`, left, GRAPH_TOP - 32);
    context.fillText(summary, left, GRAPH_TOP - 10);
  }

  #fill(colour: string, x: number, y: number, width: number, height: number): void {
    this.#context.fillStyle = colour;
    this.#context.fillRect(x, y, width, height);
  }
}
