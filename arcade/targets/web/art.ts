import type { Entity } from "tickwire";
import { type Crosshair, crosshairRadius, type Target, targetRadius } from "tickwire/targets";
import { disc, glow, label, ring } from "../../web/shared/canvas";

export const gold = "#ffc53d";

const page = getComputedStyle(document.documentElement);
const seatColors = Array.from({ length: 8 }, (_, seat) => page.getPropertyValue(`--tickwire-seat-${seat}`));

export const seatColor = (seat: number): string => seatColors[seat] ?? "white";

/** A target that has been struck fades while the server settles whose it is. */
export function drawTarget(context: CanvasRenderingContext2D, { pos, golden }: Target, struck: boolean): void {
  const [dark, light] = golden ? ["#e09a12", "#ffe9a3"] : ["#e5383b", "#fff6ee"];
  context.globalAlpha = struck ? 0.3 : 1;
  if (golden) glow(context, pos, 24 + 2 * Math.sin(performance.now() / 90), gold);
  disc(context, { x: pos.x + 0.6, y: pos.y + 1.2 }, targetRadius, "#0007");
  for (let band = 0; band < 5; band++) disc(context, pos, targetRadius * (1 - band / 5), band % 2 ? light : dark);
  if (golden) {
    disc(context, pos, 4.5, light);
    label(context, "3", { x: pos.x, y: pos.y + 0.4 }, 7, "#7a4a00");
  }
  context.globalAlpha = 1;
}

export function drawCrosshair(context: CanvasRenderingContext2D, { pos, owner, mine }: Entity<Crosshair>): void {
  const width = mine ? 0.9 : 0.5;
  const stroke = (color: string, thickness: number) => {
    ring(context, pos, crosshairRadius - width / 2, color, thickness);
    context.beginPath();
    for (const side of [-1, 1]) {
      context.moveTo(pos.x + side * 1.8, pos.y);
      context.lineTo(pos.x + side * crosshairRadius, pos.y);
      context.moveTo(pos.x, pos.y + side * 1.8);
      context.lineTo(pos.x, pos.y + side * crosshairRadius);
    }
    context.stroke();
  };
  stroke("#000a", width + 0.7);
  stroke(seatColor(owner), width);
  if (mine) disc(context, pos, 0.5, "white");
}
