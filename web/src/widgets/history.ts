import { accounts } from "../account";
import { fetchHistory, type HistoryPage, type PastResult } from "../account-scores";
import { type CardOptions, card, keepFresh, newestOnly } from "./card";
import { button, element, sentence, setText } from "./dom";
import { adoptStyles } from "./theme";

const styles = `
.tickwire-history li { flex-wrap: wrap; justify-content: end; }
.tickwire-history .tickwire-name { min-width: 5em; }
.tickwire-history time { display: block; white-space: normal; }
.tickwire-history .tickwire-tags { white-space: pre; text-align: right; }
.tickwire-history .tickwire-score { min-width: 1.6em; text-align: right; }
.tickwire-watch { display: grid; place-items: center; text-decoration: none; }
.tickwire-history [data-outcome="victory"] .tickwire-tags { color: var(--tickwire-victory, #ffd75e); }
`;

export interface HistoryOptions extends CardOptions {
  /** The titles to show for games' names. With only one, it shows that game alone. */
  games?: Record<string, string>;
  /** How many results a page has. The default is 5. */
  limit?: number;
  /** Where a game's page is, for links to replays. The default is this page if it is a game's, or else `/NAME/`. */
  pageOf?: (game: string) => string;
}

const outcomes = { victory: "Victory", defeat: "Defeat", draw: "Draw" };

const usualPage = (game: string) =>
  document.querySelector(`link[rel=tickwire-local][data-game="${CSS.escape(game)}"]`) ? location.pathname : `/${game}/`;

function replayLink(id: string, page: string, label: string): HTMLElement {
  const url = new URL(page, location.href);
  url.searchParams.set("replay", id);
  return element("a", "button small watch", { href: url.href, ariaLabel: label }, "Replay");
}

function rowOf(
  { id, at, score, place, players, outcome, replay }: PastResult,
  title: string,
  page: string,
): HTMLElement {
  const when = new Date(at).toLocaleString(undefined, { dateStyle: "short", timeStyle: "short" });
  const row = element(
    "li",
    "",
    {},
    element("span", "name", {}, title, element("time", "note", { dateTime: at }, when)),
    element("span", "tags", {}, outcome && players > 1 ? `${outcomes[outcome]}\n${place} of ${players}` : ""),
    element("span", "score", {}, score.toLocaleString()),
  );
  if (replay) row.append(replayLink(id, page, `Replay of ${title}, ${when}`));
  row.dataset.outcome = outcome ?? "";
  return row;
}

/** Adds the player's own results, newest first, with pages and links to their replays. */
export function matchHistory(options: HistoryOptions = {}): HTMLElement {
  const { games = {}, limit = 5, pageOf = usualPage, server, parent } = options;
  adoptStyles(styles);
  const titles = new Map(Object.entries(games));
  const game = titles.size === 1 ? Object.keys(games)[0] : undefined;
  let trail: string[] = []; // the cursors that lead to the page that is shown
  let next: string | undefined;

  const list = element("ol", "list", { ariaLabel: "Results" });
  const note = element("p", "note", { role: "status" }, "Loading…");
  const newer = button("Newer", () => go(trail.slice(0, -1)), "small");
  const older = button("Older", () => next && go([...trail, next]), "small");
  const paging = element("div", "actions", { hidden: true }, newer, older);

  const render = (page: HistoryPage, text: string) => {
    next = page.next;
    list.replaceChildren(
      ...page.results.map((result) => rowOf(result, titles.get(result.game) ?? result.game, pageOf(result.game))),
    );
    setText(note, text);
    newer.disabled = trail.length === 0;
    older.disabled = !next;
    paging.hidden = newer.disabled && older.disabled;
  };
  const show = newestOnly<HistoryPage>(
    (page) => render(page, page.results.length > 0 ? "" : "Play a game, and your results appear here."),
    (error) => render({ results: [] }, sentence(error)),
  );
  const go = (to: string[]) => {
    trail = to;
    next = undefined;
    show(fetchHistory({ game, after: trail.at(-1), limit, server }));
  };

  const widget = card("history", "Your history", parent);
  widget.append(list, note, paging);
  const unsubscribe = accounts(server).onChange(() => {
    trail = [];
    if (!widget.isConnected) unsubscribe();
  });
  keepFresh(widget, server, () => go(trail));
  return widget;
}
