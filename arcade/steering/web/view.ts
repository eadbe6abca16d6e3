import type { Entity, Point, Room } from "tickwire";
import type { Agent, Exhibit, Types } from "tickwire/steering";
import { disc, label, ring, sharpContext } from "../../web/shared/canvas";
import { forceColors, totalColor } from "./colors";

type Pen = CanvasRenderingContext2D;

/** How long the arrow of an agent's whole MaxForce is. Lengths go by the square root, so that weak forces show. */
const fullArrow = 60;
const trailLength = 45;
const trailSpacing = 5;
/** A longer one is a jump across the field, which leaves no trail. */
const longestStep = 200;
const sceneryColor = "#41506b";
const guideColor = "#66789a";

/** Where an agent has been, and the way that it last went. */
interface Wake {
  trail: Point[];
  heading: number;
}

/** Draws the scene that is playing. */
export function showView(room: Room<Types>, canvas: HTMLCanvasElement): void {
  const pen = sharpContext(canvas);
  const wakes = new WeakMap<Entity<Agent>, Wake>();
  room.onFrame(() => {
    const scene = room.level.scenes[room.state.scene]!;
    const scale = canvas.width / room.level.bounds.max.x;
    pen.reset();
    pen.scale(scale, scale);
    pen.lineCap = pen.lineJoin = "round";
    drawScenery(pen, scene);
    drawGuides(pen, room.state.route, room.state.places);
    for (const { pos } of room.entities("lure")) {
      ring(pen, pos, 16, "#ffc53d", 4);
      disc(pen, pos, 4, "#ffc53d");
    }
    for (const agent of room.entities("agent")) {
      const wake = wakes.get(agent) ?? { trail: [], heading: 0 };
      wakes.set(agent, advance(wake, agent));
      line(pen, wake.trail, "#ffffff1c", 3);
      drawBody(pen, agent.pos, wake.heading);
    }
    for (const [rank, agent] of room.entities("agent").entries()) {
      drawForces(pen, agent, scene);
      if (scene.race) drawName(pen, agent, scene, rank, rank === 0 ? -1 : 1);
      if (scene.showsMode) drawName(pen, agent, scene, agent.mode, -1);
    }
  });
}

function advance(wake: Wake, { pos, vel }: Agent): Wake {
  const last = wake.trail.at(-1);
  const moved = last ? Math.hypot(pos.x - last.x, pos.y - last.y) : longestStep + 1;
  const kept = moved > longestStep ? [] : wake.trail.slice(-trailLength);
  return {
    trail: moved > trailSpacing ? [...kept, { ...pos }] : wake.trail,
    heading: Math.hypot(vel.x, vel.y) > 3 ? Math.atan2(vel.y, vel.x) : wake.heading,
  };
}

function drawScenery(pen: Pen, { rocks, walls }: Exhibit): void {
  for (const { center, radius } of rocks) disc(pen, center, radius, sceneryColor);
  pen.fillStyle = sceneryColor;
  for (const { min, max } of walls) pen.fillRect(min.x, min.y, max.x - min.x, max.y - min.y);
}

function drawGuides(pen: Pen, route: readonly Point[], places: readonly Point[]): void {
  for (const point of route) disc(pen, point, 4, guideColor);
  pen.setLineDash([4, 7]);
  line(pen, route, guideColor, 2);
  for (const place of places) ring(pen, place, 17, guideColor, 2);
  pen.setLineDash([]);
}

function drawBody(pen: Pen, pos: Point, heading: number): void {
  const corner = (angle: number, length: number) => step(pos, heading + angle, length);
  pen.beginPath();
  for (const { x, y } of [corner(0, 15), corner(2.4, 14), corner(Math.PI, 5), corner(-2.4, 14)]) pen.lineTo(x, y);
  pen.fillStyle = "#9fb0cc";
  pen.fill();
}

function drawForces(pen: Pen, { pos, forces, total }: Agent, scene: Exhibit): void {
  for (const i of scene.forces.keys()) arrow(pen, pos, forces[i]!, forceColors[i]!, 3.5);
  if (scene.forces.length > 1) arrow(pen, pos, total, totalColor, 1.2);
}

/** Names an agent after one of the scene's forces: above it for a side of -1, and below for 1. */
function drawName(pen: Pen, { pos, health }: Agent, scene: Exhibit, force: number, side: number): void {
  const text = `${scene.forces[force]}${health < 100 ? ` · ${Math.round(health)}% health` : ""}`;
  const at = { x: Math.min(Math.max(pos.x, 90), 630), y: Math.min(Math.max(pos.y + 32 * side, 14), 466) };
  label(pen, text, at, 19, forceColors[force]!);
}

function arrow(pen: Pen, from: Point, force: Point, color: string, width: number): void {
  const length = fullArrow * Math.sqrt(Math.hypot(force.x, force.y));
  if (length < 10) return;
  const angle = Math.atan2(force.y, force.x);
  const tip = step(from, angle, length);
  const barb = Math.min(9, length / 2);
  line(pen, [from, tip, step(tip, angle + 2.6, barb), tip, step(tip, angle - 2.6, barb)], color, width);
}

function step({ x, y }: Point, angle: number, length: number): Point {
  return { x: x + length * Math.cos(angle), y: y + length * Math.sin(angle) };
}

function line(pen: Pen, points: readonly Point[], color: string, width: number): void {
  pen.beginPath();
  for (const { x, y } of points) pen.lineTo(x, y);
  pen.strokeStyle = color;
  pen.lineWidth = width;
  pen.stroke();
}
