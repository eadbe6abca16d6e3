import { frameNumber } from "../frames";

/** X runs to the right and y down, as on a canvas. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

/** A direction, no longer than 1. */
export interface Stick extends Point {
  /** From 0, at rest, to 1. */
  readonly push: number;
  /** In radians, from the right towards the bottom. At rest it is the last one. */
  readonly angle: number;
}

export const clamp = (value: number, low: number, high: number) => Math.min(Math.max(value, low), high);

/** Zero within the dead zone, and then rising from zero, with no jump, to ±1 at `full`. */
export function pastDeadZone(value: number, deadZone: number, full = 1): number {
  const share = (Math.abs(value) - deadZone) / (full - deadZone);
  return share > 0 ? Math.sign(value) * Math.min(share, 1) : 0;
}

export class StickState implements Stick {
  x = 0;
  y = 0;
  push = 0;
  angle = 0;

  /** The dead zone is round, so that it does not bend the direction. */
  set(x: number, y: number, deadZone = 0): this {
    const length = Math.sqrt(x * x + y * y);
    this.push = pastDeadZone(length, deadZone);
    this.x = this.push && (x / length) * this.push;
    this.y = this.push && (y / length) * this.push;
    if (this.push) this.angle = Math.atan2(y, x);
    return this;
  }
}

/** Adds up movements, and gives each to the next frame that reads them. */
export function movement() {
  const waiting = { x: 0, y: 0 };
  const total = { x: 0, y: 0 };
  let readIn = -1;
  const read = (): Point => {
    if (readIn === frameNumber) return total;
    readIn = frameNumber;
    total.x = waiting.x;
    total.y = waiting.y;
    waiting.x = waiting.y = 0;
    return total;
  };
  const add = (x: number, y: number) => {
    if (frameNumber - readIn > 1) return; // nobody is reading, and a hoard would come out as a jerk
    waiting.x += x;
    waiting.y += y;
  };
  return { read, add };
}
