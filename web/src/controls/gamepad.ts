import { type Binding, fourWay } from "./actions";
import { Ports } from "./gamepad-ports";
import type { Stick } from "./vectors";

type ButtonName = "a" | "b" | "x" | "y" | "leftBumper" | "rightBumper" | "back" | "start";
type DpadName = "up" | "down" | "left" | "right";

/** The standard layout, with an Xbox pad's names: `a` is the bottom button of the four. */
export interface GamepadBindings extends Readonly<Record<ButtonName | DpadName, Binding<boolean>>> {
  readonly leftStick: Binding<Stick>;
  readonly rightStick: Binding<Stick>;
  readonly dpad: Binding<Stick>;
  readonly leftTrigger: Binding<boolean>;
  readonly rightTrigger: Binding<boolean>;
  /** How far a trigger is pulled, from 0 to 1. */
  readonly leftPull: Binding<number>;
  readonly rightPull: Binding<number>;
  readonly connected: Binding<boolean>;
}

let sharedPorts: Ports | undefined;

/**
 * Reads a gamepad, whenever one is plugged in. Players who share a screen are numbered from 0, and each
 * new gamepad goes to the first who has none. Without a number, it reads the first that there is.
 */
export function gamepad(player?: number): GamepadBindings {
  sharedPorts ??= new Ports();
  const ports = sharedPorts;
  const port = () => ports.get(player);
  const button = (index: number) => () => port().buttons[index]?.down ?? false;
  const dpad = { up: button(12), down: button(13), left: button(14), right: button(15) };
  return {
    a: button(0),
    b: button(1),
    x: button(2),
    y: button(3),
    leftBumper: button(4),
    rightBumper: button(5),
    leftTrigger: button(6),
    rightTrigger: button(7),
    back: button(8),
    start: button(9),
    ...dpad,
    dpad: fourWay(dpad.up, dpad.left, dpad.down, dpad.right),
    leftStick: () => port().leftStick,
    rightStick: () => port().rightStick,
    leftPull: () => port().leftTrigger,
    rightPull: () => port().rightTrigger,
    connected: () => port().index >= 0,
  };
}
