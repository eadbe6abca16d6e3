import { find } from "../../web/shared/dom";
import type { Settings } from "./settings";
import { everythingOn, steps } from "./steps";

/** Shows the tour. Until the player starts it, it sets nothing, since the room may have others in it. */
export function showGuide(apply: (settings: Settings) => void): void {
  const back = find("#back", HTMLButtonElement);
  const next = find("#next", HTMLButtonElement);
  const last = steps.length - 1;
  let current = 0;

  function show(): void {
    const { title, text, task } = steps[current]!;
    find("#step-title", HTMLElement).textContent = current === 0 ? title : `${current} of ${last}: ${title}`;
    find("#step-text", HTMLElement).textContent = text;
    find("#step-task", HTMLElement).textContent = task;
    back.hidden = current === 0;
    next.textContent = { 0: "Start the tour", [last]: "Finish" }[current] ?? "Next";
  }

  function goTo(index: number): void {
    current = index;
    const changes = steps.slice(0, index + 1).map((step) => step.changes);
    apply(Object.assign({ ...everythingOn }, ...changes));
    show();
  }

  back.addEventListener("click", () => goTo(current - 1));
  next.addEventListener("click", () => goTo((current + 1) % steps.length));
  show();
}
