import { eachFrame, frameNumber } from "../frames";
import { clamp, type Point, type Stick, StickState } from "./vectors";

/** Says what a control is doing now. Any function will do. An object that it returns is reused. */
export type Binding<Value> = () => Value;

export type Controls<Actions extends Record<string, Binding<unknown>>> = {
  readonly [Name in keyof Actions]: ReturnType<Actions[Name]>;
};

/** Names a player's actions. Read them in `room.onFrame`, or give the whole result to `room.input`. */
export function controls<Actions extends Record<string, Binding<unknown>>>(actions: Actions): Controls<Actions> {
  eachFrame(() => {}); // a press ends with its frame, so frames must pass even before there is a room
  const values = {};
  for (const [name, get] of Object.entries(actions)) Object.defineProperty(values, name, { get, enumerable: true });
  return values as Controls<Actions>;
}

const isDown = (binding: Binding<boolean>) => binding();

/** Down while any of its bindings is. */
export function button(...bindings: Binding<boolean>[]): Binding<boolean> {
  return () => bindings.some(isDown);
}

/** The sum of its bindings, from -1 to 1. A button counts as 1. */
export function axis(...bindings: Binding<number | boolean>[]): Binding<number> {
  return () => {
    let sum = 0;
    for (let i = 0; i < bindings.length; i++) sum += Number(bindings[i]?.());
    return clamp(sum, -1, 1);
  };
}

/** An axis made of two buttons, or of two triggers. */
export function between(negative: Binding<number | boolean>, positive: Binding<number | boolean>): Binding<number> {
  return () => Number(positive()) - Number(negative());
}

/** The sum of its bindings, and never faster along a diagonal. */
export function stick(...bindings: Binding<Point>[]): Binding<Stick> {
  const state = new StickState();
  return () => {
    let x = 0;
    let y = 0;
    for (let i = 0; i < bindings.length; i++) {
      const part = bindings[i]!();
      x += part.x;
      y += part.y;
    }
    return state.set(x, y);
  };
}

/** A stick made of four buttons. */
export function fourWay(...[up, left, down, right]: Binding<boolean>[]): Binding<Stick> {
  const state = new StickState();
  return () => state.set(Number(right?.()) - Number(left?.()), Number(down?.()) - Number(up?.()));
}

/** After a pause, such as a hidden page's, a stick does not make up for lost time. */
const longestFrame = 0.1;

/**
 * How far to turn a view in this frame. Movements, from `mouseLook` and `swipe`, count as they are. A
 * stick counts as `speed` a second at full push, and much less near its middle, for fine aim.
 */
export function look(speed: number, ...bindings: Binding<Point | Stick>[]): Binding<Point> {
  const total = { x: 0, y: 0 };
  let frame = -1;
  let lastTime = 0;
  return () => {
    if (frame === frameNumber) return total;
    frame = frameNumber;
    const time = performance.now() / 1000;
    const reach = speed * Math.min(time - lastTime, longestFrame);
    lastTime = time;
    total.x = total.y = 0;
    for (let i = 0; i < bindings.length; i++) {
      const part = bindings[i]!();
      const scale = "push" in part ? part.push * reach : 1;
      total.x += part.x * scale;
      total.y += part.y * scale;
    }
    return total;
  };
}
