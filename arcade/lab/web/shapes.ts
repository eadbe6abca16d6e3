import type { Point } from "tickwire";

type Pen = CanvasRenderingContext2D;

export function circle({ x, y }: Point, radius: number): Path2D {
  const path = new Path2D();
  path.arc(x, y, radius, 0, 2 * Math.PI);
  return path;
}

export function rectangle(min: Point, max: Point): Path2D {
  const path = new Path2D();
  path.roundRect(min.x, min.y, max.x - min.x, max.y - min.y, 4);
  return path;
}

export function square({ x, y }: Point, half: number): Path2D {
  return rectangle({ x: x - half, y: y - half }, { x: x + half, y: y + half });
}

export function segment(from: Point, to: Point): Path2D {
  return new Path2D(`M${from.x} ${from.y} L${to.x} ${to.y}`);
}

export function fill(pen: Pen, path: Path2D, color: string): void {
  pen.fillStyle = color;
  pen.fill(path);
}

export function stroke(pen: Pen, path: Path2D, color: string, width: number, dashes: number[] = []): void {
  pen.strokeStyle = color;
  pen.lineWidth = width;
  pen.setLineDash(dashes);
  pen.stroke(path);
}

export function label(pen: Pen, text: string, { x, y }: Point, color: string): void {
  pen.font = "600 17px system-ui, sans-serif";
  pen.textAlign = "center";
  pen.fillStyle = color;
  pen.fillText(text, x, y);
}
