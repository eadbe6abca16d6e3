import { Latch } from "./latch";

const defaultBindings = {
  left: ["ArrowLeft", "KeyA"],
  right: ["ArrowRight", "KeyD"],
  up: ["ArrowUp", "KeyW"],
  down: ["ArrowDown", "KeyS"],
  fire: ["Space"],
};

export interface Keyboard<Action extends string> {
  /** Whether the action's key is held, or was tapped since the last frame. */
  down(action: Action): boolean;
  /** -1, 0 or 1. */
  axis(negative: Action, positive: Action): number;
}

/** What was last clicked, until Tab moves on. Chromium makes it `:focus-visible` at the next key. */
let clicked: Node | null = null;

function noteClick(event: Event): void {
  if (event instanceof PointerEvent) clicked = event.target instanceof Node ? event.target : null;
  else if ((event as KeyboardEvent).code === "Tab") clicked = null;
}

/** Whether a key is meant for a text field or a button, and not for the game. */
export function isForPage({ target, code, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  const isText = "textarea, select, [contenteditable], input:not([type=range], [type=checkbox], [type=radio])";
  const element = target instanceof Element ? target : undefined;
  if (ctrlKey || metaKey || altKey || element?.matches(isText)) return true;
  const ownKeys = element?.matches("input") ? /^(Space|Arrow)/ : /^(Space|Enter)/;
  // A control keeps its keys only if the keyboard, and not a click, put the focus on it.
  if (element?.contains(clicked)) return false;
  return Boolean(element?.matches(":is(button, a, summary, input):focus-visible") && ownKeys.test(code));
}

/**
 * Reads the keyboard. Bindings name keys by their place (`KeyboardEvent.code`), so WASD works in
 * any layout. The default is the arrows and WASD, and Space to fire.
 */
export function keyboard(): Keyboard<keyof typeof defaultBindings>;
export function keyboard<Action extends string>(bindings: Record<Action, readonly string[]>): Keyboard<Action>;
export function keyboard(bindings: Record<string, readonly string[]> = defaultBindings): Keyboard<string> {
  const codes = Object.values(bindings).flat();
  const latches = new Map(codes.map((code) => [code, new Latch()]));
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, noteClick, { capture: true });
  addEventListener("keydown", (event) => {
    const latch = latches.get(event.code);
    if (!latch || isForPage(event)) return;
    event.preventDefault();
    latch.set(true);
  });
  addEventListener("keyup", (event) => latches.get(event.code)?.set(false));
  addEventListener("blur", () => {
    for (const latch of latches.values()) latch.set(false);
  });

  const isDown = (code: string) => latches.get(code)?.down;
  const down = (action: string) => bindings[action]?.some(isDown) ?? false;
  return { down, axis: (negative, positive) => Number(down(positive)) - Number(down(negative)) };
}
