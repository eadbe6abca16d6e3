import { connectionBanner, join, lobby, results, scoreboard } from "tickwire";
import arena from "tickwire/arena";
import { find } from "../../web/shared/dom";
import { recall } from "../../web/shared/preferences";
import { muteButton } from "../../web/shared/sound";
import { blobShadows } from "./blobs";
import { Controls } from "./controls";
import { showDrones } from "./drones";
import { showEffects } from "./effects";
import { showFighters } from "./fighters";
import { firstPerson } from "./first-person";
import { showHud } from "./hud";
import { chooseQuality } from "./quality";
import { buildScenery } from "./scenery";
import { playSounds } from "./sounds";
import { Stage } from "./stage";

const view = find("#view", HTMLElement);
const stage = new Stage(view);
const page = new URL(location.href);
const isPrivate = page.searchParams.has("private");
page.searchParams.delete("private"); // a reload should return to the room, not open another
history.replaceState(null, "", page);
find("#private", HTMLElement).addEventListener("click", () => location.assign("?private"));
muteButton(find("#mute", HTMLElement));

const drones = Number(page.searchParams.get("drones") ?? arena.defaultOptions?.drones);
const joining = join(arena, {
  name: recall("name"),
  create: isPrivate ? "private" : undefined,
  options: { drones, lobby: isPrivate },
});
connectionBanner(joining);
const room = await joining;
lobby(room);
scoreboard(room);
results(room);

const scenery = buildScenery(stage.scene, room.level);
const blobs = blobShadows(room, stage.scene);
const timeFrame = chooseQuality(find("#quality", HTMLSelectElement), (quality) => {
  stage.setQuality(quality);
  scenery.setQuality(quality);
  blobs.visible = quality.shadowMap === 0;
});
const controls = new Controls(view, room);
room.onFrame(() => room.input(controls.read()));
const muzzle = firstPerson(room, stage.camera, controls);
showFighters(room, stage.scene);
showDrones(room, stage.scene);
showEffects(room, stage.scene, muzzle);
showHud(room, controls);
playSounds(room, stage.camera);
room.onFrame(() => {
  stage.draw();
  timeFrame();
});
