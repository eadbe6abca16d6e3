import type { Entity, Room } from "tickwire";
import type { Tank, Types } from "tickwire/tanks";

export type TanksRoom = Room<Types>;

export interface Point {
  readonly x: number;
  readonly y: number;
}

export function myTank(room: TanksRoom): Entity<Tank> | undefined {
  return room.entities("tank").find((tank) => tank.mine);
}
