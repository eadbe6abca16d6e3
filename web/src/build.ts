import { type Game, RoomError } from "./game";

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

/** Loads the WebAssembly that the server names, which need not be the one this page was built with. */
export async function loadBuild(game: Game, server: string | undefined): Promise<Build> {
  const url = endpoint(game, server);
  const { schema, wasm } = await fetchJSON<{ schema: string; wasm: string }>(url);
  if (schema !== game.schema) await reloadFor(schema);
  forgetReload();
  return compile(wasm, new URL(wasm, url).href);
}

/** Loads the larger build that can run a whole room. The page names it, so no server is asked. */
export async function loadLocalBuild(game: Game): Promise<Build> {
  const link = document.querySelector<HTMLLinkElement>("link[rel=tickwire-local]");
  if (!link) throw new RoomError("unknown-game", `only the page of ${game.name} itself can run it with no server`);
  return compile("", link.href);
}

async function compile(wasm: string, address: string): Promise<Build> {
  const module = modules.get(address) ?? WebAssembly.compileStreaming(fetch(address));
  modules.set(address, module);
  try {
    return { name: wasm, module: await module };
  } catch {
    modules.delete(address);
    throw new RoomError("stale-build", "the game's rules could not be downloaded");
  }
}

/**
 * This page's own code expects other fields, so it must be fetched again. The address records the
 * attempt, which both gets past caches and stops a loop.
 */
async function reloadFor(schema: string): Promise<never> {
  const url = new URL(location.href);
  if (url.searchParams.get("build") === schema) {
    throw new RoomError("stale-build", "this page is from another version of the game; try again shortly");
  }
  url.searchParams.set("build", schema);
  location.replace(url);
  return new Promise(() => {});
}

function forgetReload(): void {
  const url = new URL(location.href);
  if (!url.searchParams.has("build")) return;
  url.searchParams.delete("build");
  history.replaceState(history.state, "", url);
}
