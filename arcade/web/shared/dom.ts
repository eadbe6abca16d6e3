/** Finds an element that the page is known to have. */
export function find<E extends Element>(selector: string, type: new () => E, within: ParentNode = document): E {
  const element = within.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`the page has no ${type.name} at ${selector}`);
  return element;
}

/** Sets an element's text only if it differs, which makes it cheap to call every frame. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}
