import { startOver } from "../address";
import { type GameTypes, RoomError } from "../game";
import type { Room } from "../room";
import { button, element, sentence, setText } from "./dom";
import { adoptStyles } from "./theme";

const styles = `
.tickwire-banner {
  inset: 12px 0 auto; margin: auto; z-index: 30; width: fit-content; max-width: calc(100vw - 24px);
  display: flex; align-items: center; gap: 12px; padding: 10px 16px; box-shadow: 0 8px 30px #0008;
}
.tickwire-banner[data-status="connected"] { opacity: 0; pointer-events: none; }
.tickwire-banner[data-status="closed"] { border-color: var(--_danger); }
.tickwire-banner[data-status$="connecting"]::before {
  content: ""; flex: none; width: 1em; height: 1em; border-radius: 50%;
  border: 2px solid var(--_line); border-top-color: var(--_accent);
}
@media (prefers-reduced-motion: no-preference) {
  .tickwire-banner::before { animation: tickwire-spin 0.9s linear infinite; }
}
@keyframes tickwire-spin { to { rotate: 1turn; } }
`;

const roomIsOutOfReach = /^(unknown-room|room-|match-started|kicked)/;

/**
 * Adds a banner that shows joining, reconnecting, and why a join failed or the room ended, with a
 * button to try again. Give it the promise from `join` to cover the joining too.
 */
export function connectionBanner<T extends GameTypes>(
  room: Room<T> | Promise<Room<T>>,
  parent: Element = document.body,
): HTMLElement {
  adoptStyles(styles);
  const message = element("p", "", { role: "status" });
  const retry = button("", () => {}, "primary small");
  const banner = parent.appendChild(element("div", "widget banner", {}, message, retry));

  const show = (status: string, text: string) => {
    banner.dataset.status = status;
    retry.hidden = status !== "closed";
    setText(message, text);
  };
  const fail = (error: unknown) => {
    const reason = error instanceof RoomError ? error.reason : "";
    if (reason === "left") return banner.remove();
    const noReplay = reason.endsWith("-replay");
    const elsewhere = noReplay || roomIsOutOfReach.test(reason);
    setText(retry, noReplay ? "Play instead" : elsewhere ? "Find another room" : "Try again");
    retry.onclick = elsewhere ? startOver : () => location.reload();
    show("closed", sentence(error));
  };
  const watch = (joined: Room<T>) => {
    const render = () => {
      if (joined.status === "closed") fail(joined.error);
      else show(joined.status, joined.status === "reconnecting" ? "Connection lost. Reconnecting…" : "");
    };
    render();
    joined.onStatus(render);
  };

  show("connecting", "Connecting…");
  Promise.resolve(room).then(watch, fail);
  return banner;
}
