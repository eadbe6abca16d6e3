import type { Point, Stick } from "tickwire";
import { aim, between, button, click, controls, gamepad, keys, stick, touchStick } from "tickwire";
import type { Input, Tank } from "tickwire/tanks";
import type { FollowingCamera } from "./camera";

/** Returns a function that says what the player is asking of a tank. */
export function readControls(canvas: HTMLCanvasElement, camera: FollowingCamera): (tank: Tank) => Input {
  let turret: Point = { x: 0, y: 0 };
  function angleTo(pixel: Point): number {
    const target = camera.toField(pixel);
    return Math.atan2(target.y - turret.y, target.x - turret.x);
  }

  const pad = gamepad();
  const gunThumb = touchStick("Fire", { side: "right" });
  const player = controls({
    turn: between(keys("KeyA", "ArrowLeft"), keys("KeyD", "ArrowRight")),
    throttle: between(keys("KeyS", "ArrowDown"), keys("KeyW", "ArrowUp")),
    drive: stick(pad.leftStick, pad.dpad, touchStick("Drive")),
    aim: aim(canvas, angleTo, pad.rightStick, gunThumb),
    fire: button(click(canvas), keys("Space"), pad.rightTrigger, pad.a, () => gunThumb().push > 0.65),
  });

  return (tank) => {
    turret = tank.pos;
    const { turn, throttle } = player.drive.push > 0.2 ? steer(tank, player.drive) : player;
    return { turn, throttle, aim: player.aim ?? tank.aim, fire: player.fire };
  };
}

/** A stick points the way to go. The hull turns to it, and drives once it roughly faces it. */
function steer(tank: Tank, { angle }: Stick): Pick<Input, "turn" | "throttle"> {
  const apart = angle - tank.heading;
  const turn = Math.atan2(Math.sin(apart), Math.cos(apart));
  return { turn: Math.abs(turn) > 0.16 ? Math.sign(turn) : 0, throttle: Math.abs(turn) < 1.1 ? 1 : 0 };
}
