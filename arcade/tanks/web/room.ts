import type { Entity, Room } from "tickwire";
import type { Tank, Types } from "tickwire/tanks";

export type TanksRoom = Room<Types>;

export function myTank(room: TanksRoom): Entity<Tank> | undefined {
  return room.entities("tank").find((tank) => tank.mine);
}
