import { arrows, controls, gamepad, stick, touchStick, wasd } from "tickwire";

/** The controls of a player who has the screen alone, and of the two who share one. */
export function steering(stickZone: HTMLElement) {
  const thumb = touchStick("Roll", { parent: stickZone });
  const [any, first, second] = [gamepad(), gamepad(0), gamepad(1)];
  const isTouch = matchMedia("(pointer: coarse)").matches;
  return {
    alone: {
      hint: isTouch ? "the edges wrap round" : "arrow keys, WASD or a gamepad",
      input: controls({ steer: stick(wasd(), arrows(), any.leftStick, any.dpad, thumb) }),
    },
    left: { hint: "WASD", input: controls({ steer: stick(wasd(), first.leftStick, first.dpad, thumb) }) },
    right: { hint: "arrow keys", input: controls({ steer: stick(arrows(), second.leftStick, second.dpad) }) },
  };
}
