import { fetchHistory, join, keyboard } from "tickwire";
import race, { finish } from "./generated/race";

declare const gameServer: string;

const room = await join(race, { server: gameServer, options: { laps: race.optionRanges.laps.max } });
const keys = keyboard();

room.onFrame(() => {
  room.input({ run: keys.axis("left", "right") > 0 });
  const places = room.entities("runner").map((runner) => `${runner.x}/${finish}`);
  document.querySelector("output")!.value = `${room.options.laps} laps: ${places.join(" ")}`;
});

const lastReplay = async () => (await fetchHistory({ server: gameServer })).results.find(({ replay }) => replay)?.id;
Object.assign(window, { lastReplay });

// @ts-expect-error The package and the generated module together know the game's kinds.
export const mistake = () => room.entities("rider");
