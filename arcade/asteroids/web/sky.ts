import { disc, glow } from "../../web/shared/canvas";

const clouds = [
  { x: 250, y: 720, radius: 720, color: "#1d1a5c" },
  { x: 1350, y: 160, radius: 640, color: "#0a3350" },
  { x: 980, y: 820, radius: 460, color: "#35123f" },
];

/** Paints the backdrop once. It has a canvas of its own, so that frames need not draw it. */
export function paintSky(canvas: HTMLCanvasElement): void {
  const context = canvas.getContext("2d", { alpha: false }) as CanvasRenderingContext2D;
  context.fillStyle = "#05060f";
  context.fillRect(0, 0, canvas.width, canvas.height);
  for (const cloud of clouds) glow(context, cloud, cloud.radius, cloud.color);
  for (let i = 0; i < 420; i++) {
    const star = { x: Math.random() * canvas.width, y: Math.random() * canvas.height };
    const brightness = Math.random() ** 3;
    context.globalAlpha = 0.2 + 0.5 * brightness;
    disc(context, star, 0.7 + brightness, i % 5 ? "#cfdcff" : "#ffd9b0");
  }
}
