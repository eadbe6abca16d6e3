import { connectionBanner, join } from "tickwire";
import asteroids from "tickwire/asteroids";
import { find } from "../../web/shared/dom";
import { recall } from "../../web/shared/preferences";
import { flightControls } from "./controls";
import { showHud } from "./hud";
import { offerMenu } from "./menu";
import { paintSky } from "./sky";
import { playSounds } from "./sounds";
import { showSpace } from "./view";

paintSky(find("#sky", HTMLCanvasElement));

const joining = join(asteroids, { name: recall("name") });
connectionBanner(joining);
const room = await joining;

const pilot = flightControls(room);
room.onFrame(() => room.input(pilot));

showSpace(room, find("#field", HTMLCanvasElement));
showHud(room);
offerMenu(room);
playSounds(room);
