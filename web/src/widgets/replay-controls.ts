import { startOver } from "../address";
import type { GameTypes } from "../game";
import type { Replay } from "../replay";
import type { Room } from "../room";
import { button, element, setText } from "./dom";
import { follow } from "./players";
import { adoptStyles } from "./theme";

const styles = `
.tickwire-replay {
  inset: auto 0 max(8px, env(safe-area-inset-bottom)); margin: auto; z-index: 25; width: min(860px, 100vw - 16px);
  display: flex; flex-wrap: wrap; align-items: center; gap: 4px 6px; padding: 6px 8px; font-size: 14px;
}
.tickwire-replay > .tickwire-primary { width: 5em; padding: 0; }
.tickwire-replay > .tickwire-button:not(.tickwire-primary), .tickwire-replay select { padding: 0 10px; }
.tickwire-replay option { background: var(--_panel); }
.tickwire-replay > .tickwire-note:not(:empty) { flex: 100%; order: -2; text-align: center; }
.tickwire-timeline { flex: 1; display: flex; align-items: center; gap: 10px; padding: 0 4px; white-space: nowrap; }
.tickwire-timeline input { flex: 1; min-width: 0; height: 44px; margin: 0; accent-color: var(--_accent); touch-action: none; }
.tickwire-timeline span { font-variant-numeric: tabular-nums; }
.tickwire-viewpoint { width: 8em; text-overflow: ellipsis; }
@media (max-width: 640px) {
  .tickwire-timeline { flex-basis: calc(100% - 5em - 6px); }
  .tickwire-timeline ~ * { flex: 1 0 auto; }
  .tickwire-timeline ~ .tickwire-viewpoint { width: 0; flex-grow: 99; }
}
`;

const speeds = [0.25, 0.5, 1, 2, 4, 8];
const skip = 5; // seconds

const clock = (seconds: number) => `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;

/** Adds a bar with pause, seek and speed. Space pauses too, and the left and right arrows skip. */
export function replayControls<T extends GameTypes>(room: Room<T>, replay: Replay): void {
  adoptStyles(styles);
  const toggle = () => {
    replay.paused = !replay.paused;
  };
  const play = button("", toggle, "primary");
  const slider = timeline(replay);
  const time = element("span");
  const speed = element("select", "input", { ariaLabel: "Speed" }, ...speeds.map((s) => new Option(`${s}×`, `${s}`)));
  speed.onchange = () => {
    replay.speed = Number(speed.value);
  };
  const seat = element("select", "input viewpoint", { ariaLabel: "Watch as", hidden: !replay.ownerFields });
  seat.onchange = () => {
    replay.seat = Number(seat.value);
  };
  const bar = element("section", "widget replay", { ariaLabel: "Replay" }, play);
  bar.append(element("div", "timeline", {}, slider, time), speed, seat);
  bar.append(
    button("Save", () => save(room.game.name, replay.file)),
    button("Leave", startOver),
  );
  bar.append(element("p", "note", {}, replay.cutOff ? "This replay is cut off, and ends before its match did." : ""));

  new ResizeObserver(() => {
    document.documentElement.style.setProperty("--tickwire-replay-bar", `${bar.offsetHeight + 16}px`);
  }).observe(bar);

  let listed = "";
  follow(room, document.body.appendChild(bar), () => {
    const seats = [[-1, "Spectator"] as const, ...room.players.map(({ seat, name }) => [seat, name] as const)];
    if (listed === JSON.stringify(seats)) return; // or an open list would close at each point scored
    listed = JSON.stringify(seats);
    seat.replaceChildren(...seats.map(([number, name]) => new Option(name, String(number))));
  });
  const render = () => {
    setText(play, replay.paused ? "Play" : "Pause");
    slider.valueAsNumber = replay.position;
    slider.ariaValueText = `${clock(replay.position)} of ${clock(replay.duration)}`;
    setText(time, `${clock(replay.position)} / ${clock(replay.duration)}`);
    choose(speed, replay.speed);
    choose(seat, replay.seat);
  };
  render();
  room.onFrame(render);

  const onKey = (event: KeyboardEvent) => {
    const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const ownKey = `input:not([type=range]), select, textarea${direction ? "" : ", button, a, summary"}`;
    if (room.error) return removeEventListener("keydown", onKey, true);
    if (!direction && event.key !== " ") return;
    if (event.altKey || event.ctrlKey || event.metaKey || (event.target as Element).matches?.(ownKey)) return;
    event.preventDefault();
    if (direction) replay.position += direction * skip;
    else if (!event.repeat) toggle();
  };
  addEventListener("keydown", onKey, true);
}

function choose(select: HTMLSelectElement, value: number): void {
  if (select.value !== String(value) && document.activeElement !== select) select.value = String(value);
}

/** The replay stands still while the handle is held. */
function timeline(replay: Replay): HTMLInputElement {
  const slider = element("input", "", { type: "range", step: "any", max: `${replay.duration}`, ariaLabel: "Position" });
  slider.oninput = () => {
    replay.position = slider.valueAsNumber + 1e-6; // the end may have lost a digit on its way through text
  };
  slider.onpointerdown = () => {
    const wasPaused = replay.paused;
    const held = new AbortController();
    const release = () => {
      held.abort();
      if (replay.position < replay.duration) replay.paused = wasPaused;
    };
    replay.paused = true;
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, release, { signal: held.signal });
  };
  return slider;
}

function save(game: string, file: Blob): void {
  const href = URL.createObjectURL(file);
  element("a", "", { href, download: `${game}.replay` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
