import { Command } from "./engine";
import type { View } from "./view";

/** The controls of a room that plays a replay. Times are in seconds from its start. */
export interface Replay {
  readonly duration: number;
  /** Set it to seek. The events on the way are passed over. */
  position: number;
  /** It becomes true at the end. To go on from there starts again. */
  paused: boolean;
  /** From 0.1 to 16. It starts at 1. */
  speed: number;
  /** The seat to watch from, which `room.seat` and `mine` then follow, or -1. */
  seat: number;
  /** Whether it has owner-only fields, without which a view from a seat shows those as zero. */
  readonly ownerFields: boolean;
  /** Whether the file ends before its match did. */
  readonly cutOff: boolean;
  /** To save, and to give `join` later. */
  readonly file: Blob;
}

export interface Opened {
  first: number;
  last: number;
  tickRate: number;
  seat: number;
  ownerFields: boolean;
  cutOff: boolean;
}

const clamp = (value: number, least: number, most: number) => Math.min(Math.max(value, least), most);

/** Steers the player in an engine. internal/bridge/playback.go is the other side. */
export class Playback implements Replay {
  readonly duration: number;
  readonly ownerFields: boolean;
  readonly cutOff: boolean;
  readonly #view: View;
  readonly #opened: Opened;
  #paused = false;
  #speed = 1;
  #seat: number;

  constructor(
    view: View,
    opened: Opened,
    readonly file: Blob,
  ) {
    this.#view = view;
    this.#opened = opened;
    this.#seat = opened.ownerFields ? opened.seat : -1;
    this.duration = (opened.last - opened.first) / opened.tickRate;
    this.ownerFields = opened.ownerFields;
    this.cutOff = opened.cutOff;
    view.tick = opened.first;
    view.frames.add(() => {
      if (this.#isOver() && !this.#paused) this.paused = true;
    });
    this.#steer();
  }

  get position(): number {
    return (this.#view.tick - this.#opened.first) / this.#opened.tickRate;
  }

  set position(seconds: number) {
    const { first, last, tickRate } = this.#opened;
    if (Number.isNaN(seconds)) return;
    this.#view.tick = seconds >= this.duration ? last : first + Math.max(0, seconds) * tickRate;
    this.#steer(this.#view.tick);
  }

  get paused(): boolean {
    return this.#paused;
  }

  set paused(paused: boolean) {
    this.#paused = paused;
    if (!paused && this.#isOver()) this.position = 0;
    else this.#steer();
  }

  get speed(): number {
    return this.#speed;
  }

  set speed(speed: number) {
    this.#speed = clamp(speed || 1, 0.1, 16);
    this.#steer();
  }

  get seat(): number {
    return this.#seat;
  }

  set seat(seat: number) {
    this.#seat = Number.isInteger(seat) ? Math.max(seat, -1) : -1;
    this.#steer();
  }

  #isOver(): boolean {
    return this.#view.tick >= this.#opened.last;
  }

  #steer(tick?: number): void {
    const { engine } = this.#view.connection;
    const writer = engine.write().number(this.#paused ? 0 : this.#speed);
    writer.number(this.#seat).number(tick !== undefined);
    writer.number(tick ?? 0);
    engine.run(Command.SteerReplay);
  }
}
