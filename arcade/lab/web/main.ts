import { connectionBanner, join, keyboard, pointer, scoreboard } from "tickwire";
import lab from "tickwire/lab";
import { find } from "../../web/shared/dom";
import { recall } from "../../web/shared/preferences";
import { touchStick } from "../../web/shared/stick";
import { showGuide } from "./guide";
import { showMeters } from "./meters";
import { connectSettings } from "./settings";
import { showView } from "./view";

async function joinTwice() {
  const room = await join(lab, { name: recall("name") });
  // A second connection, with no seat and no simulated trouble, sees what another player would.
  const onlooker = await join(lab, { room: room.code, spectate: true, simulate: {} });
  return { room, onlooker };
}

const joining = joinTwice();
connectionBanner(joining.then(({ room }) => room));
const { room, onlooker } = await joining;

const canvas = find("#mine canvas", HTMLCanvasElement);
const keys = keyboard();
const mouse = pointer(canvas);
const stick = touchStick(find(".stick", HTMLElement));

room.onFrame(() => {
  const { max } = room.level.bounds;
  const pushed = stick.push > 0.3;
  room.input({
    x: pushed ? Math.round(1.3 * Math.cos(stick.angle)) : keys.axis("left", "right"),
    y: pushed ? Math.round(1.3 * Math.sin(stick.angle)) : keys.axis("up", "down"),
    aim: { x: (mouse.x / canvas.width) * max.x, y: (mouse.y / canvas.height) * max.y },
    fire: mouse.down || keys.down("fire"),
  });
});

showView(canvas, room, room);
showView(find("#theirs canvas", HTMLCanvasElement), onlooker, room);
showMeters(room);
showGuide(connectSettings(room, onlooker));
scoreboard(room, find("#scores", HTMLElement));
find("main", HTMLElement).inert = false;
