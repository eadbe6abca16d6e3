import { type Game, RoomError } from "./game";
import { forgetReload, reloadFor } from "./reload";

export interface Build {
  /** The server's name for it, which the client must present. */
  readonly name: string;
  readonly module: WebAssembly.Module;
}

const modules = new Map<string, Promise<WebAssembly.Module>>();

/** The address of a game, or of something under it, on a server. */
export function endpoint(game: Game, server: string | undefined, path = ""): URL {
  return new URL(`/tickwire/games/${game.name}${path}`, new URL(server ?? "/", location.href));
}

export async function fetchJSON<T>(url: URL): Promise<T> {
  const response = await fetch(url, { cache: "no-store" }).catch(() => {
    throw new RoomError("connection-lost", "the server cannot be reached");
  });
  if (response.status === 404) throw new RoomError("unknown-game", "the server does not run this game");
  if (!response.ok) throw new RoomError("connection-lost", `the server answered with status ${response.status}`);
  return response.json();
}

export interface Described {
  schema: string;
  wasm: string;
  /** Set if the room is on another server than the one that was asked. */
  server?: string;
  /** The larger build. */
  local?: string;
}

/** Asks which build a room runs, or with no code a new room. */
export function describe(url: URL, room: string): Promise<Described> {
  return fetchJSON(new URL(room && `?room=${encodeURIComponent(room)}`, url));
}

/** Loads the WebAssembly that the server names, which need not be the one this page was built with. */
export async function loadBuild(game: Game, server: string | undefined, room: string): Promise<Build> {
  const url = endpoint(game, server);
  const named = await describe(url, room);
  if (named.schema !== game.schema) await reloadFor(named.wasm, named.schema);
  forgetReload();
  return compile(named.wasm, named.server || url);
}

/** Returns the URL of the larger build, if this page is the game's own. */
export function localBuildURL(game: Game): string | undefined {
  return document.querySelector<HTMLLinkElement>(`link[rel=tickwire-local][data-game="${game.name}"]`)?.href;
}

/** Loads the larger build that can run a whole room. The page names it, so no server is asked. */
export async function loadLocalBuild(game: Game): Promise<Build> {
  const url = localBuildURL(game);
  if (!url) throw new RoomError("unknown-game", `only the page of ${game.name} itself can run it with no server`);
  return { name: "", module: (await compile(url, location.href)).module };
}

/** A build's name is the URL of its WebAssembly, with the version of its page as the fragment. */
export async function compile(name: string, server: string | URL): Promise<Build> {
  const url = new URL(name, server);
  url.hash = "";
  const module = modules.get(url.pathname + url.search) ?? WebAssembly.compileStreaming(fetch(url));
  modules.set(url.pathname + url.search, module);
  try {
    return { name, module: await module };
  } catch {
    modules.delete(url.pathname + url.search);
    throw new RoomError("stale-build", "the game's rules could not be downloaded");
  }
}
