import type { Game, GameTypes } from "../game";
import { type JoinOptions, type Listing, listRooms } from "../join";
import { button, element, rows, sentence, setText } from "./dom";

const refreshInterval = 2000;

/** The public rooms, kept fresh until `stop`. */
export function listings<T extends GameTypes>(
  game: Game<T>,
  server: string | undefined,
  describe: (options: T["options"]) => string[],
  enter: (how: JoinOptions<T>) => void,
) {
  const list = element("ul", "list listings", { ariaLabel: "Public rooms" });
  const note = element("p", "note", { role: "status" }, "Looking for rooms…");
  const showRooms = rows<Listing<T>>(
    list,
    (listing) => listing.code,
    ({ code }) => {
      const details = element("span", "note");
      const join = button("Join", () => enter({ room: code }), "small");
      const watch = button("Watch", () => enter({ room: code, spectate: true }), "small");
      join.ariaLabel = `Join ${code}`;
      watch.ariaLabel = `Watch ${code}`;
      const summary = element("span", "summary", {}, element("b", "", {}, code), " ", details);
      const update = ({ players, maxPlayers, phase, open, options }: Listing<T>) => {
        const stage = phase === "waiting" || phase === "results" ? "waiting" : "playing";
        setText(details, [`${players} of ${maxPlayers}`, stage, ...describe(options)].join(" · "));
        join.hidden = !open;
      };
      return { element: element("li", "actions", {}, summary, join, watch), update };
    },
  );

  let stopped = false;
  const refresh = async () => {
    if (stopped) return;
    try {
      const found = document.hidden ? undefined : await listRooms(game, server);
      if (found) showRooms(found);
      if (found) setText(note, found.length > 0 ? "" : "No public rooms yet. Quick play opens one.");
    } catch (error) {
      showRooms([]);
      setText(note, sentence(error));
    }
    setTimeout(refresh, refreshInterval);
  };
  void refresh();
  return {
    element: element("div", "", {}, list, note),
    stop() {
      stopped = true;
    },
  };
}
