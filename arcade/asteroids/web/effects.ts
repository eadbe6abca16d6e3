import type { Point } from "tickwire";
import { glow, ring } from "../../web/shared/canvas";
import { Flourishes } from "../../web/shared/flourishes";
import { seatColor } from "../../web/shared/palette";
import { rockColor } from "./art";
import { Exhaust } from "./exhaust";
import type { AsteroidsRoom } from "./room";

const prefersCalm = matchMedia("(prefers-reduced-motion: reduce)");
const still = { x: 0, y: 0 };

/** Turns the room's events into explosions. */
export function showEffects(room: AsteroidsRoom) {
  const flourishes = new Flourishes();
  let tremor = 0;

  /** Tumbling splinters of an outline. */
  function shatter(at: Point, drift: Point, reach: number, color: string, count: number): void {
    const splinters = Array.from({ length: count }, () => ({
      course: Math.random() * 2 * Math.PI,
      distance: reach * (0.5 + Math.random()),
      spin: (Math.random() - 0.5) * 12,
      half: reach * (0.04 + 0.07 * Math.random()),
    }));
    flourishes.add(1.3, (context, progress) => {
      context.beginPath();
      for (const { course, distance, spin, half } of splinters) {
        const x = at.x + (Math.cos(course) * distance + drift.x * 0.4) * progress;
        const y = at.y + (Math.sin(course) * distance + drift.y * 0.4) * progress;
        const angle = course + spin * progress;
        context.moveTo(x - Math.cos(angle) * half, y - Math.sin(angle) * half);
        context.lineTo(x + Math.cos(angle) * half, y + Math.sin(angle) * half);
      }
      context.strokeStyle = color;
      context.lineWidth = 2;
      context.stroke();
    });
  }

  room.on("impact", ({ seat, pos }) => flourishes.sparks(pos, 36, seatColor(seat), 8));
  room.on("split", ({ pos, radius, seat, points }) => {
    shatter(pos, still, 30 + radius, rockColor, 5 + radius / 8);
    flourishes.sparks(pos, 24 + radius * 0.6, "#7f8fb8", 14);
    if (seat !== room.seat) return;
    flourishes.words(`+${points}`, pos, 24, "#fff");
    tremor = Math.max(tremor, radius / 16);
  });
  room.on("wreck", ({ victim, killer, pos, vel, points }) => {
    flourishes.add(0.5, (context, progress) => glow(context, pos, 70 + 110 * progress, "#ffc98a"));
    flourishes.add(0.7, (context, progress) => ring(context, pos, 190 * progress, "#ffe9c7", 2));
    flourishes.sparks(pos, 55, "#fff3b8", 24);
    shatter(pos, vel, 80, "#ffb347", 28);
    shatter(pos, vel, 130, seatColor(victim), 9);
    if (killer === room.seat) flourishes.words(`+${points}`, pos, 36, "#ffe08a");
    tremor = Math.max(tremor, victim === room.seat ? 16 : 5);
  });

  /** A ring closes in on what has just appeared, so that the eye finds it. */
  function closeIn(body: { pos: Point; radius: number }, from: number, color: string): void {
    flourishes.add(1, (context, progress) => ring(context, body.pos, body.radius + from * (1 - progress), color, 3));
  }
  room.onArrive("rock", (rock) => {
    if (rock.size === 0) closeIn(rock, 70, rockColor);
  });
  room.track("ship", {
    arrive: () => ({ wrecked: true }),
    update(last, ship) {
      if (last.wrecked && !ship.wrecked) {
        closeIn(ship, ship.mine ? 320 : 70, seatColor(ship.owner));
      }
      last.wrecked = ship.wrecked;
    },
  });

  function shake(context: CanvasRenderingContext2D, seconds: number): void {
    tremor *= Math.exp(-9 * seconds);
    if (!prefersCalm.matches) context.translate((Math.random() - 0.5) * tremor, (Math.random() - 0.5) * tremor);
  }
  return { flourishes, exhaust: new Exhaust(room), shake };
}
