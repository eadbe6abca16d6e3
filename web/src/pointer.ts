import { frameNumber } from "./frames";

export interface Pointer {
  /** From the element's top left corner: in its own pixels for a canvas, and else in CSS pixels. */
  readonly x: number;
  readonly y: number;
  /** Whether the main button or a finger is down, or was since the last frame. */
  readonly down: boolean;
}

/** Reads the mouse, a pen or a finger over an element. It starts at the element's centre. */
export function pointer(element: HTMLElement): Pointer {
  let across = 0.5;
  let along = 0.5;
  let held: number | undefined;
  let pressedIn = -1;
  const follow = (event: PointerEvent) => {
    const box = element.getBoundingClientRect();
    across = (event.clientX - box.left) / box.width;
    along = (event.clientY - box.top) / box.height;
  };
  const release = (event: PointerEvent) => {
    if (event.pointerId === held) held = undefined;
  };
  element.style.touchAction = "none";
  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    follow(event);
    held = event.pointerId;
    pressedIn = frameNumber;
  });
  addEventListener("pointermove", (event) => {
    if (event.pointerType !== "touch" || event.pointerId === held) follow(event);
  });
  addEventListener("pointerup", release);
  addEventListener("pointercancel", release);
  addEventListener("blur", () => {
    held = undefined;
  });

  const canvas = element instanceof HTMLCanvasElement ? element : undefined;
  return {
    get x() {
      return across * (canvas?.width ?? element.clientWidth);
    },
    get y() {
      return along * (canvas?.height ?? element.clientHeight);
    },
    get down() {
      return held !== undefined || pressedIn === frameNumber;
    },
  };
}
