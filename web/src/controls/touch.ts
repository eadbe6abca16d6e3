import { Latch } from "../latch";
import { element } from "../widgets/dom";
import type { Binding } from "./actions";
import { poser } from "./pose";
import { place, type TouchOptions } from "./touch-layer";
import { movement, type Point, type Stick, StickState } from "./vectors";

export type { TouchOptions };

/** How far a knob travels, in CSS pixels. */
const reach = 44;
const deadZone = 0.15;

interface Gesture {
  start(event: PointerEvent): void;
  move?(event: PointerEvent, start: PointerEvent): void;
  end(): void;
}

/** Follows one finger at a time, from where it lands on a control to wherever it is lifted. */
function followFinger(control: HTMLElement, gesture: Gesture): void {
  let start: PointerEvent | undefined;
  const end = () => {
    start = undefined;
    gesture.end();
  };
  const lift = (event: PointerEvent) => event.pointerId === start?.pointerId && end();
  control.addEventListener("pointerdown", (event) => {
    if (start) return;
    start = event;
    gesture.start(event);
  });
  control.addEventListener("contextmenu", (event) => event.preventDefault());
  addEventListener("pointermove", (event) => event.pointerId === start?.pointerId && gesture.move?.(event, start));
  addEventListener("pointerup", lift);
  addEventListener("pointercancel", lift);
  addEventListener("blur", end);
}

/** Adds an on-screen stick, which centres itself wherever a thumb lands in its half of the window's foot. */
export function touchStick(label: string, { side = "left", parent }: TouchOptions = {}): Binding<Stick> {
  const knob = element("div", "knob", {}, label);
  const base = element("div", "base", {}, knob);
  const zone = element("div", "thumb stick", {}, base);
  place(zone, side, parent);

  const state = new StickState();
  const drawn = new StickState();
  const [moveBase, moveKnob] = [poser(base), poser(knob)];
  const push = (x: number, y: number) => {
    state.set(x, y, deadZone);
    drawn.set(x, y);
    moveKnob({ translate: `${drawn.x * reach}px ${drawn.y * reach}px` });
  };
  followFinger(zone, {
    start({ clientX, clientY }) {
      const { left, top, width, height } = base.getBoundingClientRect();
      moveBase({ translate: `${clientX - left - width / 2}px ${clientY - top - height / 2}px` });
    },
    move: (now, start) => push((now.clientX - start.clientX) / reach, (now.clientY - start.clientY) / reach),
    end() {
      push(0, 0);
      moveBase({ translate: "none" });
    },
  });
  return () => state;
}

/** Adds an on-screen button. The first on each side is the largest, and the nearest to the thumb. */
export function touchButton(label: string, { side = "right", parent }: TouchOptions = {}): Binding<boolean> {
  const face = element("div", "thumb touch-button", { role: "button" }, label);
  place(face, side, parent);
  const latch = new Latch();
  const hold = (held: boolean) => latch.set(face.toggleAttribute("data-held", held));
  followFinger(face, { start: () => hold(true), end: () => hold(false) });
  return () => latch.down;
}

/**
 * For `look`: how far fingers have dragged in this frame, with each pixel as `perPixel`. A drag starts on
 * the element or on a touch button, so that a thumb can aim while it fires.
 */
export function swipe(surface: HTMLElement, perPixel: number): Binding<Point> {
  const moved = movement();
  const fingers = new Map<number, PointerEvent>();
  addEventListener("pointerdown", (event) => {
    const { target } = event;
    if (event.pointerType === "mouse" || !(target instanceof Element)) return;
    if (surface.contains(target) || target.matches(".tickwire-touch-button")) fingers.set(event.pointerId, event);
  });
  addEventListener("pointermove", (event) => {
    const last = fingers.get(event.pointerId);
    if (!last) return;
    moved.add((event.clientX - last.clientX) * perPixel, (event.clientY - last.clientY) * perPixel);
    fingers.set(event.pointerId, event);
  });
  addEventListener("pointerup", ({ pointerId }) => fingers.delete(pointerId));
  addEventListener("pointercancel", ({ pointerId }) => fingers.delete(pointerId));
  return moved.read;
}
