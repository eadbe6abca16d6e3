import type { Room } from "tickwire";
import type { Exhibit, Types } from "tickwire/steering";
import { find } from "../../web/shared/dom";
import { forceColors, totalColor } from "./colors";

const anchorOf = ({ name }: Exhibit) => `#${name.toLowerCase().replaceAll(" ", "-")}`;

function create<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, parent: Element, text = "") {
  const element = parent.appendChild(document.createElement(tag));
  element.textContent = text;
  return element;
}

/** Offers the scenes. The address names the one that is playing, so it can be linked to. */
export function showMenu(room: Room<Types>): void {
  const { scenes } = room.level;
  const nav = find("nav", HTMLElement);
  const buttons = scenes.map((scene, index) => {
    if (scene.group !== scenes[index - 1]?.group) create("h3", nav, scene.group);
    const button = create("button", nav, scene.name);
    button.className = "control";
    button.addEventListener("click", () => choose(index));
    return button;
  });

  async function choose(index: number): Promise<void> {
    const scene = scenes[index]!;
    await room.call("show", { scene: index });
    history.replaceState(null, "", anchorOf(scene));
    for (const button of buttons) button.ariaPressed = String(button === buttons[index]);
    describe(scene);
  }

  find("#action", HTMLElement).addEventListener("click", () => room.send("poke", {}));
  const linked = scenes.findIndex((scene) => anchorOf(scene) === location.hash);
  void choose(Math.max(linked, 0));
}

function describe({ name, about, action, forces, hasLure }: Exhibit): void {
  find("h2", HTMLElement).textContent = name;
  find("#about", HTMLElement).textContent = about;
  find("#hint", HTMLElement).style.visibility = hasLure ? "" : "hidden";
  const button = find("#action", HTMLElement);
  button.textContent = action;
  button.hidden = action === "";

  const legend = find("#legend", HTMLElement);
  legend.replaceChildren();
  for (const [i, force] of forces.entries()) create("li", legend, force).style.color = forceColors[i]!;
  if (forces.length > 1) create("li", legend, "The result").style.color = totalColor;
}
