import { isForPage } from "../keyboard";
import { element } from "../widgets/dom";
import { adoptStyles } from "../widgets/theme";

const styles = `
:root:not([data-tickwire-touch]) :is(.tickwire-touch, .tickwire-thumb) { display: none !important; }
.tickwire-touch {
  position: fixed; inset: auto 0 0; z-index: 4; height: min(260px, 65%); pointer-events: none;
  display: grid; grid-template-columns: 1fr 1fr;
}
.tickwire-touch > * { display: flex; align-items: center; gap: 14px; min-width: 0; }
.tickwire-touch > :last-child { flex-direction: row-reverse; }
.tickwire-thumb {
  display: grid; place-items: center; pointer-events: auto; touch-action: none;
  font: 700 13px system-ui, sans-serif; color: #fff; text-shadow: none; text-align: center;
  user-select: none; -webkit-user-select: none; -webkit-touch-callout: none; -webkit-tap-highlight-color: transparent;
}
.tickwire-stick { width: 100%; height: 100%; }
.tickwire-touch .tickwire-stick { place-items: end start; padding: 0 32px 32px; box-sizing: border-box; }
.tickwire-touch > :last-child .tickwire-stick { justify-items: end; }
.tickwire-base, .tickwire-touch-button { border: 2px solid #fff6; border-radius: 50%; background: #0d111740; }
.tickwire-base { display: grid; place-items: center; width: 112px; height: 112px; pointer-events: none; }
.tickwire-knob {
  display: grid; place-items: center; width: 56px; height: 56px; border-radius: 50%; background: #fff9; color: #0d1117;
}
.tickwire-touch-button { flex: none; width: 68px; height: 68px; }
.tickwire-touch-button[data-held] { background: #fff6; }
.tickwire-touch .tickwire-touch-button { align-self: end; margin-bottom: 22px; }
.tickwire-touch .tickwire-touch-button:first-child { width: 80px; height: 80px; margin-bottom: 64px; }
.tickwire-touch > :first-child > .tickwire-touch-button:first-child { margin-left: 18px; }
.tickwire-touch > :last-child > .tickwire-touch-button:first-child { margin-right: 18px; }
`;

export interface TouchOptions {
  /** The bottom corner of the window that it goes in. A stick defaults to the left, and a button to the right. */
  side?: "left" | "right";
  /** A place in the page's own layout, instead. A stick fills it. */
  parent?: Element;
}

let corners: Record<"left" | "right", HTMLElement> | undefined;

function openLayer() {
  adoptStyles(styles);
  const show = (shown: boolean) => document.documentElement.toggleAttribute("data-tickwire-touch", shown);
  show(matchMedia("(pointer: coarse)").matches);
  addEventListener("pointerdown", ({ pointerType }) => show(pointerType !== "mouse"), { capture: true });
  addEventListener("keydown", (event) => {
    if (event.code && !isForPage(event)) show(false);
  });
  const made = { left: element("div"), right: element("div") };
  document.body.append(element("div", "touch", {}, made.left, made.right));
  return made;
}

/** Adds a control to the page. It shows on a phone, and elsewhere from a touch until a click or a key. */
export function place(control: HTMLElement, side: "left" | "right", parent?: Element): void {
  corners ??= openLayer();
  (parent ?? corners[side]).append(control);
}
