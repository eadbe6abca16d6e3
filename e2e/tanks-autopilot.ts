import type { Types } from "../arcade/.tickwire/games/tanks";
import type { Room } from "../web/src";

declare const tickwire: { room: Room<Types> };

/**
 * Runs in a Tanks page: drives round the obstacles to the nearest living tank and shoots at it, until
 * the player has scored so many kills.
 */
export function hunt(kills: number): Promise<void> {
  type Point = { x: number; y: number };
  const { room } = tickwire;
  const cell = 40;
  const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);
  const bearing = (from: Point, to: Point) => Math.atan2(to.y - from.y, to.x - from.x);

  function isBlocked({ x, y }: Point, gap: number): boolean {
    const { bounds, walls } = room.level;
    if (x < 0 || y < 0 || x > bounds.max.x || y > bounds.max.y) return true;
    if (walls.some(({ min, max }) => x > min.x - gap && x < max.x + gap && y > min.y - gap && y < max.y + gap))
      return true;
    return room.entities("crate").some(({ pos }) => Math.max(Math.abs(x - pos.x), Math.abs(y - pos.y)) < 24 + gap);
  }

  function isClear(from: Point, to: Point, gap: number): boolean {
    const steps = Math.ceil(distance(from, to) / 12);
    const along = (t: number) => ({ x: from.x + (to.x - from.x) * t, y: from.y + (to.y - from.y) * t });
    return Array.from({ length: steps }, (_, i) => along(i / steps)).every((point) => !isBlocked(point, gap));
  }

  /** Searches outwards from the goal, and returns the first point that can be driven to straight. */
  function waypoint(from: Point, goal: Point): Point {
    const queue = [goal];
    const seen = new Set<string>();
    for (const point of queue) {
      if (distance(from, point) < 4 * cell && isClear(from, point, 16)) return point;
      for (const [dx, dy] of [
        [cell, 0],
        [-cell, 0],
        [0, cell],
        [0, -cell],
      ] as const) {
        const next = { x: point.x + dx, y: point.y + dy };
        const key = `${Math.round((next.x - goal.x) / cell)},${Math.round((next.y - goal.y) / cell)}`;
        if (!seen.has(key) && !isBlocked(next, 22)) queue.push(next);
        seen.add(key);
      }
    }
    return goal;
  }

  return new Promise((resolve) => {
    // This runs after the page's own callback, so its input is the one that counts.
    const stop = room.onFrame(() => {
      if ((room.player(room.seat)?.score ?? 0) >= kills) return resolve(void stop());
      const me = room.entities("tank").find((tank) => tank.mine)!;
      const enemies = room.entities("tank").filter((tank) => !tank.mine && tank.hp > 0);
      const prey = enemies.sort((a, b) => distance(me.pos, a.pos) - distance(me.pos, b.pos))[0];
      if (!prey) return;
      const aim = bearing(me.pos, prey.pos);
      if (distance(me.pos, prey.pos) < 450 && isClear(me.pos, prey.pos, 4)) return room.input({ aim, fire: true });
      const apart = bearing(me.pos, waypoint(me.pos, prey.pos)) - me.heading;
      const turn = Math.atan2(Math.sin(apart), Math.cos(apart));
      room.input({ aim, turn: Math.abs(turn) > 0.15 ? Math.sign(turn) : 0, throttle: Math.abs(turn) < 0.6 ? 1 : 0 });
    });
  });
}
