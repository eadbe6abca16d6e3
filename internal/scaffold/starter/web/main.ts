import {
  arrows,
  connectionBanner,
  controls,
  gamepad,
  join,
  type Point,
  scoreboard,
  stick,
  touchStick,
  wasd,
} from "tickwire";
import game, { coinRadius, height, runnerRadius, width } from "tickwire/starter";

const canvas = document.querySelector("canvas") as HTMLCanvasElement;
const context = canvas.getContext("2d") as CanvasRenderingContext2D;
canvas.width = width;
canvas.height = height;

const actions = controls({ move: stick(arrows(), wasd(), gamepad().leftStick, touchStick("Move")) });
const joining = join(game);
connectionBanner(joining);
const room = await joining;
scoreboard(room);

// The entities are already predicted or interpolated: the page only draws them.
room.onFrame(() => {
  room.input({ x: actions.move.x, y: actions.move.y });
  context.clearRect(0, 0, width, height);
  for (const coin of room.entities("coin")) disc(coin.pos, coinRadius, "gold");
  for (const runner of room.entities("runner")) {
    disc(runner.pos, runnerRadius, runner.mine ? "deepskyblue" : "slategray");
    label(runner.pos, runner.mine ? "You" : (room.player(runner.owner)?.name ?? ""));
  }
});

function disc(center: Point, radius: number, color: string): void {
  context.fillStyle = color;
  context.beginPath();
  context.arc(center.x, center.y, radius, 0, 2 * Math.PI);
  context.fill();
}

function label(center: Point, text: string): void {
  context.fillStyle = "white";
  context.font = "16px system-ui";
  context.textAlign = "center";
  context.fillText(text, center.x, center.y - runnerRadius - 6);
}
