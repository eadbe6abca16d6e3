import { connectionBanner, keyboard, lobby, results, roomList, scoreboard } from "tickwire";
import squares from "tickwire/squares";
import { showHill } from "./hill";

const context = document.querySelector("canvas")?.getContext("2d") as CanvasRenderingContext2D;
const keys = keyboard();
const room = await roomList(squares);
connectionBanner(room);
lobby(room);
scoreboard(room);
results(room);

room.onFrame(() => {
  room.input({ x: keys.axis("left", "right"), y: keys.axis("up", "down") });
  context.clearRect(0, 0, 800, 600);
  for (const square of room.entities("square")) {
    context.fillStyle = square.mine ? "gold" : "slategray";
    context.fillRect(square.pos.x - 15, square.pos.y - 15, 30, 30);
  }
});
showHill(room, context);
