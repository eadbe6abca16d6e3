// These types are those of internal/devlink.

export interface Problem {
  title: string;
  detail: string;
}

export interface Status {
  /** Empty while no server runs. */
  build: string;
  pages: Record<string, { game: string; rules: string; version: string }> | null;
  problem: Problem | null;
}

export const sleep = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Calls back with what `tickwire dev` says, now and at every change, from one server to the next. */
export async function followStatus(onStatus: (status: Status) => void): Promise<never> {
  for (;;) {
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}/tickwire/dev/socket`);
    socket.onmessage = ({ data }) => onStatus(JSON.parse(data));
    await new Promise((resolve) => socket.addEventListener("close", resolve));
    // Browsers put off WebSockets after a few have failed, the game's too, so a plain request asks first.
    for (let pause = 60; ; pause = Math.min(pause * 1.3, 1000)) {
      await sleep(pause);
      const answer = await fetch("/tickwire/dev/page.js", { method: "HEAD", cache: "no-store" }).catch(() => undefined);
      if (answer?.ok) break;
    }
  }
}
