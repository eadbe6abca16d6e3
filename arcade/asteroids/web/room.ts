import type { Entity, Room } from "tickwire";
import type { Ship, Types } from "tickwire/asteroids";

export type AsteroidsRoom = Room<Types>;

const isMine = (ship: Entity<Ship>) => ship.mine;

export function myShip(room: AsteroidsRoom): Entity<Ship> | undefined {
  return room.entities("ship").find(isMine);
}
