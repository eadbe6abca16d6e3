import { type Camera, Vector3 } from "three";
import type { Vec3 } from "tickwire/arena";
import { play, type Voice } from "../../web/shared/sound";
import { type ArenaRoom, fighterIn } from "./room";

const sounds = {
  shot: [
    { wave: "sawtooth", from: 900, to: 110, seconds: 0.16, volume: 0.16 },
    { wave: "noise", from: 5000, to: 500, seconds: 0.1, volume: 0.25 },
  ],
  hit: [{ wave: "triangle", from: 1300, seconds: 0.09, volume: 0.3 }],
  head: [{ wave: "triangle", from: 2000, seconds: 0.18, volume: 0.3 }],
  wound: [{ wave: "square", from: 140, to: 50, seconds: 0.2, volume: 0.25 }],
  bolt: [{ wave: "sine", from: 300, to: 900, seconds: 0.25, volume: 0.3 }],
  blast: [
    { wave: "noise", from: 1800, to: 80, seconds: 0.7, volume: 0.7 },
    { wave: "sine", from: 110, to: 35, seconds: 0.4, volume: 0.5 },
  ],
  points: [784, 1175].map((from, i) => ({ wave: "triangle", from, seconds: 0.3, volume: 0.3, delay: i * 0.08 })),
} satisfies Record<string, Voice[]>;

export function playSounds(room: ArenaRoom, ears: Camera): void {
  const playAt = (voices: Voice[], at: Vec3) => {
    const heard = ears.worldToLocal(new Vector3().copy(at));
    play(voices, { volume: 6 / (6 + heard.length()), pan: heard.normalize().x * 0.8 });
  };
  room.on("shot", ({ seat, hit, head }) => {
    const shooter = fighterIn(room, seat);
    if (shooter?.mine) play([...sounds.shot, ...(head ? sounds.head : hit ? sounds.hit : [])]);
    else if (shooter) playAt(sounds.shot, shooter.pos);
  });
  room.on("wound", () => play(sounds.wound));
  room.on("kill", ({ killer, at }) => {
    playAt(sounds.blast, at);
    if (killer === room.seat) play(sounds.points);
  });
  room.onArrive("bolt", ({ pos }) => playAt(sounds.bolt, pos));
}
