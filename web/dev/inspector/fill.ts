import { setText } from "../../src/widgets/dom";

// All of these change elements in place, so that a selection, a scroll position and an open menu last.

export const find = <E extends HTMLElement = HTMLElement>(selector: string) => document.querySelector(selector) as E;

function fillChildren<T>(parent: Element, tag: string, items: T[], fill: (child: HTMLElement, item: T) => void): void {
  while (parent.children.length > items.length) parent.lastElementChild?.remove();
  items.forEach((item, i) => {
    fill((parent.children[i] as HTMLElement) ?? parent.appendChild(document.createElement(tag)), item);
  });
}

export function fillTable(section: string, head: string[], rows: string[][]): void {
  const table = find<HTMLTableElement>(`${section} table`);
  fillChildren(table.createTHead(), "tr", [head], (row) => fillChildren(row, "th", head, setText));
  const body = table.tBodies[0] ?? table.createTBody();
  fillChildren(body, "tr", rows, (row, cells) => fillChildren(row, "td", cells, setText));
}

export function fillMenu(selector: string, choices: [value: string, label: string][], chosen: string): void {
  const menu = find<HTMLSelectElement>(selector);
  fillChildren(menu, "option", choices, (option, [value, label]) => {
    if (option.getAttribute("value") !== value) option.setAttribute("value", value);
    setText(option, label);
  });
  if (menu.value !== chosen) menu.value = chosen;
}

export function fillLinks(selector: string, links: [href: string, label: string][]): void {
  fillChildren(find(selector), "a", links, (link, [href, label]) => {
    Object.assign(link, { href, target: "_blank" });
    setText(link, label);
  });
}
