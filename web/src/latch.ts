import { frameNumber } from "./frames";

/** One key or button. It keeps a press until a frame has seen it, however soon it was let go. */
export class Latch {
  held = false;
  #pressedIn = -1;

  set(held: boolean): void {
    if (held && !this.held) this.#pressedIn = frameNumber;
    this.held = held;
  }

  get down(): boolean {
    return this.held || this.#pressedIn === frameNumber;
  }
}
