import type { Binding, Stick } from "tickwire";
import { axis, between, button, controls, gamepad, keys, leapMotion, stick, touchButton, touchStick } from "tickwire";
import { type AsteroidsRoom, myShip } from "./room";

export function flightControls(room: AsteroidsRoom) {
  const pad = gamepad();
  const hand = leapMotion("Roll your hand to turn, tilt it forward to thrust, and pinch or grab to fire.");
  const tiltForward = () => Math.max(0, hand.tilt());
  return controls({
    turn: axis(
      between(keys("KeyA", "ArrowLeft"), keys("KeyD", "ArrowRight")),
      between(pad.left, pad.right),
      turnToFace(room, stick(pad.leftStick, touchStick("Turn"))),
      hand.roll,
    ),
    fire: button(keys("Space"), pad.a, pad.rightTrigger, touchButton("Fire"), hand.pinch, hand.grab),
    thrust: axis(keys("KeyW", "ArrowUp"), pad.leftPull, pad.up, pad.b, touchButton("Thrust"), tiltForward),
  });
}

/** A stick points the way to face, and the ship eases round to it. */
function turnToFace(room: AsteroidsRoom, pointing: Binding<Stick>): Binding<number> {
  return () => {
    const { angle, push } = pointing();
    const apart = angle - (myShip(room)?.heading ?? angle);
    return 2.5 * push * Math.atan2(Math.sin(apart), Math.cos(apart));
  };
}
