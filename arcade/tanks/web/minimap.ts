import { seatColor } from "../../web/shared/palette";
import { type Brush, box, disc } from "./brush";
import type { TanksRoom } from "./room";

/** Shows the whole field, so that players can find each other. */
export function showMinimap(room: TanksRoom, canvas: HTMLCanvasElement): void {
  const { bounds, walls } = room.level;
  const brush = canvas.getContext("2d") as Brush;
  brush.scale(canvas.width / bounds.max.x, canvas.height / bounds.max.y);
  let sinceDrawn = 1;
  room.onFrame((seconds) => {
    sinceDrawn += seconds;
    if (sinceDrawn < 0.06) return;
    sinceDrawn = 0;
    brush.clearRect(0, 0, bounds.max.x, bounds.max.y);
    for (const { min, max } of walls) box(brush, "#7c8796", min.x, min.y, max.x - min.x, max.y - min.y);
    for (const { pos } of room.entities("crate")) box(brush, "#a9692a", pos.x - 24, pos.y - 24, 48, 48);
    for (const { pos, hp, owner, mine } of room.entities("tank")) {
      if (mine) disc(brush, "#fff", pos.x, pos.y, 72);
      if (hp > 0) disc(brush, seatColor(owner), pos.x, pos.y, 50);
    }
  });
}
