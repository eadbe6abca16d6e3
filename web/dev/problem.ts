import { element } from "../src/widgets/dom";
import type { Problem } from "./board";

const styles = `
:host { all: initial; }
section {
  position: fixed; inset: auto 8px 8px; z-index: 2147483647; box-sizing: border-box; max-width: 1000px;
  max-height: 60dvh; margin: auto; display: grid; grid-template: auto minmax(0, 1fr) / minmax(0, 1fr) auto;
  align-items: start; gap: 10px; padding: 14px 16px; border: 1px solid #f87171; border-radius: 10px;
  background: #1b1216; color: #f4e9ea; font: 15px/1.4 system-ui, sans-serif; box-shadow: 0 8px 30px #000a;
  color-scheme: dark;
}
strong { color: #fca5a5; }
pre {
  grid-column: 1 / -1; align-self: stretch; margin: 0; overflow: auto; white-space: pre-wrap; overflow-wrap: anywhere;
  font: 13px/1.45 ui-monospace, monospace; tab-size: 4;
}
button {
  padding: 3px 12px; border: 1px solid #6b4a50; border-radius: 6px; background: none; color: inherit; font: inherit;
  cursor: pointer;
}
`;

// A shadow root keeps the game's styles and these apart.
const host = document.createElement("tickwire-problem");
const root = host.attachShadow({ mode: "open" });
const sheet = new CSSStyleSheet();
sheet.replaceSync(styles);
root.adoptedStyleSheets = [sheet];

/** Shows a problem over the foot of the page, or with none takes it away. */
export function showProblem(problem: Problem | null | undefined): void {
  if (!problem) {
    host.remove();
    return;
  }
  const hide = element("button", "", { type: "button", onclick: () => host.remove() }, "Hide");
  const parts = [element("strong", "", {}, problem.title), hide, element("pre", "", { tabIndex: 0 }, problem.detail)];
  root.replaceChildren(element("section", "", { role: "alert" }, ...parts));
  document.documentElement.append(host);
}
