export type { ChatLine, Entity, Game, GameTypes, Match, Phase, Player, Standing } from "./game";
export { RoomError } from "./game";
export { type JoinOptions, join, type Listing, listRooms, resume } from "./join";
export { type Keyboard, keyboard } from "./keyboard";
export type { Unsubscribe } from "./listeners";
export type { Conditions, Netcode, Stats, TransportChoice } from "./netcode";
export { type Pointer, pointer } from "./pointer";
export type { Room, Tracker } from "./room";
export type { Status } from "./view";
