import { type Keyboard, keyboard } from "tickwire";
import type { Point } from "../../web/shared/canvas";
import { touchStick } from "../../web/shared/stick";

type Keys = Keyboard<"left" | "right" | "up" | "down">;

const direction = (keys: Keys): Point => ({ x: keys.axis("left", "right"), y: keys.axis("up", "down") });

/** The controls of a player who has the screen alone, and of the two who share one. */
export function steering(stickZone: HTMLElement) {
  const stick = touchStick(stickZone);
  const either = keyboard();
  const wasd = keyboard({ left: ["KeyA"], right: ["KeyD"], up: ["KeyW"], down: ["KeyS"] });
  const arrows = keyboard({ left: ["ArrowLeft"], right: ["ArrowRight"], up: ["ArrowUp"], down: ["ArrowDown"] });
  const thumbOr = (keys: Keys): Point =>
    stick.push > 0 ? { x: Math.cos(stick.angle) * stick.push, y: Math.sin(stick.angle) * stick.push } : direction(keys);
  const isTouch = matchMedia("(pointer: coarse)").matches;
  return {
    alone: { hint: isTouch ? "the edges wrap round" : "arrow keys or WASD", read: () => thumbOr(either) },
    left: { hint: "WASD", read: () => thumbOr(wasd) },
    right: { hint: "arrow keys", read: () => direction(arrows) },
  };
}
