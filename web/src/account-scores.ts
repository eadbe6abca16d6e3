import { Api } from "./account-api";
import type { Standing } from "./game";

interface PageQuery {
  /** The `next` of an earlier page. */
  after?: string;
  /** 1 to 100. The default is 10. */
  limit?: number;
  /** The server's origin, if it is not the page's. */
  server?: string;
}

/** With none of `after`, `before` and `around`, it asks for the top. */
export interface BoardQuery extends PageQuery {
  /** The default is "all". A week begins on Monday at 00:00 UTC. */
  period?: "all" | "week";
  /** The `previous` of an earlier page. */
  before?: string;
  around?: "me";
}

export interface BoardRow {
  /** Equal scores share a rank. */
  readonly rank: number;
  readonly name: string;
  readonly score: number;
  readonly guest: boolean;
  readonly mine: boolean;
}

export interface BoardPage {
  readonly ranking: "best" | "total";
  /** How many are on the whole board. */
  readonly players: number;
  readonly rows: readonly BoardRow[];
  readonly previous?: string;
  readonly next?: string;
}

/** Fetches a page of the leaderboard of the game with this name. */
export function fetchLeaderboard(game: string, { server, ...query }: BoardQuery = {}): Promise<BoardPage> {
  return Api.of(server).get(`games/${encodeURIComponent(game)}/leaderboard`, query);
}

export interface HistoryQuery extends PageQuery {
  /** A game's name. The default is every game. */
  game?: string;
}

export interface PastResult {
  readonly id: string;
  readonly game: string;
  /** When it ended, as `new Date` reads it. */
  readonly at: string;
  readonly score: number;
  readonly place: number;
  readonly players: number;
  /** A run of one's own has none. */
  readonly outcome?: Standing["outcome"];
  /** Whether the game's page can play it, with `?replay=` and the id. */
  readonly replay: boolean;
}

export interface HistoryPage {
  readonly results: readonly PastResult[];
  readonly next?: string;
}

/** Fetches a page of the player's results, newest first. */
export function fetchHistory({ server, ...query }: HistoryQuery = {}): Promise<HistoryPage> {
  return Api.of(server).get("account/history", query);
}
