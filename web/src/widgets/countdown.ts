import type { GameTypes } from "../game";
import type { Room } from "../room";
import { element, setText } from "./dom";
import { follow } from "./players";
import { adoptStyles } from "./theme";

const styles = `
.tickwire-countdown {
  inset: 0; display: grid; place-items: center; background: none; border: none; pointer-events: none;
  font-size: min(28vmin, 180px); font-weight: 800; text-shadow: 0 4px 30px #000;
}
`;

/** Adds the large 3, 2, 1 before a match. */
export function countdown<T extends GameTypes>(room: Room<T>, parent: Element): void {
  adoptStyles(styles);
  const number = parent.appendChild(element("div", "widget countdown", { role: "status" }));
  const render = () => {
    // Play starts by the clock, a moment before the news of it arrives.
    const left = room.match.phase === "countdown" ? Math.ceil(room.secondsUntil(room.match.until)) : 0;
    setText(number, left > 0 ? String(left) : "");
  };
  follow(room, number, render);
  room.onFrame(render);
}
