import { count, duration, percent, tickTime, traffic } from "./format.js";

/**
 * @typedef {import("./api.js").Reading} Reading
 * @typedef {import("./api.js").Sample & { at: number }} Point
 * @typedef {{ color: string, points: Point[], live: boolean }} Line
 * @typedef {{ title: string, value: (reading: Reading) => number, format: import("./format.js").Format, least: number }} Measure
 */

/** The most seconds that a graph covers, which is what a server keeps. */
export const longestSpan = 600;

/** @type {Measure[]} */
const measures = [
  { title: "Players", value: (r) => r.players, format: count, least: 2 },
  { title: "Rooms", value: (r) => r.rooms, format: count, least: 2 },
  { title: "Mean tick time", value: tickTime, format: duration, least: 1e-4 },
  { title: "Sent", value: (r) => r.bytesOut, format: traffic, least: 100 },
  { title: "Received", value: (r) => r.bytesIn, format: traffic, least: 100 },
  { title: "Late ticks", value: (r) => r.lateTicks / r.ticks || 0, format: percent, least: 0.01 },
];

export const seconds = () => Date.now() / 1000;

/**
 * Adds a graph for each measure, and returns the function that draws them, with a line for each server.
 * @param {HTMLElement} parent
 * @returns {(lines: Line[]) => void}
 */
export function addGraphs(parent) {
  const graphs = measures.map((measure) => {
    const figure = parent.appendChild(document.createElement("figure"));
    const caption = figure.appendChild(document.createElement("figcaption"));
    caption.textContent = measure.title;
    const total = caption.appendChild(document.createElement("b"));
    return { measure, total, canvas: figure.appendChild(document.createElement("canvas")) };
  });
  return (lines) => {
    const now = sum(lines.filter((line) => line.live));
    for (const { measure, total, canvas } of graphs) {
      total.textContent = measure.format(measure.value(now));
      draw(canvas, measure, lines);
    }
  };
}

/**
 * Adds up the newest point of each line.
 * @param {Line[]} lines
 */
export function sum(lines) {
  const total = { rooms: 0, players: 0, ticks: 0, lateTicks: 0, busy: 0, bytesIn: 0, bytesOut: 0 };
  for (const key of /** @type {(keyof Reading)[]} */ (Object.keys(total))) {
    for (const line of lines) total[key] += line.points.at(-1)?.[key] ?? 0;
  }
  return total;
}

/** @param {number} value */
function roundUp(value) {
  const power = 10 ** Math.floor(Math.log10(value));
  return power * ([1, 2, 4, 6, 8].find((step) => step * power >= value) ?? 10);
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Measure} measure
 * @param {Line[]} lines
 */
function draw(canvas, measure, lines) {
  const [width, height, now] = [canvas.clientWidth, canvas.clientHeight, seconds()];
  canvas.width = width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.scale(devicePixelRatio, devicePixelRatio);

  const points = lines.flatMap((line) => line.points);
  const top = roundUp(points.reduce((most, point) => Math.max(most, measure.value(point)), measure.least));
  const minutes = Math.ceil(points.reduce((most, point) => Math.max(most, now - point.at), 1) / 60);
  const [left, bottom] = [56, height - 16];
  const x = (/** @type {number} */ at) => width - ((now - at) / (60 * minutes)) * (width - left);
  const y = (/** @type {number} */ value) => bottom - (value / top) * (bottom - 10);

  context.font = "11px system-ui, sans-serif";
  context.fillStyle = getComputedStyle(canvas).color;
  context.fillText(`${minutes} min ago`, left, height - 2);
  context.textAlign = "right";
  context.fillText("now", width, height - 2);
  for (const value of [0, top / 2, top]) {
    context.globalAlpha = 0.25;
    context.fillRect(left, Math.round(y(value)), width, 1);
    context.globalAlpha = 1;
    context.fillText(measure.format(value), left - 6, y(value) + 4);
  }
  context.lineWidth = 1.5;
  context.lineJoin = "round";
  for (const line of lines) {
    context.beginPath();
    for (const point of line.points) context.lineTo(x(point.at), y(measure.value(point)));
    context.strokeStyle = line.color;
    context.stroke();
  }
}
