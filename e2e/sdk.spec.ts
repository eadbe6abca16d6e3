import { createSocket } from "node:dgram";
import { once } from "node:events";
import type { Page } from "@playwright/test";
import { expect, testProject } from "./fixture";

// biome-ignore lint/suspicious/noExplicitAny: the probe's page sets these
declare const room: any, failure: any, joining: any, tickwire: any;

const test = testProject("./e2e/testdata/probe");

async function open(page: Page, query = "") {
  await page.goto(`/${query}`);
  await page.waitForFunction(() => "room" in window);
  return page;
}

const stats = (page: Page) => page.evaluate(() => tickwire.stats());

/** Checks that the page's input reaches the server, and that the server's answer comes back. */
async function plays(page: Page) {
  const confirmed = () => page.evaluate(() => room.confirmed(room.entities("pawn").find((p) => p.mine)).pos.x);
  const before = await confirmed();
  await page.evaluate(() => room.input({ move: 1 }));
  await expect.poll(confirmed).toBeGreaterThan(before + 200);
  await page.evaluate(() => room.input({}));
}

test("values of every shape cross in calls, entities and level data", async ({ page, context }) => {
  await open(page);
  const other = await open(await context.newPage());
  const parcel = { label: "Åsa 👩‍👧 <b>", count: 255, sealed: true, route: [{ x: 0.5, y: -2 }], corner: [-1, 2 ** 40] };
  const [reply, drawn] = await page.evaluate(
    async (sent) => [await room.call("post", sent), tickwire.entities("parcel")],
    parcel,
  );
  expect(reply).toEqual(parcel);
  expect(drawn).toEqual([{ ...parcel, id: expect.any(Number), owner: 0, mine: true }]);
  expect(await page.evaluate(() => room.level)).toEqual([0.1, 2]);
  expect(await other.evaluate(() => tickwire.entities("pawn").map((pawn) => pawn.secret))).toEqual([0, 7]);

  const refusal = (change: object) =>
    page.evaluate((sent) => room.call("post", sent).catch((error) => error.message), { ...parcel, ...change });
  expect(await refusal({ count: 0 })).toBe("the parcel is empty");
  expect(await refusal({ count: 256 })).toBe("Parcel.Count must be a whole number between 0 and 255");
  expect(await refusal({ label: "x".repeat(13) })).toBe("Parcel.Label is longer than 12 characters");
  expect(await refusal({ corner: [1] })).toBe("Parcel.Corner must have 2 elements");
  expect(await refusal({ route: [{ x: Number.NaN, y: 0 }] })).toBe("Parcel.Route[].X is not a finite number");
});

test("an event from the join hook waits for its handler, and finds its entity", async ({ page }) => {
  await open(page);
  const found = await page.evaluate(async () => {
    const late = await joining({ create: "private" });
    await new Promise((resolve) => setTimeout(resolve, 300));
    return new Promise((resolve) => late.on("greeting", (id) => resolve(late.entities("pawn")[0].id === id)));
  });
  expect(found).toBe(true);
});

test("the page answers the server's calls", async ({ page }) => {
  await open(page);
  const answer = () => page.evaluate(() => room.state.answer);
  await page.evaluate(() => {
    room.answer("double", async (n) => (n < 0 ? Promise.reject(new Error("too small")) : 2 * n));
    room.send("ask", 21);
  });
  await expect.poll(answer).toBe("right");
  await page.evaluate(() => room.send("ask", -1));
  await expect.poll(answer).toBe("too small");
});

test("a tracker keeps one sprite for each entity", async ({ page, context }) => {
  await open(page);
  await page.evaluate(() => {
    const log: string[] = [];
    Object.assign(window, { log });
    room.track("pawn", { arrive: (pawn) => log.push(`+${pawn.owner}`), depart: (sprite) => log.push(`-${sprite}`) });
  });
  const other = await open(await context.newPage());
  await other.evaluate(() => room.leave());
  await expect.poll(() => page.evaluate("log")).toEqual(["+0", "+1", "-2"]);
  await expect.poll(() => other.evaluate(() => [room.status, room.error?.reason])).toEqual(["closed", "left"]);
});

/** Serves the page's script as an older build had it, with other fields, for as many loads as asked. */
async function serveOldScript(page: Page, loads: number) {
  const { schema } = await (await page.request.get("/tickwire/games/probe")).json();
  const count = { loads: 0 };
  await page.route("**/assets/*.js", async (route) => {
    const response = await route.fetch({ headers: { "accept-encoding": "identity" } });
    const text = await response.text();
    const old = text.includes(schema) && ++count.loads <= loads;
    await route.fulfill({ response, body: old ? text.replace(schema, "0ld") : text });
  });
  return count;
}

test("a page from an older build fetches the right one by itself", async ({ page }) => {
  const count = await serveOldScript(page, 1);
  await page.goto("/?lag=20", { waitUntil: "commit" });
  await page.waitForFunction(() => "room" in window);
  expect(count.loads).toBe(2);
  expect(new URL(page.url()).search).toBe("?lag=20");
  await plays(page);
});

test("a page that stays old says so, and does not reload for ever", async ({ page }) => {
  const count = await serveOldScript(page, Number.POSITIVE_INFINITY);
  await page.goto("/", { waitUntil: "commit" });
  await page.waitForFunction(() => "failure" in window);
  expect(await page.evaluate(() => failure.reason)).toBe("stale-build");
  expect(count.loads).toBe(2);
});

test("a page comes back to its seat after its socket is cut", async ({ page }) => {
  await page.addInitScript(() => {
    const Real = WebSocket;
    window.WebSocket = class extends Real {
      constructor(url: string) {
        super(url);
        Object.assign(window, { socket: this });
      }
    };
  });
  await open(page);
  const [statuses, samePawn] = await page.evaluate(async () => {
    const [pawn, seen] = [room.entities("pawn")[0], [] as string[]];
    await new Promise((resolve) => {
      room.onStatus((status) => seen.push(status) && status === "connected" && resolve(status));
      room.simulate({ lag: 100 });
      window.socket.close();
    });
    return [seen, room.entities("pawn")[0] === pawn];
  });
  expect([statuses, samePawn]).toEqual([["reconnecting", "connected"], true]);
  await plays(page);
});

test("a panic in the page's copy of the rules shows its Go stack and ends that page alone", async ({ page }) => {
  await open(page);
  const logged = page.waitForEvent("console", (message) => message.type() === "error");
  await page.evaluate(() => room.input({ crash: true }));
  expect((await logged).text()).toMatch(/only in the browser[\s\S]*probe\.go:\d+/);
  await expect.poll(() => page.evaluate(() => room.error?.reason)).toBe("page-crashed");
});

test("a page waits for a server that has stopped, and is back in its seat when it starts", async ({ page, server }) => {
  await open(page);
  const seat = () => page.evaluate(() => [room.code, room.player(room.seat)?.id]);
  const before = await seat();
  await server.stop();
  await expect.poll(() => page.evaluate(() => room.status)).toBe("reconnecting");
  expect((await stats(page)).connected).toBe(false);
  await server.restart();
  await expect.poll(async () => (await stats(page)).connected).toBe(true);
  expect(await seat()).toEqual(before);
});

/** Sends the page's UDP through a relay that the test can cut. */
async function relayUDP(page: Page, origin: string) {
  const serverPort = Number(new URL(origin).port);
  const relay = Object.assign(createSocket("udp4"), { cut: false, carried: 0 });
  let pagePort = 0;
  relay.on("message", (packet, from) => {
    if (from.port !== serverPort) pagePort = from.port;
    if (relay.cut) return;
    relay.carried++;
    relay.send(packet, from.port === serverPort ? pagePort : serverPort, "127.0.0.1");
  });
  await once(relay.bind(0, "127.0.0.1"), "listening");
  page.on("close", () => relay.close());
  await page.addInitScript((port) => {
    const Real = WebTransport;
    window.WebTransport = class extends Real {
      constructor(url: string, options: WebTransportOptions) {
        super(url.replace(/:\d+\//, `:${port}/`), options);
      }
    };
  }, relay.address().port);
  return relay;
}

test("play runs over WebTransport, and goes on when UDP is cut", async ({ page, server }) => {
  const relay = await relayUDP(page, server.origin);
  let frames = 0;
  page.on("websocket", (socket) => socket.on("framereceived", () => frames++).on("framesent", () => frames++));
  await open(page, "?transport=webtransport");
  await expect.poll(async () => (await stats(page)).transport).toBe("webtransport");
  await plays(page);

  const before = { frames, carried: relay.carried };
  await plays(page);
  expect(frames).toBe(before.frames);
  expect(relay.carried).toBeGreaterThan(before.carried + 30);

  relay.cut = true;
  await plays(page);
  expect(await stats(page)).toMatchObject({ transport: "websocket", fallback: "datagrams stopped arriving" });
});

test("with UDP blocked from the start, play starts on WebSocket and says why it stays", async ({ page, server }) => {
  (await relayUDP(page, server.origin)).cut = true;
  await open(page, "?transport=webtransport");
  await plays(page);
  await expect.poll(async () => (await stats(page)).fallback).toMatch(/UDP may be blocked/);
});

test("a lossy link moves to WebTransport by itself", async ({ page }) => {
  await open(page, "?lag=150&jitter=40&loss=5");
  await expect.poll(async () => (await stats(page)).transport, { timeout: 30_000 }).toBe("webtransport");
  await plays(page);
  await expect.poll(async () => Math.abs((await stats(page)).rttMs - 150)).toBeLessThan(40);
});

test("a page runs no rules with no server but its own game's", async ({ page }) => {
  await open(page);
  const failure = await page.evaluate(() => {
    document.querySelector("link[rel=tickwire-local]")?.setAttribute("data-game", "another");
    return joining({ local: true }).catch((error) => error.reason);
  });
  expect(failure).toBe("unknown-game");
});
