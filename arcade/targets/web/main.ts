import { connectionBanner, join, pointer, scoreboard } from "tickwire";
import targets from "tickwire/targets";
import { sharpContext } from "../../web/shared/canvas";
import { find } from "../../web/shared/dom";
import { recall } from "../../web/shared/preferences";
import { muteButton } from "../../web/shared/sound";
import { drawCrosshair, drawTarget, fieldWidth } from "./art";
import { showShots } from "./effects";
import { showRound } from "./round";

const canvas = find("canvas", HTMLCanvasElement);
const context = sharpContext(canvas);
const mouse = pointer(canvas);
muteButton(find("#mute", HTMLElement));

const joining = join(targets, { name: recall("name") });
connectionBanner(joining);
const room = await joining;
scoreboard(room, find("footer", HTMLElement));
showRound(room);
const { flourishes, struck } = showShots(room);

room.onFrame(() => {
  const scale = canvas.width / fieldWidth;
  room.input({ aim: { x: mouse.x / scale, y: mouse.y / scale }, fire: mouse.down });

  context.reset();
  context.scale(scale, scale);
  for (const target of room.entities("target")) drawTarget(context, target, struck.has(target));
  flourishes.draw(context);
  for (const crosshair of room.entities("crosshair")) {
    if (!room.player(crosshair.owner)?.dropped) drawCrosshair(context, crosshair);
  }
});
