import { startOver } from "../address";
import type { GameTypes } from "../game";
import type { Room } from "../room";
import { button, element, setText } from "./dom";
import { markSeat } from "./theme";

interface PlayerLine {
  readonly id: number;
  readonly seat: number;
  readonly name: string;
  readonly team: number;
  readonly dropped?: boolean;
  /** A bot's difficulty, or true if that is not known. */
  readonly bot?: number | boolean;
}

const botTags: Record<string, string> = { 1: "easy bot", 2: "bot", 3: "hard bot", true: "bot" };

/** One player's line in a list: colour, name, tags, and then whatever the widget adds. */
export function playerRow<T extends GameTypes>(room: Room<T>, ...extras: Node[]) {
  const name = element("bdi", "name");
  const tags = element("span", "tags");
  const row = element("li", "player", {}, name, tags, ...extras);
  const show = (player: PlayerLine, ...labels: (string | false | undefined)[]) => {
    const mine = player.id === room.player(room.seat)?.id;
    markSeat(row, player.seat, mine);
    row.dataset.team = String(player.team);
    row.classList.toggle("tickwire-dropped", player.dropped === true);
    setText(name, player.name);
    setText(
      tags,
      [mine && !room.replay && "you", botTags[String(player.bot)], ...labels, player.dropped && "away"]
        .filter(Boolean)
        .join(" · "),
    );
  };
  return { row, show };
}

/** Renders now and whenever the players or the match change, and removes the widget when the room ends. */
export function follow<T extends GameTypes>(room: Room<T>, widget: HTMLElement, render: () => void): void {
  const update = () => (room.error ? widget.remove() : render());
  update();
  room.onChange(update);
  room.onStatus(update);
}

/** Gives up every seat at this screen, and goes back to the start. */
export function leaveButton<T extends GameTypes>(room: Room<T>): HTMLButtonElement {
  return button("Leave", () => {
    room.onStatus(startOver);
    for (const player of [...room.companions, room]) player.leave();
  });
}
