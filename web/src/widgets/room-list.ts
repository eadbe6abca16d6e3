import { forgetInvitation, pageOption } from "../address";
import type { Game, GameTypes } from "../game";
import { type JoinOptions, join, resume } from "../join";
import { memory } from "../memory";
import type { Room } from "../room";
import { button, element, form, problemLine, setText } from "./dom";
import { listings } from "./listings";
import { field, optionFields } from "./options";
import { adoptStyles } from "./theme";

const styles = `
.tickwire-room-list[aria-busy="true"] .tickwire-button { opacity: 0.5; cursor: progress; }
.tickwire-room-list .tickwire-problem:not(:empty) { position: sticky; top: 0; background: var(--_panel); }
.tickwire-room-list summary { cursor: pointer; font-weight: 600; padding: 9px 0; }
.tickwire-room-list details { border-block: 1px solid var(--_line); }
.tickwire-quick { display: grid; gap: 10px; grid-template-columns: minmax(0, 1fr); }
.tickwire-create { display: grid; gap: 8px; padding-bottom: 12px; }
.tickwire-field { display: flex; align-items: center; justify-content: space-between; gap: 12px; min-height: 36px; }
.tickwire-field > [type="text"] { flex: 1; }
.tickwire-field > [type="number"], .tickwire-field > select { width: 6.5em; }
.tickwire-check { width: 22px; height: 22px; margin: 0; accent-color: var(--_accent); }
.tickwire-code-input:not(:placeholder-shown) { text-transform: uppercase; letter-spacing: 0.1em; }
.tickwire-listings { max-height: 200px; overflow: auto; }
.tickwire-summary { flex: 1; min-width: 0; }
`;

export interface RoomListOptions<T extends GameTypes = GameTypes> {
  /** The default is the page's title. */
  title?: string;
  /** A line or two about the game. */
  about?: string;
  /** The game's options that a new room's creator may set, each with its label. The default is all. */
  labels?: { [Name in keyof T["options"]]?: string };
  /** Number options to pick from a list, each with the names of its values from 0 up. */
  choices?: { [Name in keyof T["options"]]?: readonly string[] };
  /** The label of a button that runs a room in this page. The default is no such button. */
  local?: string;
  /** The server's origin, if it is not the page's. */
  server?: string;
  parent?: Element;
}

/**
 * Lets the player choose a room, and resolves once they are in it. It asks nothing if the page holds
 * a seat from before a reload, or has a `?room=` or `?replay=` that opens. It shows refusals, and never rejects.
 */
export async function roomList<T extends GameTypes>(game: Game<T>, options: RoomListOptions<T> = {}): Promise<Room<T>> {
  adoptStyles(styles);
  const { title = document.title, about = "", server, parent = document.body } = options;
  const savedName = memory("localStorage", "name");
  const name = element("input", "input", { type: "text", value: savedName.get(), placeholder: "Player", dir: "auto" });
  const code = element("input", "input code-input", {
    value: pageOption("room") ?? "",
    placeholder: "Room code",
    ariaLabel: "Room code",
    required: true,
    autocomplete: "off",
    spellcheck: false,
  });
  const isPrivate = element("input", "check", { type: "checkbox" });
  const chosen = optionFields(
    game.defaultOptions ?? {},
    options.labels as Record<string, string> | undefined,
    options.choices,
  );
  const progress = element("p", "note", { role: "status" }, "Connecting…");
  const problem = problemLine();
  const heading = element("h1", "title", {}, title);
  const panel = element("section", "widget panel room-list", { ariaLabel: title, tabIndex: -1 }, heading, progress);
  parent.append(panel);

  let joined: Room<T> | undefined = await resume(game, { server });
  let finish = () => {};
  const enter = async (how: JoinOptions<T>) => {
    if (panel.ariaBusy === "true") return;
    panel.ariaBusy = "true";
    savedName.set(name.value);
    setText(progress, "Connecting…");
    await problem.attempt(async () => {
      const joining = join(game, { server, name: name.value, ...how });
      joined = await joining.catch((error) => Promise.reject(chosen.relabel(error)));
      finish();
    });
    setText(progress, "");
    panel.ariaBusy = "false";
  };
  if (!joined && (pageOption("room") ?? pageOption("replay"))) await enter({});

  if (!joined) {
    forgetInvitation();
    const settings = () => (game.defaultOptions ? (chosen.read() as Partial<T["options"]>) : undefined);
    const create = () => enter({ create: isPrivate.checked ? "private" : "public", options: settings() });
    const byCode = (spectate: boolean) => code.reportValidity() && enter({ room: code.value, spectate });
    const rooms = listings(game, server, (values) => chosen.describe(values as Record<string, unknown>), enter);
    const submit = (label: string, classes = "") => element("button", `button ${classes}`, {}, label);
    const watch = button("Watch", () => byCode(true));
    const creation = form("create", create, ...chosen.fields, field("Private", isPrivate), submit("Create"));
    setText(progress, "");
    panel.append(
      element("p", "note", {}, about),
      problem.line,
      form("quick", () => enter({}), field("Your name", name), submit("Quick play", "primary")),
      ...(options.local ? [button(options.local, () => enter({ local: true, options: settings() }))] : []),
      form("actions", () => byCode(false), code, submit("Join"), watch),
      element("details", "", {}, element("summary", "", {}, "New room"), creation),
      rooms.element,
      progress,
    );
    panel.focus({ preventScroll: true });
    await new Promise<void>((resolve) => {
      finish = resolve;
    });
    rooms.stop();
  }
  panel.remove();
  return joined as Room<T>;
}
