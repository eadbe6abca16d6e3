import { type BoardPage, type BoardQuery, type BoardRow, fetchLeaderboard } from "../account-scores";
import { type CardOptions, card, keepFresh, newestOnly } from "./card";
import { button, element, sentence, setText } from "./dom";
import { adoptStyles } from "./theme";

const styles = `
.tickwire-rank { min-width: 1.4em; color: var(--_muted); font-variant-numeric: tabular-nums; text-align: right; }
.tickwire-leaderboard .tickwire-mine { box-shadow: inset 0 0 0 1px var(--_accent); }
.tickwire-leaderboard .tickwire-guest:not(.tickwire-mine) .tickwire-name { color: var(--_muted); }
`;

export interface LeaderboardOptions extends CardOptions {
  /** Each game's name, with its title. With more than one, the player chooses. */
  games: Record<string, string>;
  /** How many rows a page has. The default is 10. */
  limit?: number;
}

function rowOf({ rank, name, score, guest, mine }: BoardRow): HTMLElement {
  return element(
    "li",
    [mine && "mine", guest && "guest"].filter(Boolean).join(" "),
    {},
    element("span", "rank", {}, rank.toLocaleString()),
    element("bdi", "name", {}, name),
    element("span", "tags", {}, mine ? "you" : ""),
    element("span", "score", {}, score.toLocaleString()),
  );
}

/** Buttons of which one is pressed, at first the first. */
function choice<Value extends string>(label: string, titles: Record<Value, string>, choose: (value: Value) => void) {
  const buttons = Object.entries<string>(titles).map(([value, title], i) => {
    const press = () => {
      for (const other of buttons) other.ariaPressed = String(other === made);
      choose(value as Value);
    };
    const made = button(title, press, "small");
    made.ariaPressed = String(i === 0);
    return made;
  });
  return element("div", "actions", { role: "group", ariaLabel: label, hidden: buttons.length < 2 }, ...buttons);
}

/** Adds a leaderboard: of all time or this week, from the top or around the player, with pages. */
export function leaderboard({ games, limit, server, parent }: LeaderboardOptions): HTMLElement {
  adoptStyles(styles);
  let game = Object.keys(games)[0] ?? "";
  let period: BoardQuery["period"] = "all";
  let place: BoardQuery = {};
  let shown: BoardPage | undefined;

  const list = element("ol", "list", { ariaLabel: "Ranks" });
  const note = element("p", "note", { role: "status" }, "Loading…");
  const higher = button("Higher", () => go({ before: shown?.previous }), "small");
  const lower = button("Lower", () => go({ after: shown?.next }), "small");
  const top = button("Top", () => go({}), "small");
  const me = button("Around me", () => go({ around: "me" }), "small");
  const paging = element("div", "actions", { hidden: true }, top, me, higher, lower);

  const render = (page: BoardPage | undefined, text: string) => {
    shown = page;
    list.replaceChildren(...(page?.rows ?? []).map(rowOf));
    setText(note, text);
    higher.disabled = !page?.previous;
    lower.disabled = !page?.next;
    paging.hidden = !page || page.rows.length === page.players;
  };
  const describe = ({ players, ranking, rows }: BoardPage) => {
    if (players === 0) return "No scores yet. Be the first.";
    const absent = place.around && !rows.some(({ mine }) => mine) ? " You are not on this board yet." : "";
    return `${players.toLocaleString()} ${players === 1 ? "player" : "players"}, by ${ranking} score.${absent}`;
  };
  const show = newestOnly<BoardPage>(
    (page) => render(page, describe(page)),
    (error) => render(undefined, sentence(error)),
  );
  const go = (to = place) => {
    place = to;
    show(fetchLeaderboard(game, { ...place, period, limit, server }));
  };

  const widget = card("leaderboard", "Leaderboard", parent);
  const gameChoice = choice("Game", games, (chosen) => {
    game = chosen;
    go({});
  });
  const periodChoice = choice("Period", { all: "All time", week: "This week" }, (chosen) => {
    period = chosen;
    go({});
  });
  widget.append(gameChoice, periodChoice, list, note, paging);
  keepFresh(widget, server, () => go());
  return widget;
}
