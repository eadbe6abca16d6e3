import { Latch } from "./latch";

export interface Pointer {
  /** From the element's top left corner: in its own pixels for a canvas, and else in CSS pixels. */
  readonly x: number;
  readonly y: number;
  /** Whether the main button or a finger is down, or was since the last frame. */
  readonly down: boolean;
}

/** Follows the mouse, a pen or a finger, in shares of an element's width and height. */
export function trackPointer(element: HTMLElement) {
  const track = { across: 0.5, along: 0.5, moves: 0, button: new Latch() };
  let held: number | undefined;
  const hold = (pointerId?: number) => {
    held = pointerId;
    track.button.set(held !== undefined);
  };
  const follow = (event: PointerEvent) => {
    const box = element.getBoundingClientRect();
    if (box.width === 0 || box.height === 0) return;
    track.across = (event.clientX - box.left) / box.width;
    track.along = (event.clientY - box.top) / box.height;
    track.moves++;
  };
  const release = (event: PointerEvent) => {
    if (event.pointerId === held) hold();
  };
  element.style.touchAction = "none";
  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    follow(event);
    hold(event.pointerId);
  });
  addEventListener("pointermove", (event) => {
    if (event.pointerType !== "touch" || event.pointerId === held) follow(event);
    // While another button is down, the main one comes and goes with no pointerdown or pointerup.
    if (event.button !== 0) return;
    if (!(event.buttons & 1)) release(event);
    else if (element.contains(event.target as Node)) hold(event.pointerId);
  });
  addEventListener("pointerup", release);
  addEventListener("pointercancel", release);
  addEventListener("blur", () => hold());
  return track;
}

/** Reads the mouse, a pen or a finger over an element. It starts at the element's centre. */
export function pointer(element: HTMLElement): Pointer {
  return pointerOn(element, trackPointer(element));
}

export function pointerOn(element: HTMLElement, track: ReturnType<typeof trackPointer>): Pointer {
  const canvas = element instanceof HTMLCanvasElement ? element : undefined;
  return {
    get x() {
      return track.across * (canvas?.width ?? element.clientWidth);
    },
    get y() {
      return track.along * (canvas?.height ?? element.clientHeight);
    },
    get down() {
      return track.button.down;
    },
  };
}
