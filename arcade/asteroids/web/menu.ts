import { leaderboard } from "tickwire";
import { find } from "../../web/shared/dom";
import { inviteButton } from "../../web/shared/invite";
import { muteButton } from "../../web/shared/sound";
import type { AsteroidsRoom } from "./room";

export function offerMenu(room: AsteroidsRoom): void {
  muteButton(find("#mute", HTMLElement));
  inviteButton(find("#invite", HTMLElement), room.inviteLink);
  offerBots(room);
  offerLeaderboard();

  // A seat that is given up has its score recorded at once. One that is only dropped is held first.
  find("#leave", HTMLAnchorElement).addEventListener("click", (event) => {
    if (room.status !== "connected" || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    room.onStatus(() => location.assign("/"));
    room.leave();
  });
}

function offerBots(room: AsteroidsRoom): void {
  const choice = find("#bots", HTMLSelectElement);
  choice.addEventListener("change", () => {
    if (room.status !== "closed") room.send("chooseBots", { difficulty: Number(choice.value) });
    choice.blur(); // or it would keep the keys
  });
  let shown = 0;
  room.onFrame(() => {
    if (shown === room.state.bots) return;
    shown = room.state.bots;
    choice.value = String(shown);
  });
}

function offerLeaderboard(): void {
  const dialog = find("#board", HTMLDialogElement);
  find("#best", HTMLElement).addEventListener("click", () => {
    const board = leaderboard({ games: { asteroids: "Asteroids" }, parent: dialog });
    dialog.showModal();
    dialog.onclose = () => {
      board.remove();
      find("details", HTMLDetailsElement).open = false;
    };
  });
}
