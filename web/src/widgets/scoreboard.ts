import type { GameTypes, Player } from "../game";
import type { Room } from "../room";
import { element, rows, setText } from "./dom";
import { follow, playerRow } from "./players";
import { teamScores } from "./teams";
import { adoptStyles } from "./theme";

const styles = `
.tickwire-scoreboard {
  top: 12px; right: 12px; z-index: 5; width: 190px; margin: 0; padding: 8px 12px; gap: 2px;
  font-size: 14px; pointer-events: none;
}
.tickwire-scoreboard:empty { display: none; }
@media (max-width: 600px), (max-height: 450px) {
  .tickwire-scoreboard { top: 8px; right: 8px; width: 140px; padding: 4px 8px; gap: 0; font-size: 12px; }
}
`;

/** Adds a live list of the teams' scores and every player's, best first. It hides in the lobby and at the results. */
export function scoreboard<T extends GameTypes>(room: Room<T>, parent: Element = document.body): HTMLElement {
  adoptStyles(styles);
  const list = parent.appendChild(element("ol", "widget list scoreboard", { ariaLabel: "Scores" }));
  const showPlayers = rows<Player>(
    list,
    (player) => player.id,
    () => {
      const score = element("span", "score");
      const { row, show } = playerRow(room, score);
      const update = (player: Player) => {
        show(player);
        setText(score, String(player.score));
      };
      return { element: row, update };
    },
  );
  const teams = element("li", "teams");
  const showTeams = teamScores(room, teams);
  follow(room, list, () => {
    list.hidden = room.match.phase !== "playing" && room.match.phase !== "countdown";
    showPlayers([...room.players].sort((a, b) => b.score - a.score || a.seat - b.seat));
    if (showTeams(room.players)) list.append(teams);
    else teams.remove();
  });
  return list;
}
