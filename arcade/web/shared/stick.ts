export interface Stick {
  /** The direction of the push, in radians from the right towards the bottom. */
  readonly angle: number;
  /** From 0, at rest, to 1. */
  readonly push: number;
}

/** How far the knob travels, in CSS pixels. */
const reach = 44;

/** Makes a `.stick` element a thumb stick, which centres itself wherever the thumb lands on it. */
export function touchStick(zone: HTMLElement): Stick {
  const stick = { angle: 0, push: 0 };
  let thumb: PointerEvent | undefined;
  const place = (part: "base" | "knob", x: number, y: number) => zone.style.setProperty(`--${part}`, `${x}px ${y}px`);

  zone.addEventListener("pointerdown", (event) => {
    if (thumb) return;
    thumb = event;
    zone.setPointerCapture(event.pointerId);
    const box = zone.getBoundingClientRect();
    place("base", event.clientX - box.left - box.width / 2, event.clientY - box.top - box.height / 2);
  });
  zone.addEventListener("pointermove", (event) => {
    if (event.pointerId !== thumb?.pointerId) return;
    const x = event.clientX - thumb.clientX;
    const y = event.clientY - thumb.clientY;
    stick.angle = Math.atan2(y, x);
    stick.push = Math.min(1, Math.hypot(x, y) / reach);
    place("knob", Math.cos(stick.angle) * stick.push * reach, Math.sin(stick.angle) * stick.push * reach);
  });
  zone.addEventListener("lostpointercapture", (event) => {
    if (event.pointerId !== thumb?.pointerId) return;
    thumb = undefined;
    stick.push = 0;
    place("base", 0, 0);
    place("knob", 0, 0);
  });
  return stick;
}
