import { frameNumber } from "../frames";
import { Latch } from "../latch";
import { pastDeadZone, StickState } from "./vectors";

const stickDeadZone = 0.18;
const triggerDeadZone = 0.08;
/** The browser tells only what is down now, so short presses are caught by asking between frames too. */
const pollInterval = 8;

/** One player's gamepad, in the standard layout. With none plugged in, all is at rest. */
export class Port {
  /** The browser's number for the gamepad, or -1. */
  index = -1;
  readonly buttons = Array.from({ length: 16 }, () => new Latch());
  readonly leftStick = new StickState();
  readonly rightStick = new StickState();
  leftTrigger = 0;
  rightTrigger = 0;

  copy(pad?: Gamepad | null): void {
    for (let i = 0; i < this.buttons.length; i++) this.buttons[i]?.set(pad?.buttons[i]?.pressed ?? false);
    this.leftStick.set(pad?.axes[0] ?? 0, pad?.axes[1] ?? 0, stickDeadZone);
    this.rightStick.set(pad?.axes[2] ?? 0, pad?.axes[3] ?? 0, stickDeadZone);
    this.leftTrigger = pastDeadZone(pad?.buttons[6]?.value ?? 0, triggerDeadZone);
    this.rightTrigger = pastDeadZone(pad?.buttons[7]?.value ?? 0, triggerDeadZone);
  }
}

const isInUse = (port: Port) => port.index >= 0;

/** Gives each gamepad the lowest free port, which it keeps while others come and go. */
export class Ports {
  readonly #ports = Array.from({ length: 8 }, () => new Port());
  readonly #empty = new Port();
  #focused = true;
  #frame = -1;
  #timer?: ReturnType<typeof setInterval>;

  constructor() {
    for (const type of ["gamepadconnected", "gamepaddisconnected"]) addEventListener(type, () => this.#poll());
    for (const type of ["focus", "blur"]) {
      addEventListener(type, () => {
        this.#focused = type === "focus";
        this.#poll();
      });
    }
    this.#poll();
  }

  /** Returns a player's port, or else the first that is in use. */
  get(player?: number): Port {
    if (this.#timer !== undefined && this.#frame !== frameNumber) this.#poll();
    this.#frame = frameNumber;
    return (player === undefined ? this.#ports.find(isInUse) : this.#ports[player]) ?? this.#empty;
  }

  #poll(): void {
    const pads = listGamepads();
    for (let i = 0; i < pads.length; i++) if (pads[i]?.connected) this.#plugIn(i);
    for (let i = 0; i < this.#ports.length; i++) {
      const port = this.#ports[i]!;
      if (!isInUse(port)) continue;
      const pad = pads[port.index];
      if (!pad?.connected) port.index = -1;
      port.copy(this.#focused && isInUse(port) ? pad : undefined);
    }

    if (this.#focused && this.#ports.some(isInUse)) {
      this.#timer ??= setInterval(this.#poll.bind(this), pollInterval);
    } else {
      clearInterval(this.#timer);
      this.#timer = undefined;
    }
  }

  #plugIn(index: number): void {
    let free: Port | undefined;
    for (let i = 0; i < this.#ports.length; i++) {
      const port = this.#ports[i]!;
      if (port.index === index) return;
      if (!isInUse(port)) free ??= port;
    }
    if (free) free.index = index;
  }
}

function listGamepads(): readonly (Gamepad | null)[] {
  try {
    return navigator.getGamepads();
  } catch {
    return []; // a plain-http page, or a frame that is not allowed them
  }
}
