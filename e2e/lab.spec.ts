import type { Page } from "@playwright/test";
import type { Types } from "../arcade/.tickwire/games/lab";
import type { Room, Stats } from "../web/src";
import { expect } from "./fixture";
import { test } from "./screens";

declare const tickwire: { room: Room<Types>; stats(): Stats };

test.use({ viewport: { width: 1100, height: 700 } });

async function open(page: Page, query = ""): Promise<Page> {
  await page.goto(`/lab/?bots=0${query}`);
  await page.locator("main:not([inert])").waitFor();
  return page;
}

const slider = (page: Page, name: string) => page.getByRole("slider", { name });
const toggle = (page: Page, name: string) => page.getByRole("checkbox", { name, exact: true });
const netcode = (page: Page) => page.evaluate(() => tickwire.room.netcode);

/** Returns where a racer or the drone is drawn in each frame, for some ticks, with a key held. */
function watch({ kind, ticks, key }: { kind: "racer" | "drone"; ticks: number; key?: string }) {
  const { room } = tickwire;
  const frames: { tick: number; x: number }[] = [];
  let tick = 0;
  dispatchEvent(new KeyboardEvent("keydown", { code: key }));
  return new Promise<typeof frames>((resolve) => {
    const stop = room.onFrame((seconds) => {
      tick += frames.length > 0 ? seconds * room.game.tickRate : 0;
      frames.push({ tick, x: room.entities(kind)[0]!.pos.x });
      if (tick < ticks) return;
      stop();
      dispatchEvent(new KeyboardEvent("keyup", { code: key }));
      resolve(frames);
    });
  });
}

const settle = (page: Page) => page.evaluate(watch, { kind: "drone", ticks: 30 } as const);

test("the server's rate that one page sets shows in another, and in a newcomer", async ({ page, context }) => {
  await open(page);
  const other = await open(await context.newPage());
  await slider(page, "Server").fill("5");
  await expect(slider(other, "Server")).toHaveValue("5");
  await other.close();

  const newcomer = await open(await context.newPage());
  await expect(slider(newcomer, "Server")).toHaveValue("5");
  const before = await newcomer.evaluate(() => tickwire.stats());
  await newcomer.waitForFunction((count) => tickwire.stats().snapshots >= count, before.snapshots + 15);
  const after = await newcomer.evaluate(() => tickwire.stats());
  const perSecond = (1000 * (after.snapshots - before.snapshots)) / (after.serverTimeMs - before.serverTimeMs);
  expect(Math.abs(perSecond - 5)).toBeLessThan(2);
});

test("without reconciliation a racer is held back, and without prediction it starts late", async ({ page }) => {
  await open(page, "&lag=400");
  await expect(slider(page, "Delay")).toHaveValue("400");
  // The round trip is 12 ticks, so nothing in the first 9 can have come from the server.
  const earlyDistance = async (key: string) => {
    await settle(page);
    const frames = await page.evaluate(watch, { kind: "racer", ticks: 9, key } as const);
    const last = frames.findLast(({ tick }) => tick < 9)!;
    return Math.abs(last.x - frames[0]!.x);
  };
  const predicted = await earlyDistance("KeyA");
  expect(predicted).toBeGreaterThan(30);
  await toggle(page, "Reconciliation").uncheck();
  expect(await earlyDistance("KeyD")).toBeLessThan(predicted * 0.75);
  await toggle(page, "Prediction").uncheck();
  expect(await earlyDistance("KeyA")).toBe(0);
});

test("interpolation and extrapolation fill the frames between snapshots", async ({ page }) => {
  await open(page);
  await slider(page, "Server").fill("3");
  const movingShare = async () => {
    await settle(page);
    const frames = await page.evaluate(watch, { kind: "drone", ticks: 40 } as const);
    return new Set(frames.map(({ x }) => x)).size / frames.length;
  };
  await page.getByRole("radio", { name: "Off" }).check();
  const bare = await movingShare();
  await page.getByRole("radio", { name: "Fixed" }).check();
  const extrapolated = await movingShare();
  await toggle(page, "Extrapolation").uncheck();
  const interpolated = await movingShare();
  expect(interpolated).toBeGreaterThan(bare);
  expect(extrapolated).toBeGreaterThan(interpolated);
});

/** Shoots at the drone, exactly as drawn, as it crosses the middle, and returns the server's verdict. */
function shootDrone(): Promise<boolean> {
  const { room } = tickwire;
  const stop = room.onFrame(() => {
    const aim = room.entities("drone")[0]!.pos;
    if (Math.abs(aim.x - 400) > 100) return;
    room.input({ aim, fire: true });
    stop();
  });
  return new Promise((resolve) => room.on("verdict", ({ hit }) => resolve(hit)));
}

test("a shot at the drawn drone hits only with lag compensation", async ({ page }) => {
  await open(page, "&lag=200");
  await page.getByRole("radio", { name: "Fixed" }).check();
  await settle(page);
  expect(await page.evaluate(shootDrone)).toBe(true);
  await toggle(page, "Lag compensation").uncheck();
  await settle(page);
  expect(await page.evaluate(shootDrone)).toBe(false);
  await expect(page.locator("#hits")).toHaveText("1 of 2");
});

test("the tour turns everything off, and then on again a step at a time", async ({ page }) => {
  await open(page);
  const expected = { ...(await netcode(page)) };
  const off = { prediction: false, reconciliation: false, extrapolation: false, lagCompensation: false };
  for (const [title, change] of [
    ["The naive client", { ...off, interpolation: "off" }],
    ["Prediction", { prediction: true }],
    ["Reconciliation", { reconciliation: true }],
    ["Interpolation", { interpolation: "fixed" }],
    ["Lag compensation", { lagCompensation: true }],
    ["A bad network", { extrapolation: true }],
    ["Adapting", { interpolation: "adaptive" }],
  ] as const) {
    await page.getByRole("button", { name: /Start the tour|Next/ }).click();
    await expect(page.getByRole("heading", { name: title })).toBeVisible();
    expect(await netcode(page)).toEqual(Object.assign(expected, change));
  }
  await page.waitForFunction(() => tickwire.stats().rttMs > 120);
  await page.getByRole("button", { name: "Finish" }).click();
  await expect(slider(page, "Delay")).toHaveValue("0");
});

test("the transport can be chosen, and the network overlay shows it", async ({ page }) => {
  await open(page, "&lag=100&transport=websocket");
  const overlay = page.getByRole("region", { name: "Network" });
  await expect(overlay).toHaveCount(0);
  await page.keyboard.press("Backquote");
  await expect(overlay).toContainText(/WebSocket.*Ping1\d\d ms/);
  await page.getByRole("radio", { name: "WebTransport" }).check();
  await expect(overlay).toContainText("WebTransport ·");
  await page.keyboard.press("Backquote");
  await expect(overlay).toHaveCount(0);
});
