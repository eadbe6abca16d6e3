import { accounts } from "../account";
import { element } from "./dom";
import { adoptStyles } from "./theme";

const styles = `
.tickwire-card {
  position: relative; z-index: auto; padding: 18px; display: grid; gap: 12px; align-content: start;
  grid-template-columns: minmax(0, 1fr);
}
.tickwire-card h2 { font-size: 1.25em; font-weight: 800; }
.tickwire-card .tickwire-actions { flex-wrap: wrap; }
.tickwire-card .tickwire-actions > .tickwire-note { flex: 1; }
.tickwire-card .tickwire-list:empty { display: none; }
.tickwire-card .tickwire-list > * {
  display: flex; align-items: center; gap: 10px; min-height: 36px; padding: 4px 12px;
  background: var(--_well); border-radius: calc(var(--_radius) * 0.66);
}
.tickwire-card .tickwire-score { color: var(--_accent); }
.tickwire-card [aria-pressed="true"] { border-color: var(--_accent); color: var(--_accent); }
`;

export interface CardOptions {
  /** The server's origin, if it is not the page's. */
  server?: string;
  parent?: Element;
}

/** Adds a widget that sits in the page's flow, and not over a game. */
export function card(name: string, title: string, parent: Element = document.body): HTMLElement {
  adoptStyles(styles);
  const heading = element("h2", "", {}, title);
  return parent.appendChild(element("section", `widget card ${name}`, { ariaLabel: title }, heading));
}

const refreshInterval = 15_000;
/** A score that was earned as the player left a game is stored a moment after this page has asked. */
const secondLook = 1500;

/** Refreshes a card now, and then for as long as it is in the page, whenever it may be out of date. */
export function keepFresh(widget: HTMLElement, server: string | undefined, refresh: () => void): void {
  const look = () => {
    if (!widget.isConnected) stop();
    else if (!document.hidden) refresh();
  };
  const timer = setInterval(look, refreshInterval);
  const unsubscribe = accounts(server).onChange(look);
  // A card in a panel, such as the results, appears just as there is something new to show.
  let shown = true;
  const sizes = new ResizeObserver(() => {
    const was = shown;
    shown = widget.offsetWidth > 0;
    if (was || !shown) return;
    look();
    setTimeout(look, secondLook);
  });
  sizes.observe(widget);
  const stop = () => {
    sizes.disconnect();
    clearInterval(timer);
    unsubscribe();
    document.removeEventListener("visibilitychange", look);
  };
  document.addEventListener("visibilitychange", look);
  setTimeout(look, secondLook);
  refresh();
}

/** Returns a function that shows an answer unless a later question has been asked. */
export function newestOnly<T>(show: (answer: T) => void, fail: (error: unknown) => void) {
  let newest: Promise<T>;
  return (answer: Promise<T>): void => {
    newest = answer;
    answer.then(
      (value) => newest === answer && show(value),
      (error) => newest === answer && fail(error),
    );
  };
}
