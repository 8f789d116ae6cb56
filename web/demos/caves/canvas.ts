export function addCanvas(width: number, height: number): CanvasRenderingContext2D {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  document.getElementById('game')?.append(canvas);
  return canvas.getContext('2d') as CanvasRenderingContext2D;
}
