import type { Point } from "tickwire";
import { drone, play, type Voice } from "../../web/shared/sound";
import { myTank, type TanksRoom } from "./room";

const earshot = 1300;

const cannon: Voice[] = [
  { wave: "noise", from: 4200, to: 250, seconds: 0.3, volume: 0.6 },
  { wave: "sine", from: 170, to: 42, seconds: 0.28, volume: 0.9 },
];
const thud: Voice[] = [
  { wave: "noise", from: 2200, to: 300, seconds: 0.16, volume: 0.45 },
  { wave: "triangle", from: 320, to: 90, seconds: 0.1, volume: 0.3 },
];
const clang: Voice[] = [
  { wave: "square", from: 620, to: 540, seconds: 0.2, volume: 0.12 },
  { wave: "triangle", from: 1490, to: 1380, seconds: 0.35, volume: 0.2 },
];
const crunch: Voice[] = [0, 0.05, 0.12].map((delay) => {
  return { wave: "noise", from: 3000, to: 500, seconds: 0.14, volume: 0.5, delay };
});
const explosion: Voice[] = [
  { wave: "noise", from: 2600, to: 60, seconds: 1.5, volume: 1.2 },
  { wave: "sine", from: 110, to: 26, seconds: 0.9, volume: 1.2 },
  { wave: "noise", from: 900, to: 80, seconds: 0.9, volume: 0.6, delay: 0.15 },
];
const fanfare: Voice[] = [523, 659, 784, 1047].map((from, i) => {
  return { wave: "triangle", from, seconds: 0.3, volume: 0.25, delay: 0.25 + i * 0.08 };
});
const powerUp: Voice[] = [{ wave: "triangle", from: 220, to: 880, seconds: 0.35, volume: 0.3 }];

/** Plays the battle as it sounds from the player's tank. */
export function playSounds(room: TanksRoom): void {
  function playAt(sound: Voice[], source: Point): void {
    const ear = myTank(room)?.pos ?? source;
    const nearness = Math.max(0, 1 - Math.hypot(source.x - ear.x, source.y - ear.y) / earshot);
    play(sound, { volume: nearness ** 2, pan: Math.tanh((source.x - ear.x) / 600) });
  }

  room.on("shot", ({ pos }) => playAt(cannon, pos));
  room.on("impact", ({ pos }) => playAt(thud, pos));
  room.on("smash", ({ pos }) => playAt(crunch, pos));
  room.on("kill", ({ pos, killer }) => {
    playAt(explosion, pos);
    if (killer === room.seat) play(fanfare);
  });

  const engine = drone();
  room.track("tank", {
    arrive: (tank) => ({ hp: tank.hp }),
    update(last, tank) {
      if (tank.hp < last.hp) playAt(clang, tank.pos);
      if (tank.hp > last.hp) playAt(powerUp, tank.pos);
      last.hp = tank.hp;
      const effort = Math.abs(tank.speed) / 300;
      if (tank.mine) engine(36 + 30 * effort, tank.hp > 0 ? 0.03 + 0.09 * effort : 0);
    },
  });
  room.onStatus(() => engine(36, 0));
}
