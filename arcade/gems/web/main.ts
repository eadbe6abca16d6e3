import { chat, connectionBanner, lobby, results, roomList, scoreboard } from "tickwire";
import gems from "tickwire/gems";
import { find, setText } from "../../web/shared/dom";
import { muteButton } from "../../web/shared/sound";
import { steering } from "./controls";
import { celebrate } from "./effects";
import { MapView } from "./map";

muteButton(find("#mute", HTMLElement));

const room = await roomList(gems, {
  title: "Gems",
  about: "One gem is hidden in the dark. Roll your light over it before your rivals do.",
  labels: {
    gems: "Gems",
    firstTo: "First to that many wins",
    mapSize: "Map size",
    viewDistance: "View distance",
    bots: "Bots",
  },
  choices: { bots: ["None", "Easy", "Normal", "Hard"] },
  local: "Play offline",
});
connectionBanner(room);
lobby(room, { addPlayer: "Add a player on this keyboard" });
scoreboard(room, find("header", HTMLElement));
results(room);
if (room.code) chat(room);

const goal = find("#goal", HTMLElement);
const stick = find("#stick", HTMLElement);
const flourishes = celebrate(room);
const firstMap = new MapView(find("#first", HTMLElement), flourishes);
const secondMap = new MapView(find("#second", HTMLElement), flourishes);
const controls = steering(stick);

room.onFrame(() => {
  const [second] = room.companions;
  const mine = second ? controls.left : controls.alone;
  room.input(mine.input);
  second?.input(controls.right.input);

  firstMap.draw(room, mine.hint);
  secondMap.draw(second, controls.right.hint);
  stick.hidden = room.seat < 0 || room.match.phase === "waiting" || room.match.phase === "results";
  setText(goal, describeGoal());
});

function describeGoal(): string {
  const { gems: count, firstTo } = room.options;
  if (firstTo) return `◆ First to ${count}`;
  return `◆ ${count - room.state.taken} of ${count} left`;
}
