import type { GameTypes } from "../game";
import type { Room } from "../room";
import { button, element, form, problemLine, setText } from "./dom";
import { follow } from "./players";
import { adoptStyles, markSeat } from "./theme";

const styles = `
.tickwire-chat { left: 12px; bottom: 12px; z-index: 20; max-width: calc(100vw - 24px); }
.tickwire-chat > .tickwire-button { width: 100%; border: none; background: none; text-align: left; }
.tickwire-chat[data-unread="true"] > .tickwire-button { color: var(--_accent); }
.tickwire-chat-body { display: grid; gap: 8px; grid-template-columns: minmax(0, 1fr); width: 290px; padding: 0 10px 10px; }
.tickwire-log { max-height: min(200px, 30dvh); overflow: auto; overflow-wrap: anywhere; font-size: 0.9em; }
.tickwire-log p { padding: 1px 4px; overflow: hidden; }
.tickwire-speaker { font-weight: 700; color: var(--tickwire-seat); }
`;

const linesKept = 100;

/** Adds a chat box, if the game has `Chat`. It folds away when a match starts, and Escape folds it too. */
export function chat<T extends GameTypes>(room: Room<T>, parent: Element = document.body): HTMLElement {
  if (!room.hasChat) throw new Error("the game has no chat: set Game.Chat");
  adoptStyles(styles);
  const problem = problemLine();
  const log = element("div", "log", { role: "log", ariaLabel: "Messages", tabIndex: 0 });
  const input = element("input", "input", {
    ariaLabel: "Message",
    placeholder: "Say something",
    autocomplete: "off",
    enterKeyHint: "send",
    dir: "auto",
  });
  const send = async () => {
    const text = input.value;
    if (!text.trim()) return;
    input.value = "";
    if (!(await problem.attempt(() => room.say(text)))) input.value ||= text;
  };
  const compose = form("actions", send, input, element("button", "button", {}, "Send"));
  compose.hidden = room.seat < 0;
  const body = element("div", "chat-body", {}, log, problem.line, compose);
  const toggle = button("Chat", () => {
    setOpen(Boolean(body.hidden));
    if (!body.hidden) input.focus();
  });
  const box = parent.appendChild(element("section", "widget chat", { ariaLabel: "Chat" }, toggle, body));
  box.hidden = Boolean(room.replay);

  let unread = 0;
  const setUnread = (count: number) => {
    unread = count;
    box.dataset.unread = String(unread > 0);
    setText(toggle, unread > 0 ? `Chat (${unread} new)` : "Chat");
  };
  const setOpen = (open: boolean) => {
    // The keys go back to the game.
    if (!open && box.contains(document.activeElement)) (document.activeElement as HTMLElement).blur();
    body.hidden = !open;
    toggle.ariaExpanded = String(open);
    if (open) setUnread(0);
    log.scrollTop = log.scrollHeight;
  };
  box.onkeydown = ({ key, isComposing }) => {
    if (key === "Escape" && !isComposing) setOpen(false);
  };

  room.onChat(({ seat, name, text }) => {
    const isAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 8;
    const line = element("p", "", {}, element("bdi", "speaker", {}, name), " ", element("bdi", "said", {}, text));
    markSeat(line, seat, seat === room.seat);
    log.append(line);
    if (log.children.length > linesKept) log.firstElementChild?.remove();
    if (isAtEnd) log.scrollTop = log.scrollHeight;
    if (body.hidden) setUnread(unread + 1);
  });

  let phase = room.match.phase;
  setOpen(phase === "waiting" && matchMedia("(min-width: 1100px)").matches);
  follow(room, box, () => {
    if (room.match.phase === "countdown" && phase !== "countdown") setOpen(false);
    phase = room.match.phase;
  });
  return box;
}
