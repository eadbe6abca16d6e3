import type { Point, Room } from "tickwire";
import { ballRadius, type Course, droneRadius, goalRadius, racerHalf, type Types } from "tickwire/lab";
import { find } from "../../web/shared/dom";
import { seatColor } from "../../web/shared/palette";
import { circle, fill, label, rectangle, segment, square, stroke } from "./shapes";

type Pen = CanvasRenderingContext2D;

const dashes = [6, 5];

function ghost(selector: string) {
  const toggle = find(selector, HTMLInputElement);
  return { toggle, color: getComputedStyle(toggle).accentColor };
}

const serverGhost = ghost("#server-ghost");
const predictionGhost = ghost("#prediction-ghost");
const rewindGhost = ghost("#rewind-ghost");

/** Something that is drawn for a while, ever fainter. */
interface Trace {
  left: number;
  readonly seconds: number;
  draw(): void;
}

/** Draws what one client sees. `player` is this page's own, whose prediction both views show. */
export function showView(canvas: HTMLCanvasElement, room: Room<Types>, player: Room<Types>): void {
  const pen = canvas.getContext("2d", { alpha: false }) as Pen;
  const { max } = room.level.bounds;
  new ResizeObserver(() => {
    canvas.width = Math.max(1, Math.round(canvas.clientWidth * Math.min(devicePixelRatio, 2)));
    canvas.height = Math.ceil((canvas.width * max.y) / max.x);
  }).observe(canvas.parentElement!);

  let traces: Trace[] = [];
  const trace = (seconds: number, draw: () => void) => traces.push({ left: seconds, seconds, draw });
  room.on("shot", ({ seat, from, to }) => trace(0.6, () => stroke(pen, segment(from, to), seatColor(seat), 3)));
  room.on("verdict", ({ hit, rewound }) => trace(1.6, () => drawVerdict(pen, hit, rewound)));

  room.onFrame((seconds) => {
    pen.setTransform(canvas.width / max.x, 0, 0, canvas.height / max.y, 0, 0);
    drawCourse(pen, room.level);
    drawEntities(pen, room, player.seat);
    if (serverGhost.toggle.checked) drawServerGhosts(pen, room);
    if (predictionGhost.toggle.checked && player.netcode.prediction) drawPrediction(pen, player);
    traces = traces.filter(({ left }) => left > 0);
    for (const fading of traces) {
      pen.globalAlpha = Math.min(1, (2 * fading.left) / fading.seconds);
      fading.draw();
      fading.left -= seconds;
    }
    pen.globalAlpha = 1;
  });
}

function drawCourse(pen: Pen, { bounds: { max }, walls }: Course): void {
  pen.fillStyle = "#101826";
  pen.fillRect(0, 0, max.x, max.y);
  pen.fillStyle = "#1a2538";
  for (let x = 40; x < max.x; x += 40) pen.fillRect(x - 1, 0, 2, max.y);
  for (let y = 40; y < max.y; y += 40) pen.fillRect(0, y - 1, max.x, 2);
  for (const wall of walls) fill(pen, rectangle(wall.min, wall.max), "#41506b");
}

function drawEntities(pen: Pen, room: Room<Types>, yourSeat: number): void {
  for (const { pos } of room.entities("goal")) {
    fill(pen, circle(pos, goalRadius + 9), "#ffc53d22");
    stroke(pen, circle(pos, goalRadius - 2), "#ffc53d", 5);
    fill(pen, circle(pos, 5), "#ffc53d");
  }
  for (const { pos } of room.entities("drone")) {
    fill(pen, circle(pos, droneRadius), "#ff5a4f");
    stroke(pen, circle(pos, droneRadius / 2), "#fff", 4);
  }
  for (const { pos } of room.entities("ball")) {
    fill(pen, circle(pos, ballRadius), "#c07bff");
    fill(pen, circle({ x: pos.x - 4, y: pos.y - 4 }, 4), "#ffffff99");
  }
  for (const { pos, owner } of room.entities("racer")) {
    const racer = room.player(owner);
    const name = owner === yourSeat ? "You" : (racer?.name ?? "");
    pen.globalAlpha = racer?.dropped ? 0.25 : 1;
    fill(pen, square(pos, racerHalf), seatColor(owner));
    label(pen, name, { x: pos.x, y: pos.y < 50 ? pos.y + 40 : pos.y - 27 }, seatColor(owner));
  }
  pen.globalAlpha = 1;
}

function drawServerGhosts(pen: Pen, room: Room<Types>): void {
  const outlines = [
    ["racer", (pos: Point) => square(pos, racerHalf)],
    ["drone", (pos: Point) => circle(pos, droneRadius)],
    ["ball", (pos: Point) => circle(pos, ballRadius)],
  ] as const;
  for (const [kind, outline] of outlines) {
    for (const entity of room.entities(kind)) {
      const confirmed = room.confirmed(entity);
      if (confirmed) stroke(pen, outline(confirmed.pos), serverGhost.color, 2, dashes);
    }
  }
}

function drawPrediction(pen: Pen, player: Room<Types>): void {
  for (const { pos, mine } of player.entities("racer")) {
    if (mine) stroke(pen, square(pos, racerHalf + 4), predictionGhost.color, 2.5);
  }
}

function drawVerdict(pen: Pen, hit: boolean, rewound: Point): void {
  if (rewindGhost.toggle.checked) stroke(pen, circle(rewound, droneRadius), rewindGhost.color, 4, dashes);
  label(pen, hit ? "Hit" : "Miss", { x: rewound.x, y: rewound.y + 42 }, hit ? "#3ddc84" : "#9aa7b8");
}
