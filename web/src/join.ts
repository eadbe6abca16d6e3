import { orderTicket } from "./account-ticket";
import { pageOption } from "./address";
import { endpoint, fetchJSON, loadBuild, loadLocalBuild } from "./build";
import { Connection } from "./connection";
import { expose } from "./console";
import { Command, Engine, seed } from "./engine";
import { type Game, type GameTypes, type Phase, RoomError } from "./game";
import { type Conditions, type TransportChoice, transports, writeConditions } from "./netcode";
import { type HeldSeat, keepSeat, keepWhileJoining, takeHeldSeat } from "./resume";
import { Room } from "./room";
import { Sockets } from "./sockets";

export interface JoinOptions<T extends GameTypes = GameTypes> {
  /** The player's name. The default is "Player" and a number. A registered player has their account's. */
  name?: string;
  /** A room's code, in any letter case. The default is the page's `?room=`, or else quick play. */
  room?: string;
  /** Opens a new room. A private one is not listed, and is joined by its code alone. */
  create?: "public" | "private";
  /** Runs the room inside this page, with no server. */
  local?: boolean;
  /** The options of a new room. Quick play then takes only a room that has the same. */
  options?: Partial<T["options"]>;
  /** With false, takes a room that bots do not fill. The default is true, unless the page has `?bots=0`. */
  bots?: boolean;
  /** Watches without a seat. */
  spectate?: boolean;
  /** Plays a replay, given by its id or as a file, in place of joining. The default is the page's `?replay=`. */
  replay?: string | Blob;
  /** With false, a replay gets no controls: make your own with `room.replay`. */
  replayControls?: boolean;
  /** The server's origin, if it is not the page's. */
  server?: string;
  /** The default is the page's `?transport=`, or else "auto". */
  transport?: TransportChoice;
  /** A bad network to play through. The default is the page's `?lag=`, `?jitter=` and `?loss=`. */
  simulate?: Conditions;
}

/** The order is that of Mode in internal/wire. */
enum Mode {
  QuickPlay,
  ByCode,
  CreatePublic,
  CreatePrivate,
}

/**
 * Joins a room, and resolves once there is a world to draw. After a reload, it returns to the seat
 * that the page had. With `?replay=`, it plays that instead. It rejects with a RoomError.
 */
export async function join<T extends GameTypes>(game: Game<T>, options: JoinOptions<T> = {}): Promise<Room<T>> {
  const replay = options.replay ?? pageOption("replay");
  if (replay) {
    const { watch } = await import("./watch");
    return watch(game, replay, options);
  }
  if (options.create || options.local) takeHeldSeat(game);
  return (await resume(game, options)) ?? enter(game, options);
}

/** Returns to the seat that this page had before a reload, if it had one and that is still held. */
export async function resume<T extends GameTypes>(
  game: Game<T>,
  options: JoinOptions<T> = {},
): Promise<Room<T> | undefined> {
  if (options.replay ?? pageOption("replay")) return undefined;
  const seat = takeHeldSeat(game);
  const wanted = (options.room ?? pageOption("room"))?.replace(/[\s-]/g, "").toUpperCase();
  if (!seat || (wanted && wanted !== seat.room)) return undefined;
  const letGo = keepWhileJoining(game, seat);
  return enter(game, options, seat)
    .catch(() => undefined)
    .finally(letGo);
}

async function enter<T extends GameTypes>(game: Game<T>, options: JoinOptions<T>, seat?: HeldSeat): Promise<Room<T>> {
  const attempt = () => connect(game, options, seat);
  // The server may have been replaced between naming its build and being joined.
  const room = await attempt().catch((error) =>
    error instanceof RoomError && error.reason === "stale-build" ? attempt() : Promise.reject(error),
  );
  expose(room as unknown as Room);
  return room;
}

async function connect<T extends GameTypes>(game: Game<T>, options: JoinOptions<T>, seat?: HeldSeat): Promise<Room<T>> {
  const awaitTicket = options.local || options.spectate ? undefined : orderTicket(game, options.server);
  const code = seat?.room ?? options.room ?? pageOption("room") ?? "";
  const build = await (options.local ? loadLocalBuild(game) : loadBuild(game, options.server, code));
  const sockets = new Sockets(endpoint(game, options.server, "/socket"));
  const engine = await Engine.start(build.module, sockets);
  const ticket = (await awaitTicket?.()) ?? "";
  const transport = options.transport ?? pageOption("transport")?.toLowerCase();
  const shape = game.options;

  const writer = engine.write().number(options.local ?? false);
  writer.bytes(seed());
  writer.number(Math.max(0, transports.indexOf(transport as TransportChoice)));
  writer.text(build.name).text(ticket).number(modeOf(options, code)).text(code);
  writer.bytes(seat?.token ?? []).text(options.name ?? "");
  writer.number(options.spectate ?? false).number(!(options.bots ?? pageOption("bots") !== "0"));
  writer.number(Boolean(shape && options.options));
  if (shape && options.options) writer.value(shape, { ...(game.defaultOptions as object), ...options.options });
  try {
    engine.run(Command.Connect, performance.now());
  } catch (error) {
    throw error instanceof RoomError ? error : new RoomError("bad-options", (error as Error).message);
  }
  const conditions = options.simulate ?? pageConditions();
  if (conditions) {
    writeConditions(engine.write(), conditions);
    engine.set(Command.Simulate);
  }

  const connection = new Connection(game, engine, sockets, options.local ?? false);
  const view = connection.addView();
  await view.joined;
  if (!options.local) keepSeat(connection);
  return new Room(view);
}

function modeOf({ create }: Pick<JoinOptions, "create">, code: string): Mode {
  if (create) return create === "private" ? Mode.CreatePrivate : Mode.CreatePublic;
  return code ? Mode.ByCode : Mode.QuickPlay;
}

function pageConditions(): Conditions | undefined {
  const [lag, jitter, loss] = ["lag", "jitter", "loss"].map((name) => Number.parseFloat(pageOption(name) ?? "0"));
  return lag || jitter || loss ? { lag, jitter, loss } : undefined;
}

export interface Listing<T extends GameTypes = GameTypes> {
  readonly code: string;
  readonly players: number;
  readonly maxPlayers: number;
  readonly spectators: number;
  readonly phase: Phase;
  /** Whether a newcomer can take a seat. Any room can be watched. */
  readonly open: boolean;
  readonly options: T["options"];
}

/** Lists up to 100 of a game's public rooms: those with a free seat first, and then the fullest. */
export function listRooms<T extends GameTypes>(game: Game<T>, server?: string): Promise<Listing<T>[]> {
  return fetchJSON(endpoint(game, server, "/rooms"));
}
