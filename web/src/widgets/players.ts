import type { GameTypes } from "../game";
import type { Room } from "../room";
import { element, setText } from "./dom";
import { markSeat } from "./theme";

export interface PlayerLine {
  readonly seat: number;
  readonly name: string;
  readonly dropped?: boolean;
}

/** One player's line in a list: colour, name, tags, and then whatever the widget adds. */
export function playerRow<T extends GameTypes>(room: Room<T>, ...extras: Node[]) {
  const name = element("bdi", "name");
  const tags = element("span", "tags");
  const row = element("li", "player", {}, name, tags, ...extras);
  const show = (player: PlayerLine, ...labels: (string | false | undefined)[]) => {
    const mine = player.seat === room.seat;
    markSeat(row, player.seat, mine);
    row.classList.toggle("tickwire-dropped", player.dropped === true);
    setText(name, player.name);
    setText(tags, [mine && "you", ...labels, player.dropped && "away"].filter(Boolean).join(" · "));
  };
  return { row, show };
}

/** Renders now and whenever the players or the match change, and removes the widget when the room ends. */
export function follow<T extends GameTypes>(room: Room<T>, widget: HTMLElement, render: () => void): void {
  if (room.status === "closed") return widget.remove();
  render();
  room.onChange(() => room.error || render());
  room.onStatus((status) => status === "closed" && widget.remove());
}
