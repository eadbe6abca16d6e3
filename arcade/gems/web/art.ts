import type { Point } from "tickwire";
import { ballRadius } from "tickwire/gems";
import { disc, glow } from "../../web/shared/canvas";

export const colors = { mine: "#ff4d4d", rival: "#9aa3b2", gem: "#3db4ff" };

export function drawBall(context: CanvasRenderingContext2D, at: Point, mine: boolean): void {
  const shade = context.createRadialGradient(at.x - 5, at.y - 6, 1, at.x, at.y, ballRadius * 1.1);
  shade.addColorStop(0, mine ? "#ffd2c7" : "#f2f5fa");
  shade.addColorStop(0.4, mine ? colors.mine : colors.rival);
  shade.addColorStop(1, mine ? "#a3142b" : "#4b5363");
  disc(context, { x: at.x + 2, y: at.y + 4 }, ballRadius, "#0007");
  disc(context, at, ballRadius, shade);
}

/** A diamond of four facets, which seems to turn as the ridge between them swings. */
export function drawGem(context: CanvasRenderingContext2D, at: Point, seconds: number): void {
  const [width, height] = [15, 21];
  const ridge = Math.sin(seconds * 2.5) * width * 0.5;
  glow(context, at, 52 + 6 * Math.sin(seconds * 5), colors.gem);
  const facets = [
    [-1, -1, "#b5e6ff"],
    [1, -1, "#4fbcff"],
    [-1, 1, "#2b93f5"],
    [1, 1, "#1660d0"],
  ] as const;
  for (const [side, end, color] of facets) {
    context.beginPath();
    context.moveTo(at.x + ridge, at.y);
    context.lineTo(at.x + side * width, at.y);
    context.lineTo(at.x, at.y + end * height);
    context.fillStyle = color;
    context.fill();
  }
}

/** Dark joints between floor tiles, which show only where there is light. */
export function drawJoints(context: CanvasRenderingContext2D, size: number): void {
  const tiles = Math.round(size / 50);
  context.fillStyle = "#04070e55";
  for (let i = 0; i < tiles; i++) {
    context.fillRect((i * size) / tiles, 0, 2, size);
    context.fillRect(0, (i * size) / tiles, size, 2);
  }
}
