import type { Point } from "tickwire";
import { disc, label, ring } from "./canvas";

interface Flourish {
  readonly born: number;
  readonly seconds: number;
  /** `progress` runs from 0 to 1, quickly at first. */
  paint(context: CanvasRenderingContext2D, progress: number): void;
}

/** Sparks, ripples and rising words: decoration that fades, and that the rules know nothing of. */
export class Flourishes {
  #live: Flourish[] = [];

  add(seconds: number, paint: Flourish["paint"]): void {
    // A hidden page gets events but draws no frames, so the old ones are dropped here.
    const born = performance.now() / 1000;
    this.#live = [...this.#live.filter((old) => born - old.born < old.seconds), { born, seconds, paint }];
  }

  sparks(at: Point, reach: number, color: string, count = 16): void {
    const sparks = Array.from({ length: count }, () => ({
      angle: Math.random() * 2 * Math.PI,
      distance: reach * (0.4 + 0.6 * Math.random()),
    }));
    this.add(0.6, (context, progress) => {
      for (const { angle, distance } of sparks) {
        const x = at.x + Math.cos(angle) * distance * progress;
        const y = at.y + Math.sin(angle) * distance * progress;
        disc(context, { x, y }, (reach / 16) * (1.3 - progress), color);
      }
    });
  }

  ripple(at: Point, from: number, to: number, color: string, seconds = 0.5): void {
    const width = Math.max(from, to) / 24;
    this.add(seconds, (context, progress) => ring(context, at, from + (to - from) * progress, color, width));
  }

  words(text: string, at: Point, size: number, color: string): void {
    this.add(1, (context, progress) => label(context, text, { x: at.x, y: at.y - size * progress }, size, color));
  }

  draw(context: CanvasRenderingContext2D): void {
    const now = performance.now() / 1000;
    for (const { born, seconds, paint } of this.#live) {
      const age = (now - born) / seconds;
      if (age >= 1) continue;
      context.globalAlpha = 1 - age ** 2;
      paint(context, 1 - (1 - age) ** 3);
    }
    context.globalAlpha = 1;
  }
}
