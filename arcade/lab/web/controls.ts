import { arrows, button, click, controls, cursor, gamepad, keys, type Point, stick, touchStick, wasd } from "tickwire";
import type { Input } from "tickwire/lab";

/** Returns a function that says what the player is asking of a racer, on a course of some size. */
export function readControls(canvas: HTMLCanvasElement, stickZone: HTMLElement, size: Point): () => Input {
  const pad = gamepad();
  const player = controls({
    move: stick(wasd(), arrows(), pad.leftStick, pad.dpad, touchStick("Move", { parent: stickZone })),
    place: cursor(canvas),
    fire: button(click(canvas), keys("Space")),
  });
  // A racer has eight directions and one speed.
  const step = (part: number) => (Math.abs(part) > 0.38 * player.move.push ? Math.sign(part) : 0);

  return () => {
    const { move, place, fire } = player;
    return { x: step(move.x), y: step(move.y), aim: { x: place.x * size.x, y: place.y * size.y }, fire };
  };
}
