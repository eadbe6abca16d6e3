import { Latch } from "../latch";
import type { Binding } from "./actions";
import { movement, type Point } from "./vectors";

export interface MouseLook {
  /** For `look`. */
  readonly movement: Binding<Point>;
  /** The main button. The click that captures the mouse does not count. */
  readonly button: Binding<boolean>;
}

/**
 * Captures the mouse at a click on an element, for a first-person view. Each pixel counts as
 * `perPixel`. While `isWanted` is false, as over a menu, the player has the cursor back.
 */
export function mouseLook(element: HTMLElement, perPixel: number, isWanted = () => true): MouseLook {
  const moved = movement();
  const trigger = new Latch();
  // Browsers refuse the lock in some frames, and for a second after Esc. Dragging then looks and fires.
  let refused = false;
  const isLocked = () => document.pointerLockElement === element;

  element.addEventListener("pointerdown", async ({ pointerType }) => {
    if (pointerType !== "mouse" || isLocked() || !isWanted()) return;
    try {
      await element.requestPointerLock();
    } catch {
      refused = true;
    }
  });
  element.addEventListener("mousedown", ({ button }) => {
    if (button === 0 && (isLocked() || refused)) trigger.set(true);
  });
  addEventListener("mouseup", ({ button }) => {
    if (button === 0) trigger.set(false);
  });
  addEventListener("mousemove", ({ movementX, movementY }) => {
    if (isLocked() || trigger.held) moved.add(movementX * perPixel, movementY * perPixel);
  });
  addEventListener("blur", () => trigger.set(false));
  document.addEventListener("pointerlockchange", () => {
    trigger.set(false);
    refused = false;
    // On a timer, since a room that has ended has no more frames.
    const watch = setInterval(() => {
      if (!isLocked()) clearInterval(watch);
      else if (!isWanted()) document.exitPointerLock();
    }, 100);
  });
  return { movement: moved.read, button: () => trigger.down };
}
