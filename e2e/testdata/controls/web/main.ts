import { aim, arrows, button, click, controls, cursor, gamepad, keys, leapMotion, stick, wasd } from "tickwire";
import { touchButton, touchStick } from "tickwire";

const canvas = document.querySelector("canvas")!;
const [firstPad, secondPad] = [gamepad(0), gamepad(1)];
const hand = leapMotion("Wave.");

const first = controls({
  move: stick(wasd(), firstPad.leftStick, touchStick("Move")),
  fire: button(keys("Space"), firstPad.a, click(canvas), touchButton("Fire"), hand.pinch),
  angle: aim(canvas, ({ x, y }) => Math.atan2(y - 100, x - 100), firstPad.rightStick),
  place: cursor(canvas, firstPad.dpad),
  roll: hand.roll,
  tilt: hand.tilt,
});
const second = controls({ move: stick(arrows(), secondPad.leftStick) });

Object.assign(window, { first, second });
