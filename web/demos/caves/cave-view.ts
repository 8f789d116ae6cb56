import type { GridPoint } from 'tickloom';

// As ImageData stores them: alpha, blue, green, red.
const [ROCK, FLOOR] = [0xff1a0e0b, 0xff543430];
const PATH_COLOURS = [0xffd4ea5e, 0xff24bffb, 0xffb672f4, 0xfff88c81];

/** The cave and its paths, at a pixel a cell. */
export class CaveView {
  private readonly context: CanvasRenderingContext2D;
  private readonly image: ImageData;
  private readonly pixels: Uint32Array;
  private hasChanged = false;

  constructor(width: number, height: number) {
    const canvas = Object.assign(document.createElement('canvas'), {
      width,
      height,
    });
    document.getElementById('game')?.append(canvas);
    this.context = canvas.getContext('2d') as CanvasRenderingContext2D;
    this.image = new ImageData(width, height);
    this.pixels = new Uint32Array(this.image.data.buffer);
  }

  paintRow(costs: Uint8Array, y: number): void {
    const { width } = this.image;
    for (let i = y * width; i < (y + 1) * width; i++) {
      this.pixels[i] = costs[i] ? FLOOR : ROCK;
    }
    this.hasChanged = true;
  }

  paintPath(points: GridPoint[], colour: number): void {
    const { width } = this.image;
    for (const { x, y } of points)
      this.pixels[y * width + x] = PATH_COLOURS[colour];
    this.hasChanged = true;
  }

  show(): void {
    if (this.hasChanged) this.context.putImageData(this.image, 0, 0);
    this.hasChanged = false;
  }
}
