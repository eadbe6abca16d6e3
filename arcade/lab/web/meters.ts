import type { Room, Stats } from "tickwire";
import type { Types } from "tickwire/lab";
import { find, setText } from "../../web/shared/dom";

const pulseSeconds = 4;
const transportNames = { websocket: "WebSocket", webtransport: "WebTransport", local: "no network" };

/** Shows what the client measures, and each snapshot as it arrives. */
export function showMeters(room: Room<Types>): void {
  const drawPulse = pulse(find("#pulse", HTMLCanvasElement), room.stats().snapshots);
  let shots = 0;
  let hits = 0;
  room.on("verdict", ({ hit }) => {
    shots++;
    if (hit) hits++;
  });

  room.onFrame((seconds) => {
    const stats = room.stats();
    drawPulse(stats.snapshots, seconds);
    const readings = {
      "#round-trip": `${stats.rttMs.toFixed(0)} ms`,
      "#one-way": `≈ ${(stats.rttMs / 2).toFixed(0)} ms`,
      "#server-time": `${(stats.serverTimeMs / 1000).toFixed(1)} s`,
      "#heartbeats": String(stats.snapshots),
      "#delay": `${stats.interpolationDelayMs.toFixed(0)} ms`,
      "#corrections": String(stats.corrections),
      "#hits": `${hits} of ${shots}`,
      "#transport": describeTransport(stats),
    };
    for (const [selector, text] of Object.entries(readings)) setText(find(selector, HTMLElement), text);
  });
}

function describeTransport({ transport, fallback }: Stats): string {
  return `Using ${transportNames[transport]}${fallback && `: ${fallback}`}`;
}

/** Returns a function that scrolls a strip on by a frame, and marks any snapshots that came in it. */
function pulse(canvas: HTMLCanvasElement, counted: number): (snapshots: number, seconds: number) => void {
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  const { width, height } = canvas;
  let beats: { at: number; bunched: boolean }[] = [];
  let now = 0;
  return (snapshots, seconds) => {
    now += seconds;
    if (snapshots > counted) beats.push({ at: now, bunched: snapshots > counted + 1 });
    counted = snapshots;
    beats = beats.filter(({ at }) => now - at < pulseSeconds);
    context.clearRect(0, 0, width, height);
    for (const { at, bunched } of beats) {
      const inset = bunched ? 0 : height / 4;
      context.fillStyle = bunched ? "#ff5a4f" : "#3ddc84";
      context.fillRect(width * (1 - (now - at) / pulseSeconds) - 5, inset, 5, height - 2 * inset);
    }
  };
}
