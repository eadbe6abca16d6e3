import type { Read, Shape } from "./values";

/** The types that a game's generated module derives from its Go declarations. */
export interface GameTypes {
  input: object;
  state: unknown;
  level: unknown;
  options: unknown;
  progress: unknown;
  kinds: object;
  events: object;
  sends: object;
  calls: object;
  clientCalls: object;
}

/** The default export of a game's generated module. */
export interface Game<T extends GameTypes = GameTypes> {
  readonly name: string;
  readonly tickRate: number;
  readonly maxPlayers: number;
  readonly defaultOptions: T["options"] | null;
  /** The rest is for the SDK. */
  readonly schema: string;
  readonly inputRate: number;
  readonly input: Shape;
  readonly options: Shape | null;
  readonly readers: readonly Read[];
  readonly levelReader: number | null;
  readonly kinds: readonly { name: string; single: boolean; reader: number }[];
  readonly messages: readonly {
    name: string;
    request: Shape;
    reply: Shape | null;
    requestReader: number;
    replyReader: number | null;
  }[];
  /** Never set. It carries the types. */
  readonly types?: T;
}

/**
 * An entity as it is drawn now. The same object stands for it from its arrival to its departure,
 * and is updated in place each frame. Fields that only its owner receives are zero for others.
 */
export type Entity<Fields = object> = Readonly<Fields> & {
  /** It changes once if the entity was spawned by prediction, so key sprites by the object. */
  readonly id: number;
  /** The owner's seat, or -1. */
  readonly owner: number;
  readonly mine: boolean;
};

export type Player = Entity<{
  seat: number;
  name: string;
  /** 0 for none. */
  team: number;
  score: number;
  /** The player has lost the connection, and the seat is being held. */
  dropped: boolean;
  /** 0 for a person, or a bot's difficulty: 1 is easy, 2 normal and 3 hard. */
  bot: number;
  /** The player has loaded, or wants a rematch. */
  ready: boolean;
}>;

export const phases = ["playing", "waiting", "loading", "countdown", "results"] as const;
export type Phase = (typeof phases)[number];

export const outcomes = ["defeat", "draw", "victory"] as const;

export interface Standing {
  /** The player's id. */
  readonly player: number;
  readonly seat: number;
  readonly team: number;
  readonly score: number;
  readonly name: string;
  readonly bot: boolean;
  readonly outcome: (typeof outcomes)[number];
}

export interface Match {
  /** Always "playing" in a game with no match lifecycle. */
  readonly phase: Phase;
  /** The tick at which loading, the countdown or timed results end. See `Room.secondsUntil`. */
  readonly until: number;
  /** The tick at which play runs out of time, or 0. See `Room.secondsLeft`. */
  readonly ends: number;
  /** The host's seat. */
  readonly host: number;
  readonly minPlayers: number;
  /** How many matches have started in this room. */
  readonly round: number;
  /** The results of the last match, best first. */
  readonly standings: readonly Standing[];
}

export interface ChatLine {
  readonly seat: number;
  readonly name: string;
  readonly text: string;
}

/** Why a join failed or a room ended. `reason` is for programs, and `message` for players. */
export class RoomError extends Error {
  constructor(
    readonly reason: string,
    message: string,
  ) {
    super(message);
    this.name = "RoomError";
  }
}
