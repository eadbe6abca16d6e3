import type { Entity, Room } from "tickwire";
import type { Fighter, Types } from "tickwire/arena";

export type ArenaRoom = Room<Types>;

// These match the rules.
export const eyeHeight = 1.6;
export const droneSeat = -1;
export const blue = 1;
export const red = 2;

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
