import { connectionBanner, join, scoreboard } from "tickwire";
import lab from "tickwire/lab";
import { find } from "../../web/shared/dom";
import { recall } from "../../web/shared/preferences";
import { readControls } from "./controls";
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
const controls = readControls(canvas, find("#stick", HTMLElement), room.level.bounds.max);
room.onFrame(() => room.input(controls()));

showView(canvas, room, room);
showView(find("#theirs canvas", HTMLCanvasElement), onlooker, room);
showMeters(room);
showGuide(connectSettings(room, onlooker));
scoreboard(room, find("#scores", HTMLElement));
find("main", HTMLElement).inert = false;
