import { keyboard, pointer } from "tickwire";
import type { Input, Tank } from "tickwire/tanks";
import { find } from "../../web/shared/dom";
import { type Stick, touchStick } from "../../web/shared/stick";
import type { FollowingCamera } from "./camera";

const deadZone = 0.3;

/** Returns a function that says what the keys, the mouse and the thumb sticks are asking of a tank. */
export function readControls(canvas: HTMLCanvasElement, camera: FollowingCamera): (tank: Tank) => Input {
  const keys = keyboard();
  const mouse = pointer(canvas);
  const driveStick = touchStick(find("#drive-stick", HTMLElement));
  const aimStick = touchStick(find("#aim-stick", HTMLElement));
  let hasMouse = false;
  canvas.addEventListener("pointermove", ({ pointerType }) => {
    hasMouse = pointerType !== "touch";
  });

  function aim(tank: Tank): number {
    if (aimStick.push > deadZone) return aimStick.angle;
    if (!hasMouse && !mouse.down) return tank.aim;
    const target = camera.toField(mouse);
    return Math.atan2(target.y - tank.pos.y, target.x - tank.pos.x);
  }

  return (tank) => ({
    ...(driveStick.push > deadZone
      ? steer(tank, driveStick)
      : { turn: keys.axis("left", "right"), throttle: keys.axis("down", "up") }),
    aim: aim(tank),
    fire: mouse.down || keys.down("fire") || aimStick.push > 0.7,
  });
}

/** A stick points the way to go. The hull turns to it, and drives once it roughly faces it. */
function steer(tank: Tank, stick: Stick): Pick<Input, "turn" | "throttle"> {
  const apart = stick.angle - tank.heading;
  const turn = Math.atan2(Math.sin(apart), Math.cos(apart));
  return { turn: Math.abs(turn) > 0.16 ? Math.sign(turn) : 0, throttle: Math.abs(turn) < 1.1 ? 1 : 0 };
}
