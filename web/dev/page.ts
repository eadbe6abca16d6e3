// `tickwire dev` adds this script to every page. The SDK itself follows a room into a new build; this
// shows problems, and reloads a page that the SDK cannot bring up to date.

import type { Room } from "../src/room";
import { followStatus, type Problem, type Status } from "./board";
import { showProblem } from "./problem";

const { tickwirePage = "", version } = document.querySelector<HTMLElement>("script[data-tickwire-page]")?.dataset ?? {};
const localRules = document.querySelector<HTMLLinkElement>("link[rel=tickwire-local]");
const currentRoom = () => (globalThis as { tickwire?: { room: Room } }).tickwire?.room;

let latest: Status | undefined;
let panic: Problem | undefined;

addEventListener("tickwire:panic", (event) => {
  panic = { title: "The rules panicked in this page. Save a fix to play on.", detail: (event as CustomEvent).detail };
  showProblem(panic);
});

function needsReload(status: Status): boolean {
  if (!status.build) return false;
  const page = status.pages?.[tickwirePage];
  if (page?.version !== version) return true;
  if (!latest || latest.build === status.build) return false;
  const room = currentRoom();
  const ended = room?.status === "closed" && room.error?.reason !== "left";
  const runsHere = room?.status === "connected" && room.code === "";
  // With no server in between, the room is gone. The page may also have failed before it had one.
  return (
    !latest.build || panic !== undefined || ended || (runsHere && localRules?.getAttribute("href") !== page?.rules)
  );
}

followStatus((status) => {
  if (needsReload(status)) return location.reload();
  const rules = status.pages?.[tickwirePage]?.rules;
  if (localRules && rules) localRules.href = rules;
  latest = status;
  showProblem(status.problem ?? panic);
});

// The inspector restarts a room under the same code.
const restarts = setInterval(() => {
  const room = currentRoom();
  if (room?.error?.message !== "the room was restarted") return;
  clearInterval(restarts);
  const url = new URL(location.href);
  url.searchParams.set("room", room.code);
  history.replaceState(history.state, "", url);
  location.reload();
}, 200);
