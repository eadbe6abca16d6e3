import { keyboard } from "../keyboard";
import { type Binding, fourWay } from "./actions";
import type { Stick } from "./vectors";

/** Down while any of these keys is. They are named by their place: see `KeyboardEvent.code`. */
export function keys(...codes: string[]): Binding<boolean> {
  const board = keyboard({ any: codes });
  return () => board.down("any");
}

export function wasd(): Binding<Stick> {
  return fourWay(keys("KeyW"), keys("KeyA"), keys("KeyS"), keys("KeyD"));
}

export function arrows(): Binding<Stick> {
  return fourWay(keys("ArrowUp"), keys("ArrowLeft"), keys("ArrowDown"), keys("ArrowRight"));
}
