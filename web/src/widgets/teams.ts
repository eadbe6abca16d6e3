import type { GameTypes } from "../game";
import type { Room } from "../room";
import { element, rows, setText } from "./dom";
import { adoptStyles } from "./theme";

const styles = `
.tickwire-teams { order: -1; display: flex; justify-content: center; font-size: 1.6em; margin: 0; }
.tickwire-teams .tickwire-score + .tickwire-score::before { content: ":"; margin: 0 0.4em; color: var(--_muted); }
.tickwire-results .tickwire-teams { order: 0; }
`;

/** Returns a function that shows the score of each team that some players are in, if there are two. */
export function teamScores<T extends GameTypes>(room: Room<T>, line: HTMLElement) {
  adoptStyles(styles);
  const show = rows<number>(
    line,
    (team) => team,
    (team) => {
      const score = element("span", "score", { role: "group", ariaLabel: `Team ${team}` });
      score.dataset.team = String(team);
      return { element: score, update: () => setText(score, String(room.teamScore(team))) };
    },
  );
  return (players: readonly { team: number }[]): boolean => {
    const teams = [...new Set(players.map(({ team }) => team))].filter(Boolean).sort((a, b) => a - b);
    show(teams);
    return teams.length > 1;
  };
}
