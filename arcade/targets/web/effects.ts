import type { Point, Room } from "tickwire";
import { fieldWidth, type Types } from "tickwire/targets";
import { disc } from "../../web/shared/canvas";
import { Flourishes } from "../../web/shared/flourishes";
import { play } from "../../web/shared/sound";
import { gold, seatColor } from "./art";
import { sounds } from "./sounds";

const panOf = ({ x }: Point) => (x / fieldWidth - 0.5) * 1.4;

/** Gives shots and scores their sounds and sparks. `struck` holds the targets that this player has hit. */
export function showShots(room: Room<Types>) {
  const flourishes = new Flourishes();
  const struck = new WeakSet<object>();

  // Your own shots are predicted, so this runs at the click.
  room.on("fired", ({ seat, pos, hit }) => {
    const mine = seat === room.seat;
    flourishes.ripple(pos, 3, 14, seatColor(seat), 0.35);
    flourishes.add(1.5, (context) => disc(context, pos, 1.1, seatColor(seat)));
    play(hit ? sounds.hit : sounds.shot, { volume: mine ? 1 : 0.35, pan: panOf(pos) });
    if (hit && mine) for (const target of room.entities("target")) struck.add(target);
  });

  room.on("scored", ({ seat, pos, points, reactionMs }) => {
    const mine = seat === room.seat;
    const caption = { x: Math.min(Math.max(pos.x, 16), fieldWidth - 16), y: pos.y < 40 ? pos.y + 28 : pos.y - 16 };
    flourishes.sparks(pos, points > 1 ? 36 : 24, points > 1 ? gold : "#fff6ee");
    flourishes.sparks(pos, 20, seatColor(seat), 10);
    flourishes.words(`+${points}`, caption, 12, seatColor(seat));
    flourishes.words(`${reactionMs} ms`, { x: caption.x, y: caption.y + 4 }, 5, seatColor(seat));
    if (mine) play(points > 1 ? sounds.golden : sounds.point, { pan: panOf(pos) });
  });
  return { flourishes, struck };
}
