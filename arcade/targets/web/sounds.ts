import type { Voice } from "../../web/shared/sound";

const chime = (...notes: number[]): Voice[] =>
  notes.map((from, i) => ({ wave: "triangle", from, seconds: 0.3, volume: 0.25, delay: i * 0.06 }));

const shot: Voice[] = [
  { wave: "noise", from: 5000, to: 400, seconds: 0.12, volume: 0.35 },
  { wave: "sine", from: 190, to: 50, seconds: 0.1, volume: 0.4 },
];

export const sounds = {
  shot,
  hit: [...shot, { wave: "square", from: 1400, to: 1300, seconds: 0.09, volume: 0.08 }],
  point: chime(880, 1319),
  golden: chime(1047, 1319, 1568, 2093),
  start: chime(523, 784),
  second: [{ wave: "sine", from: 660, seconds: 0.1, volume: 0.25 }],
  end: chime(784, 659, 523, 392),
} satisfies Record<string, Voice[]>;
