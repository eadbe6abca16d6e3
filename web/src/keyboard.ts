import { frameNumber } from "./frames";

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

/** Whether a key is meant for a text field or a button, and not for the game. */
export function isForPage({ target, code, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  const isText = "textarea, select, [contenteditable], input:not([type=range], [type=checkbox], [type=radio])";
  const element = target instanceof Element ? target : undefined;
  if (ctrlKey || metaKey || altKey || element?.matches(isText)) return true;
  const ownKeys = element?.matches("input") ? /^(Space|Arrow)/ : /^(Space|Enter)/;
  // A control keeps its keys only if the keyboard, and not a click, put the focus on it.
  return Boolean(element?.matches(":is(button, a, summary, input):focus-visible") && ownKeys.test(code));
}

/**
 * Reads the keyboard. Bindings name keys by their place (`KeyboardEvent.code`), so WASD works in
 * any layout. The default is the arrows and WASD, and Space to fire.
 */
export function keyboard(): Keyboard<keyof typeof defaultBindings>;
export function keyboard<Action extends string>(bindings: Record<Action, readonly string[]>): Keyboard<Action>;
export function keyboard(bindings: Record<string, readonly string[]> = defaultBindings): Keyboard<string> {
  const bound = new Set(Object.values(bindings).flat());
  const held = new Set<string>();
  const pressedIn = new Map<string, number>();
  addEventListener("keydown", (event) => {
    if (!bound.has(event.code) || isForPage(event)) return;
    event.preventDefault();
    held.add(event.code);
    if (!event.repeat) pressedIn.set(event.code, frameNumber);
  });
  addEventListener("keyup", (event) => held.delete(event.code));
  addEventListener("blur", () => held.clear());

  const isDown = (code: string) => held.has(code) || pressedIn.get(code) === frameNumber;
  const down = (action: string) => bindings[action]?.some(isDown) ?? false;
  return { down, axis: (negative, positive) => Number(down(positive)) - Number(down(negative)) };
}
