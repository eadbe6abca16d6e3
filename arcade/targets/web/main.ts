import { button, click, connectionBanner, controls, cursor, gamepad, join, scoreboard } from "tickwire";
import targets, { fieldHeight, fieldWidth } from "tickwire/targets";
import { sharpContext } from "../../web/shared/canvas";
import { find } from "../../web/shared/dom";
import { recall } from "../../web/shared/preferences";
import { muteButton } from "../../web/shared/sound";
import { drawCrosshair, drawTarget } from "./art";
import { showShots } from "./effects";
import { showRound } from "./round";

const canvas = find("canvas", HTMLCanvasElement);
const context = sharpContext(canvas);
const pad = gamepad();
const player = controls({
  place: cursor(canvas, pad.leftStick, pad.rightStick),
  fire: button(click(canvas), pad.a, pad.rightTrigger),
});
muteButton(find("#mute", HTMLElement));

const joining = join(targets, { name: recall("name") });
connectionBanner(joining);
const room = await joining;
scoreboard(room, find("footer", HTMLElement));
showRound(room);
const { flourishes, struck } = showShots(room);

room.onFrame(() => {
  const { place, fire } = player;
  room.input({ aim: { x: place.x * fieldWidth, y: place.y * fieldHeight }, fire });

  const scale = canvas.width / fieldWidth;
  context.reset();
  context.scale(scale, scale);
  for (const target of room.entities("target")) drawTarget(context, target, struck.has(target));
  flourishes.draw(context);
  for (const crosshair of room.entities("crosshair")) {
    if (!room.player(crosshair.owner)?.dropped) drawCrosshair(context, crosshair);
  }
});
