type Child = Node | string;

/** Makes an element. `classes` get the prefix "tickwire-", and strings become text, never markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  classes = "",
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  if (classes) made.className = classes.replace(/\S+/g, "tickwire-$&");
  made.append(...children);
  return made;
}

export function button(label: string, onclick: () => unknown, classes = ""): HTMLButtonElement {
  return element("button", `button ${classes}`, { type: "button", onclick }, label);
}

/** A form that calls back in place of leaving the page. */
export function form(classes: string, submit: () => unknown, ...children: Child[]): HTMLFormElement {
  const onsubmit = (event: Event) => {
    event.preventDefault();
    submit();
  };
  return element("form", classes, { onsubmit }, ...children);
}

/** Leaves unchanged text alone, so that a live region does not say it again. */
export function setText(node: Node, text: string): void {
  if (node.textContent !== text) node.textContent = text;
}

/** Turns an error, or a phrase, into a sentence for the player. */
export function sentence(phrase: unknown): string {
  const text = phrase instanceof Error ? phrase.message : String(phrase);
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.!?…]$/.test(text) ? "" : ".");
}

/** A line that says why an action was refused. */
export function problemLine() {
  const line = element("p", "problem", { role: "alert" });
  /** Resolves to whether the action worked. */
  const attempt = async (action: () => Promise<unknown>): Promise<boolean> => {
    setText(line, "");
    try {
      await action();
      return true;
    } catch (error) {
      setText(line, sentence(error));
      return false;
    }
  };
  return { line, attempt };
}

/** Shows or hides a panel. One that appears takes the focus, unless the player is typing. */
export function reveal(panel: HTMLElement, shown: boolean): void {
  const appears = shown && panel.hidden;
  panel.hidden = !shown;
  if (appears && !document.activeElement?.matches("input, textarea")) panel.focus({ preventScroll: true });
}

export interface Row<Item> {
  readonly element: HTMLElement;
  update(item: Item): void;
}

/** Returns a function that makes a list show some items. Rows are kept by key, and so keep the focus. */
export function rows<Item>(list: HTMLElement, keyOf: (item: Item) => unknown, make: (item: Item) => Row<Item>) {
  let kept = new Map<unknown, Row<Item>>();
  return (items: readonly Item[]): void => {
    const next = new Map<unknown, Row<Item>>();
    for (const item of items) {
      const row = kept.get(keyOf(item)) ?? make(item);
      row.update(item);
      next.set(keyOf(item), row);
    }
    for (const [key, row] of kept) if (!next.has(key)) row.element.remove();
    kept = next;
    const focused = document.activeElement;
    [...next.values()].forEach((row, i) => {
      if (list.children[i] !== row.element) list.insertBefore(row.element, list.children[i] ?? null);
    });
    if (focused instanceof HTMLElement && list.contains(focused)) focused.focus({ preventScroll: true });
  };
}
