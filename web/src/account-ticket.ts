import { AccountError, Api } from "./account-api";
import type { Game } from "./game";

// In milliseconds. A ticket lasts two minutes.
const freshFor = 60_000;
const patience = 5000;

/** Requests take turns, so that two joins at once do not make two guests of one newcomer. */
let latest: Promise<unknown> = Promise.resolve();

const orNothing = (ticket: Promise<string>) =>
  Promise.race([ticket, new Promise<string>((resolve) => setTimeout(resolve, patience, ""))]);

function request(game: Game, api: Api): Promise<string> {
  const ask = async () => (await api.post<{ ticket: string }>(`games/${game.name}/ticket`)).ticket;
  const askAsNewcomer = (error: unknown) => {
    if (!(error instanceof AccountError && error.reason === "signed-out")) throw error;
    api.keepToken("");
    return ask();
  };
  const ticket = latest
    .then(ask)
    .catch(askAsNewcomer)
    .catch(() => "");
  latest = orNothing(ticket);
  return ticket;
}

/**
 * Asks for a ticket now, and returns a function that waits for it, so that the game can download in
 * between. It never fails: with the empty ticket, the player plays unrecorded.
 */
export function orderTicket(game: Game, server: string | undefined): () => Promise<string> {
  const orderedAt = Date.now();
  const ticket = request(game, Api.of(server));
  return () => orNothing(Date.now() - orderedAt < freshFor ? ticket : request(game, Api.of(server)));
}
