import type { Room } from "tickwire";
import type { Types } from "tickwire/gems";
import { Flourishes } from "../../web/shared/flourishes";
import { play, type Voice } from "../../web/shared/sound";
import { colors } from "./art";

const tune = (gap: number, volume: number, ...notes: number[]): Voice[] =>
  notes.map((from, i) => ({ wave: "triangle", from, seconds: 0.35, volume, delay: i * gap }));

const sounds = {
  sighted: tune(0.05, 0.12, 1568, 2093),
  won: tune(0.07, 0.3, 784, 988, 1175, 1568),
  lost: tune(0.1, 0.2, 392, 311),
  count: tune(0, 0.25, 440),
  go: tune(0, 0.3, 880),
  victory: tune(0.13, 0.3, 523, 659, 784, 1047, 784, 1047, 1319),
  draw: tune(0.16, 0.3, 523, 587, 523),
  defeat: tune(0.2, 0.3, 440, 415, 392, 294),
  jump: [
    { wave: "noise", from: 1500, to: 200, seconds: 0.12, volume: 0.3 },
    { wave: "sine", from: 160, to: 1300, seconds: 0.35, volume: 0.2 },
  ] satisfies Voice[],
};

/** Gives what happens in a room its sounds, and its sparks for the maps to draw. */
export function celebrate(room: Room<Types>): Flourishes {
  const flourishes = new Flourishes();
  const isHere = (seat: number) => seat === room.seat || room.companions.some((other) => other.seat === seat);

  room.onArrive("gem", () => play(sounds.sighted));
  room.on("found", ({ seat, pos }) => {
    flourishes.sparks(pos, 110, colors.gem, 28);
    flourishes.ripple(pos, 15, 140, colors.gem);
    flourishes.words("+1", { x: pos.x, y: Math.max(pos.y - 30, 70) }, 44, "#ffffff");
    play(isHere(seat) ? sounds.won : sounds.lost);
  });
  room.on("jumped", ({ seat, from, to }) => {
    flourishes.sparks(from, 70, "#ffd9a0");
    flourishes.ripple(to, 130, 16, "#ffd9a0", 0.7);
    play(sounds.jump, { volume: isHere(seat) ? 1 : 0.3 });
  });

  let lastCount = 0;
  room.onFrame(() => {
    const { phase, until } = room.match;
    const count = phase === "countdown" ? Math.max(0, Math.ceil(room.secondsUntil(until))) : 0;
    if (count !== lastCount) play(count > 0 ? sounds.count : sounds.go);
    lastCount = count;
  });

  let lastPhase = room.match.phase;
  room.onChange(() => {
    const { phase, standings } = room.match;
    const best = standings.find(({ seat }) => isHere(seat));
    if (phase === "results" && lastPhase !== phase && best) play(sounds[best.outcome]);
    lastPhase = phase;
  });
  return flourishes;
}
