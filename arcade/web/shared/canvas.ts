import type { Point } from "tickwire";

/** Gives a canvas one pixel for each of the screen's, whatever size its CSS makes it. */
export function sharpContext(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  new ResizeObserver(() => {
    const density = Math.min(devicePixelRatio, 2);
    canvas.width = Math.max(1, Math.round(canvas.clientWidth * density));
    canvas.height = Math.max(1, Math.round(canvas.clientHeight * density));
  }).observe(canvas);
  return canvas.getContext("2d") as CanvasRenderingContext2D;
}

export function disc(
  context: CanvasRenderingContext2D,
  { x, y }: Point,
  radius: number,
  fill: string | CanvasGradient,
) {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.fillStyle = fill;
  context.fill();
}

export function ring(context: CanvasRenderingContext2D, { x, y }: Point, radius: number, color: string, width: number) {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.strokeStyle = color;
  context.lineWidth = width;
  context.stroke();
}

/** A light that fades to nothing at its radius. The colour is #rrggbb. */
export function glow(context: CanvasRenderingContext2D, at: Point, radius: number, color: string) {
  const light = context.createRadialGradient(at.x, at.y, 0, at.x, at.y, radius);
  light.addColorStop(0, `${color}88`);
  light.addColorStop(1, `${color}00`);
  disc(context, at, radius, light);
}

export function label(context: CanvasRenderingContext2D, text: string, { x, y }: Point, size: number, color: string) {
  context.font = `700 ${size}px system-ui, sans-serif`;
  context.textAlign = "center";
  context.textBaseline = "middle";
  context.fillStyle = color;
  context.fillText(text, x, y);
}
