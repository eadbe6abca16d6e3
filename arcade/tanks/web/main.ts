import Phaser from "phaser";
import { connectionBanner, join } from "tickwire";
import tanks from "tickwire/tanks";
import { find } from "../../web/shared/dom";
import { recall } from "../../web/shared/preferences";
import { BattleScene } from "./battle";
import { showHud } from "./hud";

const joining = join(tanks, { name: recall("name") });
connectionBanner(joining);
const room = await joining;

// Phaser starts after the room, so in each frame it draws what the room has just worked out.
new Phaser.Game({
  type: Phaser.CANVAS,
  canvas: find("#field", HTMLCanvasElement),
  scale: { mode: Phaser.Scale.NONE },
  backgroundColor: "#2b3323",
  banner: false,
  audio: { noAudio: true },
  input: { keyboard: false, mouse: false, touch: false },
  scene: new BattleScene(room),
});
showHud(room);
