import type { Point } from "tickwire";
import { drone, play, type Voice } from "../../web/shared/sound";
import { type AsteroidsRoom, myShip } from "./room";

const zap: Voice[] = [
  { wave: "square", from: 1250, to: 190, seconds: 0.16, volume: 0.12 },
  { wave: "sine", from: 620, to: 110, seconds: 0.12, volume: 0.25 },
];
const tick: Voice[] = [{ wave: "noise", from: 6000, to: 1500, seconds: 0.06, volume: 0.25 }];
const crack = (radius: number): Voice[] => [
  { wave: "noise", from: 4200 - 40 * radius, to: 90, seconds: 0.2 + radius / 90, volume: 0.7 },
  { wave: "sine", from: 230 - 2 * radius, to: 35, seconds: 0.15 + radius / 200, volume: 0.6 },
];
const explosion: Voice[] = [
  { wave: "noise", from: 3200, to: 50, seconds: 1.6, volume: 1.1 },
  { wave: "sawtooth", from: 240, to: 24, seconds: 0.9, volume: 0.3 },
  { wave: "sine", from: 90, to: 25, seconds: 1, volume: 1 },
];
const tune = (pitches: number[], beat: number): Voice[] =>
  pitches.map((from, i) => ({ wave: "triangle", from, seconds: 3 * beat, volume: 0.28, delay: 0.2 + i * beat }));
const growing = tune([440, 554, 659, 880], 0.07);
const waveCleared = tune([392, 523, 659, 784, 1047], 0.11);
const gameOver = tune([392, 330, 262, 196], 0.26);
const shieldUp: Voice[] = [{ wave: "sine", from: 180, to: 1100, seconds: 0.5, volume: 0.3 }];

export function playSounds(room: AsteroidsRoom): void {
  /** What the player had a hand in is the loudest. */
  const playAt = (sound: Voice[], { x }: Point, seat: number) =>
    play(sound, { volume: seat === room.seat ? 1 : 0.4, pan: Math.tanh((2 * x) / room.level.space.width - 1) });

  room.onArrive("missile", ({ pos, owner }) => playAt(zap, pos, owner));
  room.on("impact", ({ pos, seat }) => playAt(tick, pos, seat));
  room.on("split", ({ pos, seat, radius }) => playAt(crack(radius), pos, seat));
  room.on("wreck", ({ pos, victim, killer, livesLeft }) => {
    playAt(explosion, pos, killer === room.seat ? killer : victim);
    if (killer === room.seat) play(growing);
    if (victim === room.seat && livesLeft === 0) play(gameOver);
  });

  const engine = drone();
  let wasFlying = false;
  room.onFrame(() => {
    const ship = myShip(room);
    const flying = ship?.wrecked === false;
    if (flying && !wasFlying) play(shieldUp);
    wasFlying = flying;
    engine(flying ? 48 + Math.hypot(ship.vel.x, ship.vel.y) / 12 : 48, flying ? 0.16 * ship.thrust : 0);
  });
  room.onStatus(() => engine(48, 0));
  playPulse(room);
}

/** Two low notes that quicken as a wave goes on, and a tune at its end. */
function playPulse(room: AsteroidsRoom): void {
  let beats = 0;
  let wait = 0;
  room.onFrame((seconds) => {
    if (room.state.nextWaveAt) {
      if (beats > 0) play(waveCleared);
      beats = 0;
      return;
    }
    wait -= seconds;
    if (wait > 0) return;
    wait = Math.max(0.4, 1 - beats++ / 70);
    play([{ wave: "triangle", from: beats % 2 ? 82 : 73, to: 55, seconds: 0.25, volume: 0.35 }]);
  });
}
