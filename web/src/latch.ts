import { frameNumber, nextFrameNumber } from "./frames";

/** One key or button. It keeps a press until a whole frame has seen it, however soon it was let go. */
export class Latch {
  held = false;
  #downUntil = -1;

  set(held: boolean): void {
    if (held && !this.held) this.#downUntil = nextFrameNumber;
    this.held = held;
  }

  get down(): boolean {
    return this.held || this.#downUntil >= frameNumber;
  }
}
