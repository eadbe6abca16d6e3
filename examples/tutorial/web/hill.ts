import type { Room } from "tickwire";
import { hillRadius, type Types } from "tickwire/squares";

export function showHill(room: Room<Types>, context: CanvasRenderingContext2D): void {
  let glow = 0;
  room.on("moved", () => {
    glow = 1;
  });
  room.onFrame((seconds) => {
    if (room.state.until === 0) return; // the first tick has yet to place it
    glow = Math.max(0, glow - seconds);
    context.fillStyle = `rgb(80 220 140 / ${0.2 + 0.6 * glow})`;
    context.beginPath();
    context.arc(room.state.x, room.state.y, hillRadius, 0, 2 * Math.PI);
    context.fill();
  });
}
