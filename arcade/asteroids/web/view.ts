import type { Entity, Point } from "tickwire";
import type { Missile, Rock, Ship } from "tickwire/asteroids";
import { label, sharpContext } from "../../web/shared/canvas";
import { seatColor } from "../../web/shared/palette";
import { drawMissile, drawRock, drawShield, drawShip } from "./art";
import { showEffects } from "./effects";
import type { AsteroidsRoom } from "./room";

/** Draws every frame, in the world's own units. */
export function showSpace(room: AsteroidsRoom, canvas: HTMLCanvasElement): void {
  const context = sharpContext(canvas);
  const effects = showEffects(room);
  const { space, hull, rocks: outlines } = room.level;

  /** What hangs over an edge is drawn again at the opposite one. */
  function drawWrapped<E extends { pos: Point }>(entity: E, reach: number, draw: (entity: E) => void): void {
    const left = entity.pos.x - space.width * Math.floor((entity.pos.x + reach) / space.width);
    const top = entity.pos.y - space.height * Math.floor((entity.pos.y + reach) / space.height);
    for (let x = left; x < space.width + reach; x += space.width) {
      for (let y = top; y < space.height + reach; y += space.height) {
        context.save();
        context.translate(x, y);
        draw(entity);
        context.restore();
      }
    }
  }

  const paintRock = (rock: Rock) => drawRock(context, rock, outlines[rock.shape] ?? []);
  const paintMissile = (missile: Entity<Missile>) => drawMissile(context, missile, seatColor(missile.owner));
  function paintShip(ship: Entity<Ship>): void {
    const color = seatColor(ship.owner);
    const shieldLeft = room.secondsUntil(ship.shieldedUntil);
    if (shieldLeft > 0) drawShield(context, ship, shieldLeft);
    const name = ship.mine ? shieldLeft > 0 && "You" : room.player(ship.owner)?.name;
    const size = Math.max(15, (9 * space.width) / canvas.clientWidth); // legible on a phone too
    if (name) label(context, name, { x: 0, y: ship.radius + 20 + size }, size, color);
    drawShip(context, ship, hull, color);
  }

  room.onFrame((seconds) => {
    context.reset();
    context.scale(canvas.width / space.width, canvas.height / space.height);
    context.lineJoin = context.lineCap = "round";
    effects.shake(context, seconds);
    effects.exhaust.draw(context, seconds);
    for (const rock of room.entities("rock")) drawWrapped(rock, rock.radius + 5, paintRock);
    for (const missile of room.entities("missile")) drawWrapped(missile, 20, paintMissile);
    for (const ship of room.entities("ship")) if (!ship.wrecked) drawWrapped(ship, 3 * ship.radius, paintShip);
    effects.flourishes.draw(context);
  });
}
