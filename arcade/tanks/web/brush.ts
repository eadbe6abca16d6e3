export type Brush = CanvasRenderingContext2D;

export const ink = "#1b1f1a";

/** Paints a rounded box, with a dark outline if asked. */
export function box(brush: Brush, fill: string, x: number, y: number, w: number, h: number, round = 0, outline = 0) {
  brush.beginPath();
  brush.roundRect(x, y, w, h, round);
  finish(brush, fill, outline);
}

export function disc(brush: Brush, fill: string, x: number, y: number, radius: number, outline = 0): void {
  brush.beginPath();
  brush.arc(x, y, radius, 0, 2 * Math.PI);
  finish(brush, fill, outline);
}

/** Paints a disc that passes through some colours from its centre outwards. */
export function glow(brush: Brush, colors: readonly string[], x: number, y: number, radius: number): void {
  const gradient = brush.createRadialGradient(x, y, 0, x, y, radius);
  for (const [i, color] of colors.entries()) gradient.addColorStop(i / (colors.length - 1), color);
  brush.fillStyle = gradient;
  brush.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
}

/** Paints a line through x, y pairs. */
export function line(brush: Brush, color: string, width: number, ...points: [number, number][]): void {
  brush.beginPath();
  for (const [x, y] of points) brush.lineTo(x, y);
  brush.strokeStyle = color;
  brush.lineWidth = width;
  brush.stroke();
}

function finish(brush: Brush, fill: string, outline: number): void {
  brush.fillStyle = fill;
  brush.fill();
  if (!outline) return;
  brush.strokeStyle = ink;
  brush.lineWidth = outline;
  brush.stroke();
}
