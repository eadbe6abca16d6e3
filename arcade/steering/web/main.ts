import { connectionBanner, join, pointer } from "tickwire";
import steering from "tickwire/steering";
import { find } from "../../web/shared/dom";
import { showMenu } from "./menu";
import { showView } from "./view";

const joining = join(steering, { local: true });
connectionBanner(joining);
const room = await joining;

const canvas = find("canvas", HTMLCanvasElement);
const mouse = pointer(canvas);
let pointing = false;
canvas.addEventListener("pointerenter", () => {
  pointing = true;
});
canvas.addEventListener("pointerleave", () => {
  pointing = false;
});

room.onFrame(() => {
  const scale = room.level.bounds.max.x / canvas.width;
  room.input({ at: { x: mouse.x * scale, y: mouse.y * scale }, pointing });
});

showMenu(room);
showView(room, canvas);
find("main", HTMLElement).hidden = false;
