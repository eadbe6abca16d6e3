import { RoomError } from "../game";
import { element } from "./dom";

type Values = Record<string, unknown>;
type Control = HTMLInputElement | HTMLSelectElement;

function inputFor(value: unknown, choices?: readonly string[]): Control {
  if (choices) {
    const items = choices.map((name, index) => element("option", "", { selected: index === value }, name));
    return element("select", "input", {}, ...items);
  }
  if (typeof value === "boolean") return element("input", "check", { type: "checkbox", checked: value });
  const type = typeof value === "number" ? "number" : "text";
  return element("input", "input", { type, step: "any", required: type === "number", value: String(value) });
}

function valueIn(input: Control): unknown {
  if (input instanceof HTMLSelectElement) return input.selectedIndex;
  if (input.type === "checkbox") return input.checked;
  return input.type === "number" ? input.valueAsNumber : input.value;
}

export function field(label: string, input: Control): HTMLElement {
  return element("label", "field", {}, element("span", "", {}, label), input);
}

/** Fields for a game's options: those that have a label, or with no labels every number, switch and text. */
export function optionFields(
  defaults: Values,
  labels?: Partial<Record<string, string>>,
  choices: Partial<Record<string, readonly string[]>> = {},
) {
  const names = Object.keys(labels ?? defaults).filter((name) => typeof defaults[name] !== "object");
  const options = names.map((name) => ({
    name,
    label: labels?.[name] ?? name.replace(/[A-Z]/g, (c) => ` ${c.toLowerCase()}`).replace(/^./, (c) => c.toUpperCase()),
    input: inputFor(defaults[name], choices[name]),
  }));
  return {
    fields: options.map(({ label, input }) => field(label, input)),

    read: (): Values => Object.fromEntries(options.map(({ name, input }) => [name, valueIn(input)])),

    /** Says how a room's options differ from the defaults. */
    describe(values: Values): string[] {
      const changed = options.filter(({ name }) => values[name] !== defaults[name]);
      return changed.map(({ name, label }) => {
        const value = choices[name]?.[Number(values[name])] ?? values[name];
        return value === true ? label : `${label}: ${value === false ? "no" : value}`;
      });
    },

    /** A refusal names a Go field, which the player knows by its label. */
    relabel(error: unknown): unknown {
      if (!(error instanceof RoomError) || error.reason !== "bad-options") return error;
      const labelOf = (name: string) => options.find((o) => o.name.toLowerCase() === name.toLowerCase())?.label;
      const message = error.message.replace(/^\S+\.(\w+)/, (path, name: string) => labelOf(name) ?? path);
      return new RoomError(error.reason, message);
    },
  };
}
