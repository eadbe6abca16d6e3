import type { GameTypes, Standing } from "../game";
import type { Room } from "../room";
import { button, element, problemLine, reveal, rows, setText } from "./dom";
import { follow, leaveButton, playerRow } from "./players";
import { teamScores } from "./teams";
import { adoptStyles } from "./theme";

const styles = `
.tickwire-results .tickwire-title { font-size: 2.4em; text-align: center; overflow-wrap: anywhere; }
.tickwire-results > .tickwire-note { text-align: center; }
.tickwire-results .tickwire-score { min-width: 1.5em; text-align: right; font-size: 1.2em; }
.tickwire-results[data-outcome="victory"] .tickwire-title { color: var(--tickwire-victory, #ffd75e); }
.tickwire-results[data-outcome="defeat"] .tickwire-title { color: var(--_danger); }
`;

const headlines = { victory: "Victory!", defeat: "Defeat", draw: "Draw" };

/** Adds what players see after a match: how it ended for them, the standings, and a vote for a rematch. */
export function results<T extends GameTypes>(room: Room<T>, parent: Element = document.body): HTMLElement {
  adoptStyles(styles);
  const problem = problemLine();
  const headline = element("h2", "title", { ariaLive: "polite" });
  const list = element("ol", "list", { ariaLabel: "Standings" });
  const votes = element("p", "note", { role: "status" });
  const here = () => [room, ...room.companions].filter(({ seat }) => seat >= 0);
  const vote = () => Promise.all(here().map((player) => player.rematch()));
  const rematch = button("Rematch", () => problem.attempt(vote), "primary");
  const start = button("Start now", () => problem.attempt(() => room.start()));
  const actions = element("div", "actions", {}, rematch, start, leaveButton(room));
  const panel = element("section", "widget panel results", { ariaLabel: "Results", tabIndex: -1, hidden: true });
  const teams = element("p", "teams");
  const showTeams = teamScores(room, teams);
  panel.append(headline, teams, list, votes, problem.line, actions);

  const showStandings = rows<Standing>(
    list,
    (standing) => standing.player,
    () => {
      const score = element("span", "score");
      const { row, show } = playerRow(room, score);
      const update = ({ player: id, name, seat, team, score: points, outcome, bot }: Standing) => {
        const player = room.players.find((other) => other.id === id);
        const ending = room.companions.length > 0 && outcome;
        const line = { name, seat, team, id, dropped: player?.dropped, bot: player?.bot ?? bot };
        show(line, ending, player ? player.ready && !bot && "ready" : "left");
        setText(score, String(points));
      };
      return { element: row, update };
    },
  );

  follow(room, parent.appendChild(panel), () => {
    const { phase, standings, host, minPlayers } = room.match;
    const me = room.player(room.seat);
    // Players who share a screen need to hear which of them won.
    const own = here().length === 1 ? standings.find(({ player }) => player === me?.id) : undefined;
    const present = room.players.filter(({ dropped }) => !dropped);
    const voters = present.filter(({ bot }) => !bot);
    const ready = voters.filter((player) => player.ready).length;
    const voted = me?.ready === true;
    showStandings(standings);
    teams.hidden = !showTeams(standings);
    panel.dataset.outcome = own?.outcome ?? "";
    setText(headline, own ? headlines[own.outcome] : verdict(standings));
    const tally = ready > 0 ? `${ready} of ${voters.length} ready for a rematch.` : "";
    if (!room.replay) setText(votes, present.length < minPlayers ? `A rematch needs ${minPlayers} players.` : tally);
    setText(rematch, voted ? "Waiting…" : "Rematch");
    rematch.hidden = !me || Boolean(room.replay);
    rematch.ariaPressed = String(voted);
    start.hidden = !voted || rematch.hidden || room.seat !== host || present.length < minPlayers;
    reveal(panel, phase === "results");
  });
  return panel;
}

function verdict([first]: readonly Standing[]): string {
  if (!first) return "";
  if (first.outcome === "draw") return headlines.draw;
  // The marks keep a right-to-left name from turning the sentence round.
  return first.team ? `Team ${first.team} wins` : `\u2068${first.name}\u2069 wins`;
}
