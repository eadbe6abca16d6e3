import type { Entity } from "./game";
import { offerOverlay } from "./overlay";
import type { Room } from "./room";

let shown: Room | undefined;

/** Gives the browser's console `tickwire`, for the page's first room that is still open. */
export function expose(room: Room): void {
  if (shown && shown.status !== "closed") return;
  shown = room;
  offerOverlay(room);
  Object.assign(globalThis, {
    tickwire: {
      room,
      stats: () => room.stats(),
      entities: (kind: string): Entity[] => structuredClone([...room.entities(kind as never)]),
    },
  });
}
