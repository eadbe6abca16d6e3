// `join` loads this only for a replay, so that no player downloads it.
import { Api } from "./account-api";
import { type Build, compile, describe, endpoint, loadLocalBuild, localBuildURL } from "./build";
import { Connection } from "./connection";
import { expose } from "./console";
import { Command, Engine } from "./engine";
import { type Game, type GameTypes, RoomError } from "./game";
import type { JoinOptions } from "./join";
import { forgetReload, reloadFor } from "./reload";
import { type Opened, Playback } from "./replay";
import { Room } from "./room";
import { Sockets } from "./sockets";
import { replayControls } from "./widgets/replay-controls";
import { askForReplay } from "./widgets/replay-file";
import { adoptStyles } from "./widgets/theme";

/** It is MaxFile in internal/replay. */
const largestFile = 40 << 20;

/** Returns a room that plays a replay. The id "file" asks the player for one. */
export async function watch<T extends GameTypes>(
  game: Game<T>,
  source: string | Blob,
  options: JoinOptions<T>,
): Promise<Room<T>> {
  if (source === "file") return askForReplay((file) => watch(game, file, options));
  const [build, file] = await Promise.all([
    loadPlayer(game, options.server),
    typeof source === "string" ? download(game, source, options.server) : source,
  ]);
  if (file.size > largestFile) throw new RoomError("bad-replay", `a replay has at most ${largestFile >> 20} MiB`);
  const sockets = new Sockets(endpoint(game, options.server)); // never dialled
  const engine = await Engine.start(build.module, sockets);
  const opened = open(engine, new Uint8Array(await file.arrayBuffer()));

  const view = new Connection({ ...game, tickRate: opened.tickRate }, engine, sockets, true).addView();
  const replay = new Playback(view, opened, file);
  await view.joined;
  const room = new Room<T>(view, replay);
  adoptStyles("[data-live], .tickwire-touch, .tickwire-hand { display: none !important; }");
  expose(room as unknown as Room);
  if (options.replayControls ?? true) replayControls(room, replay);
  return room;
}

/** A page from another bundler does not name the larger build, so the server is asked. */
async function loadPlayer(game: Game, server: string | undefined): Promise<Build> {
  if (localBuildURL(game)) return loadLocalBuild(game);
  const url = endpoint(game, server);
  const { schema, wasm, local } = await describe(url, "");
  if (!local) throw new RoomError("bad-replay", "the server does not offer the build that plays replays");
  if (schema !== game.schema) await reloadFor(wasm, schema);
  forgetReload();
  return compile(local, url);
}

function open(engine: Engine, file: Uint8Array): Opened {
  try {
    engine.load(file);
    const result = engine.run(Command.OpenReplay, performance.now());
    const [first, last, tickRate, seat] = [result.number(), result.number(), result.number(), result.number()];
    return { first, last, tickRate, seat, ownerFields: result.boolean(), cutOff: result.boolean() };
  } catch (error) {
    throw error instanceof RoomError ? error : new RoomError("bad-replay", (error as Error).message);
  }
}

async function download(game: Game, id: string, server: string | undefined): Promise<Blob> {
  const url = endpoint(game, server, `/replays/${encodeURIComponent(id).replaceAll(".", "-")}`);
  const { token } = Api.of(server);
  const lost = (): never => {
    throw new RoomError("connection-lost", "the server cannot be reached");
  };
  const response = await fetch(url, { headers: token ? { Authorization: `Bearer ${token}` } : {} }).catch(lost);
  if (response.ok) return response.blob().catch(lost);
  const { reason, message } = await response.json().catch(() => ({}));
  throw new RoomError(reason ?? "connection-lost", message ?? `the server answered with status ${response.status}`);
}
