import type { Entity, Room } from "tickwire";
import { blue, type Fighter, red, type Types } from "tickwire/arena";

export type ArenaRoom = Room<Types>;

export function fighterIn(room: ArenaRoom, seat: number): Entity<Fighter> | undefined {
  return room.entities("fighter").find((fighter) => fighter.owner === seat);
}

export function teamOf(room: ArenaRoom, seat: number): number {
  return room.player(seat)?.team ?? 0;
}

/** The colour of a team, or of the drones, who have none. */
export function teamColor(team: number): string {
  return { [blue]: "#4aa8ff", [red]: "#ff6250" }[team] ?? "#ffc53d";
}
