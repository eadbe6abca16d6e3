import { RoomError } from "./game";

// In milliseconds. A seat is usually held for as long.
const patience = 30_000;
const pause = 250;

/** The version of this page, if Tickwire built it, and the one that goes with a build. */
const ownVersion = () => document.querySelector<HTMLMetaElement>("meta[name=tickwire-page]")?.content;
const versionOf = (build: string) => (ownVersion() ? build.split("#")[1] : undefined);

/** Reports whether a build goes with other code than this page's. */
export function needsOtherPage(build: string): boolean {
  return (versionOf(build) ?? ownVersion()) !== ownVersion();
}

/**
 * Replaces this page by the one that goes with a build, once its server has that. The address records
 * the attempt, which gets past caches, tells a cluster which page is wanted, and stops a loop.
 */
export async function reloadFor(build: string, schema: string): Promise<never> {
  const version = versionOf(build);
  const url = new URL(location.href);
  const again = url.searchParams.get("build") === (version ?? schema);
  url.searchParams.set("build", version ?? schema);
  for (const end = Date.now() + patience; !again && Date.now() < end; ) {
    const page = await fetch(url, { cache: "no-store" })
      .then((response) => (response.ok ? response.text() : ""))
      .catch(() => "");
    if (page !== "" && page.includes(version ?? "")) {
      location.replace(url);
      return new Promise(() => {});
    }
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
  throw new RoomError("stale-build", "this page is from another version of the game; try again shortly");
}

export function forgetReload(): void {
  const url = new URL(location.href);
  if (!url.searchParams.has("build")) return;
  url.searchParams.delete("build");
  history.replaceState(history.state, "", url);
}
