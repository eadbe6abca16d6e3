import type { AsteroidsRoom } from "./room";

const lifetime = 0.55;
const embersPerSecond = 55;

/** The embers that engines leave behind. The oldest is reused for each new one. */
export class Exhaust {
  readonly #embers = Array.from({ length: 256 }, () => ({ x: 0, y: 0, dx: 0, dy: 0, age: lifetime }));
  #next = 0;

  constructor(private readonly room: AsteroidsRoom) {}

  draw(context: CanvasRenderingContext2D, seconds: number): void {
    this.#emit(seconds);
    context.fillStyle = "#ff9d4d";
    for (const ember of this.#embers) {
      ember.age += seconds;
      if (ember.age >= lifetime) continue;
      ember.x += ember.dx * seconds;
      ember.y += ember.dy * seconds;
      context.globalAlpha = 0.8 * (1 - ember.age / lifetime);
      context.fillRect(ember.x - 1.5, ember.y - 1.5, 3, 3);
    }
    context.globalAlpha = 1;
  }

  #emit(seconds: number): void {
    for (const { pos, vel, heading, radius, thrust, wrecked } of this.room.entities("ship")) {
      if (wrecked || Math.random() >= thrust * embersPerSecond * seconds) continue;
      const ember = this.#embers[this.#next++ % this.#embers.length]!;
      const angle = heading + (Math.random() - 0.5) * 0.5;
      ember.x = pos.x - Math.cos(heading) * radius * 1.3;
      ember.y = pos.y - Math.sin(heading) * radius * 1.3;
      ember.dx = vel.x * 0.5 - Math.cos(angle) * 190;
      ember.dy = vel.y * 0.5 - Math.sin(angle) * 190;
      ember.age = 0;
    }
  }
}
