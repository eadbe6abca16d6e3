import type { Connection } from "./connection";
import type { Game } from "./game";
import { memory } from "./memory";

// A seat's token is stored only while the page is away, so that a duplicated tab does not take it.

export interface HeldSeat {
  readonly room: string;
  readonly token: number[];
}

const stored = (game: Game) => memory("sessionStorage", `seat:${game.name}`);

export function takeHeldSeat(game: Game): HeldSeat | undefined {
  const seat = stored(game).get();
  stored(game).set("");
  return seat ? JSON.parse(seat) : undefined;
}

const storeSeat = (game: Game, seat: HeldSeat) => stored(game).set(JSON.stringify(seat));

/** Keeps a seat through another reload, which a newer build can cause, until the result is called. */
export function keepWhileJoining(game: Game, seat: HeldSeat): () => void {
  const store = () => storeSeat(game, seat);
  addEventListener("pagehide", store);
  return () => removeEventListener("pagehide", store);
}

const keepers = new Map<string, Connection>();

/** Makes a reload return to the seat of this page's first open connection to a game. */
export function keepSeat(connection: Connection): void {
  if (keepers.size === 0) {
    addEventListener("pagehide", () => {
      for (const { game, closed, crashed, code, token } of keepers.values()) {
        if (!closed || crashed) storeSeat(game, { room: code, token });
      }
    });
    addEventListener("pageshow", ({ persisted }) => {
      for (const { game } of persisted ? keepers.values() : []) takeHeldSeat(game);
    });
  }
  if (keepers.get(connection.game.name)?.closed !== false) keepers.set(connection.game.name, connection);
}
