import { isForPage } from "./keyboard";
import type { Stats } from "./netcode";
import type { Room } from "./room";
import { element, setText } from "./widgets/dom";
import { adoptStyles } from "./widgets/theme";

const styles = `
.tickwire-overlay {
  inset: 0 auto 0 12px; margin: auto; z-index: 40; width: 330px; max-width: calc(100vw - 24px); height: fit-content;
  display: grid; gap: 4px; padding: 10px 12px; font: 12px/1.25 ui-monospace, monospace; pointer-events: none;
}
.tickwire-graph { display: grid; grid-template-columns: 104px minmax(0, 1fr); align-items: center; }
.tickwire-graph b { display: block; font-size: 13px; white-space: nowrap; }
.tickwire-graph canvas { width: 100%; height: min(32px, 7vh); border-radius: 4px; background: var(--_well); }
`;

const sampleMs = 200;
const samplesShown = 100;

interface Measure {
  label: string;
  unit: string;
  color: string;
  /** The least range that the graph covers, so that a calm link looks calm. */
  span: number;
  /** Whether the graph follows the values, and does not start from zero. */
  floats?: boolean;
  read(now: Stats, before: Stats, seconds: number): number;
}

const rate = (total: "bytesDown" | "bytesUp" | "corrections") => (now: Stats, before: Stats, seconds: number) =>
  Math.max(0, now[total] - before[total]) / seconds;

const measures: readonly Measure[] = [
  { label: "Ping", unit: "ms", color: "#6cb8ff", span: 50, read: (now) => now.rttMs },
  { label: "Jitter", unit: "ms", color: "#c084fc", span: 20, read: (now) => now.jitterMs },
  { label: "Loss", unit: "%", color: "#f87171", span: 10, read: (now) => now.loss * 100 },
  { label: "Down", unit: "B/s", color: "#4ade80", span: 1000, read: rate("bytesDown") },
  { label: "Up", unit: "B/s", color: "#5eead4", span: 1000, read: rate("bytesUp") },
  { label: "Delay", unit: "ms", color: "#fde047", span: 100, read: (now) => now.interpolationDelayMs },
  { label: "Clock offset", unit: "ms", color: "#f9a8d4", span: 10, floats: true, read: (now) => now.clockOffsetMs },
  { label: "Corrections", unit: "/s", color: "#fb923c", span: 10, read: rate("corrections") },
];

const transportNames = { websocket: "WebSocket", webtransport: "WebTransport", local: "Local room" };

let watched: Room | undefined;
let close: (() => void) | undefined;

/** Lets the Backquote key show a room's link as live graphs. While hidden, it is one key listener. */
export function offerOverlay(room: Room): void {
  watched = room;
  addEventListener("keydown", toggle);
}

function toggle(event: KeyboardEvent): void {
  if (event.code !== "Backquote" || event.repeat || isForPage(event)) return;
  close?.();
  close = close ? undefined : open(() => (watched as Room).stats());
}

function open(readStats: () => Stats): () => void {
  adoptStyles(styles);
  const link = element("b");
  const fallback = element("p", "problem");
  const graphs = measures.map(graph);
  const rows = graphs.map(({ row }) => row);
  const panel = element("section", "widget overlay", { ariaLabel: "Network" }, link, fallback, ...rows);
  document.body.append(panel);

  let before = readStats();
  let sampledAt = performance.now() - sampleMs;
  const sample = () => {
    const now = readStats();
    const time = performance.now();
    setText(link, `${now.connected ? transportNames[now.transport] : "Not connected"} ${now.room && `· ${now.room}`}`);
    setText(fallback, now.fallback && `No WebTransport: ${now.fallback}`);
    for (const { add } of graphs) add(now, before, Math.max(time - sampledAt, 1) / 1000);
    before = now;
    sampledAt = time;
  };
  sample();
  const timer = setInterval(sample, sampleMs);
  return () => {
    clearInterval(timer);
    panel.remove();
  };
}

function graph(measure: Measure) {
  const figure = element("b");
  const canvas = element("canvas", "", { width: 400, height: 64, ariaHidden: "true" });
  const row = element("div", "graph", {}, element("span", "", {}, measure.label, figure), canvas);
  figure.style.color = measure.color;
  const values: number[] = [];
  const add = (now: Stats, before: Stats, seconds: number) => {
    const value = measure.read(now, before, seconds);
    if (values.push(value) > samplesShown) values.shift();
    setText(figure, `${value.toFixed(Math.abs(value) < 100 ? 1 : 0)} ${measure.unit}`);
    plot(canvas, values, measure);
  };
  return { row, add };
}

function plot(canvas: HTMLCanvasElement, values: readonly number[], { color, span, floats }: Measure): void {
  const { width, height } = canvas;
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  const least = floats ? Math.min(...values) : 0;
  const most = Math.max(...values);
  const range = Math.max(span, (most - least) * 1.2);
  const bottom = floats ? (least + most - range) / 2 : 0;
  const xOf = (i: number) => width * (1 - (values.length - 1 - i) / (samplesShown - 1));

  context.clearRect(0, 0, width, height);
  context.beginPath();
  for (const [i, value] of values.entries()) context.lineTo(xOf(i), (height - 2) * (1 - (value - bottom) / range));
  context.strokeStyle = color;
  context.lineWidth = 3;
  context.lineJoin = "round";
  context.stroke();
  context.lineTo(width, height);
  context.lineTo(xOf(0), height);
  context.fillStyle = `${color}33`;
  context.fill();
}
