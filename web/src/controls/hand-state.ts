import { Latch } from "../latch";
import { clamp, pastDeadZone, StickState } from "./vectors";

/** In radians, about 10° and 40°: a hand is never quite level, and a wrist does not bend far. */
const deadAngle = 0.17;
const fullAngle = 0.7;
/** In millimetres from above the sensor. */
const reach = 120;
/** A grip lets go later than it takes hold, so that it does not flutter. */
const gripOn = 0.8;
const gripOff = 0.6;

type Fields = Record<string, unknown>;

export const isFields = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);

function vector(value: unknown): [number, number, number] | undefined {
  const isVector = Array.isArray(value) && value.length === 3 && value.every(Number.isFinite);
  return isVector && value.some(Boolean) ? (value as [number, number, number]) : undefined;
}

function grip(latch: Latch, strength: unknown): void {
  latch.set(typeof strength === "number" && strength >= (latch.held ? gripOff : gripOn));
}

/** A hand, as controls. The service's x is to the right, y up and -z forward; any field may be missing. */
export class HandState {
  present = false;
  roll = 0;
  tilt = 0;
  readonly position = new StickState();
  readonly pinch = new Latch();
  readonly grab = new Latch();
  #id: unknown;

  /** Takes a frame's hands. A second hand that drifts into view does not take over from the first. */
  see(hands: readonly unknown[]): void {
    const seen = hands.filter(isFields);
    const hand = seen.find(({ id }) => id === this.#id) ?? seen[0];
    this.#id = hand?.id;
    this.present = hand !== undefined;

    const normal = vector(hand?.palmNormal);
    const direction = vector(hand?.direction);
    const dip = direction ? -direction[1] : (normal?.[2] ?? 0);
    this.roll = normal ? pastDeadZone(Math.atan2(-normal[0], Math.abs(normal[1])), deadAngle, fullAngle) : 0;
    this.tilt = pastDeadZone(Math.asin(clamp(dip, -1, 1)), deadAngle, fullAngle);

    const [x, , z] = vector(hand?.palmPosition) ?? [0, 0, 0];
    this.position.set(clamp(x / reach, -2, 2), clamp(z / reach, -2, 2), 0.2);
    grip(this.pinch, hand?.pinchStrength);
    grip(this.grab, hand?.grabStrength);
  }
}
