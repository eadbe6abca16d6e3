import type { GameTypes, Player } from "../game";
import { memory } from "../memory";
import type { Room } from "../room";
import { countdown } from "./countdown";
import { button, element, problemLine, reveal, rows, setText } from "./dom";
import { follow, leaveButton, playerRow } from "./players";
import { adoptStyles } from "./theme";

const styles = `
.tickwire-heading { display: flex; align-items: baseline; justify-content: space-between; gap: 12px; }
.tickwire-invite { display: grid; gap: 6px; grid-template-columns: minmax(0, 1fr); }
.tickwire-code { font-size: 1.5em; letter-spacing: 0.14em; color: var(--_accent); user-select: all; }
.tickwire-invite .tickwire-input { color: var(--_muted); }
`;

export interface LobbyOptions {
  /** The label of a button that seats a second player at this screen: see `Room.companions`. */
  addPlayer?: string;
  parent?: Element;
}

/** Adds what players see before a match: who is here, the invitation, the host's buttons, and the countdown. */
export function lobby<T extends GameTypes>(room: Room<T>, options: LobbyOptions = {}): HTMLElement {
  adoptStyles(styles);
  const { parent = document.body } = options;
  const problem = problemLine();
  const count = element("p", "count", { role: "status" });
  const list = element("ul", "list", { ariaLabel: "Players" });
  const hint = element("p", "note", { role: "status" });
  const start = button("Start", () => problem.attempt(() => room.start()), "primary");
  const second = secondSeat(room, () => render());
  const add = button(options.addPlayer ?? "", () => problem.attempt(second.take));
  const panel = element("section", "widget panel lobby", { ariaLabel: "Lobby", tabIndex: -1, hidden: true });
  panel.append(element("div", "heading", {}, element("h2", "title", {}, "Lobby"), count));
  if (room.code) panel.append(invitation(room));
  panel.append(list, add, hint, problem.line, element("div", "actions", {}, start, leaveButton(room)));

  const isHost = () => room.seat >= 0 && room.seat === room.match.host;
  const showPlayers = rows<Player>(
    list,
    (player) => player.id,
    (player) => {
      const kick = button("Kick", () => problem.attempt(() => room.kick(player)), "small");
      const { row, show } = playerRow(room, kick);
      const update = () => {
        const loading = room.match.phase === "loading";
        show(player, player.seat === room.match.host && "host", loading && (player.ready ? "ready" : "loading"));
        kick.hidden = !isHost() || player.seat === room.seat;
        kick.ariaLabel = `Kick ${player.name}`;
      };
      return { element: row, update };
    },
  );

  const render = () => {
    const { phase, minPlayers } = room.match;
    const waiting = phase === "waiting";
    const isFull = room.players.length >= room.game.maxPlayers;
    showPlayers([...room.players].sort((a, b) => a.seat - b.seat));
    setText(count, `${room.players.length} of ${room.game.maxPlayers} players`);
    setText(hint, hintFor(room));
    start.hidden = !waiting || !isHost();
    start.disabled = room.players.length < minPlayers;
    add.hidden = !options.addPlayer || !waiting || isFull || room.seat < 0 || second.isTaken();
    reveal(panel, waiting || phase === "loading");
  };
  follow(room, parent.appendChild(panel), render);
  countdown(room, parent);
  if (options.addPlayer && second.wasTaken()) void problem.attempt(second.take);
  return panel;
}

function hintFor<T extends GameTypes>({ match, players, seat }: Room<T>): string {
  const missing = match.minPlayers - players.length;
  if (match.phase === "loading") return "Loading…";
  if (missing > 0) return `Waiting for ${missing} more ${missing === 1 ? "player" : "players"}.`;
  if (seat < 0) return "You are watching. The host starts the match.";
  return seat === match.host ? "" : "Waiting for the host to start.";
}

function invitation<T extends GameTypes>(room: Room<T>): HTMLElement {
  const link = element("input", "input", { value: room.inviteLink, readOnly: true, ariaLabel: "Invite link" });
  const copy = button("Copy link", async () => {
    link.select();
    try {
      await navigator.clipboard.writeText(room.inviteLink);
      setText(copy, "Copied");
      setTimeout(() => setText(copy, "Copy link"), 2000);
    } catch {
      link.focus(); // a plain-http page has no clipboard, so the link is left selected
    }
  });
  copy.ariaLive = "polite";
  const label = element("span", "note", {}, room.isPrivate ? "Private room's code" : "Room code");
  const code = element("p", "heading", {}, label, element("b", "code", {}, room.code));
  return element("div", "invite", {}, code, element("div", "actions", {}, link, copy));
}

/** The seat of a second player at this screen, which the page must ask for again after a reload. */
function secondSeat<T extends GameTypes>(room: Room<T>, changed: () => void) {
  const saved = memory("sessionStorage", `second-seat:${room.game.name}`);
  const owner = `${room.code}:${room.player(room.seat)?.id}`;
  let asking = false;
  return {
    isTaken: () => asking || room.companions.length > 0,
    wasTaken: () => room.code !== "" && saved.get() === owner,
    async take(): Promise<void> {
      asking = true;
      changed();
      try {
        const added = await room.addPlayer();
        saved.set(owner);
        added.onStatus((status) => {
          if (status === "closed") saved.set("");
          changed();
        });
      } finally {
        asking = false;
        changed();
      }
    },
  };
}
