import type { Point } from "tickwire";
import type { Missile, Rock, Ship } from "tickwire/asteroids";
import { ring } from "../../web/shared/canvas";

// Each of these draws at the origin.

export const rockColor = "#b4c4e8";
const origin = { x: 0, y: 0 };

function trace(context: CanvasRenderingContext2D, outline: readonly Point[], scale: number): void {
  context.beginPath();
  for (const { x, y } of outline) context.lineTo(x * scale, y * scale);
  context.closePath();
}

/** A wide faint stroke under a thin bright one looks like a glow, and costs far less than a blur. */
function strokeNeon(context: CanvasRenderingContext2D, color: string, width: number): void {
  const alpha = context.globalAlpha;
  context.strokeStyle = color;
  context.globalAlpha = alpha * 0.16;
  context.lineWidth = width * 4;
  context.stroke();
  context.globalAlpha = alpha;
  context.lineWidth = width;
  context.stroke();
}

export function drawRock(context: CanvasRenderingContext2D, rock: Rock, outline: readonly Point[]): void {
  context.rotate(rock.angle);
  trace(context, outline, rock.radius);
  context.fillStyle = "#141a2e";
  context.fill();
  strokeNeon(context, rockColor, 2.2);

  // Facets: a smaller, off-centre face, joined to the outline at every other corner.
  context.beginPath();
  for (let i = 0; i < outline.length; i += 2) {
    const { x, y } = outline[i]!;
    const innerX = (x * 0.5 - 0.1) * rock.radius;
    const innerY = (y * 0.5 - 0.08) * rock.radius;
    context.lineTo(innerX, innerY);
    context.lineTo(x * rock.radius, y * rock.radius);
    context.lineTo(innerX, innerY);
  }
  context.closePath();
  context.fillStyle = "#1f2844";
  context.fill();
  context.strokeStyle = "#3c4a73";
  context.lineWidth = 1.2;
  context.stroke();
}

const cockpit = [
  { x: 0.45, y: 0 },
  { x: -0.3, y: 0.24 },
  { x: -0.15, y: 0 },
  { x: -0.3, y: -0.24 },
];

export function drawShip(
  context: CanvasRenderingContext2D,
  ship: Ship & { mine: boolean },
  hull: readonly Point[],
  color: string,
): void {
  context.rotate(ship.heading);
  if (ship.thrust > 0) {
    const length = ship.radius * (0.5 + ship.thrust * (0.8 + 0.6 * Math.random()));
    drawFlame(context, ship.radius, length, 0.38, "#ff7b2e");
    drawFlame(context, ship.radius, length * 0.55, 0.22, "#fff3b8");
  }
  trace(context, hull, ship.radius);
  context.fillStyle = ship.mine ? color : "#0a0d1a";
  context.fill();
  strokeNeon(context, color, 2.6);
  trace(context, cockpit, ship.radius);
  context.fillStyle = ship.mine ? "#fff" : color;
  context.fill();
}

function drawFlame(context: CanvasRenderingContext2D, radius: number, length: number, width: number, color: string) {
  const stern = -0.72 * radius;
  context.beginPath();
  context.moveTo(stern, width * radius);
  context.quadraticCurveTo(stern - length / 3, width * radius * 1.2, stern - length, 0);
  context.quadraticCurveTo(stern - length / 3, -width * radius * 1.2, stern, -width * radius);
  context.fillStyle = color;
  context.fill();
}

/** It flickers in its last second. */
export function drawShield(context: CanvasRenderingContext2D, ship: Ship, secondsLeft: number): void {
  context.globalAlpha = secondsLeft > 1 ? 0.9 : 0.5 + 0.4 * Math.sin(secondsLeft * 18);
  ring(context, origin, ship.radius + 14, "#8be9ff33", 9);
  ring(context, origin, ship.radius + 17, "#8be9ff", 1.8);
  context.globalAlpha = 1;
}

export function drawMissile(context: CanvasRenderingContext2D, { vel }: Missile, color: string): void {
  context.rotate(Math.atan2(vel.y, vel.x));
  context.beginPath();
  context.moveTo(-16, 0);
  context.lineTo(2, 0);
  strokeNeon(context, color, 3.5);
  context.fillStyle = "#fff";
  context.fillRect(-4, -1.5, 8, 3);
}
