import type { Page } from "@playwright/test";
import type { Tank, Types } from "../arcade/.tickwire/games/tanks";
import type { Entity, Room, Stats } from "../web/src";
import { expect } from "./fixture";
import { test } from "./screens";
import { hunt } from "./tanks-autopilot";

declare const tickwire: { room: Room<Types>; stats(): Stats; entities(kind: string): Entity<Tank>[] };

test.use({ viewport: { width: 720, height: 460 } });

async function open(page: Page, query = ""): Promise<Page> {
  await page.goto(`/tanks/?bots=0${query}`);
  await isPlaying(page);
  return page;
}

/** The canvas takes the window's size once the scene has started and the controls work. */
const isPlaying = (page: Page) => page.waitForFunction(() => document.querySelector("canvas")?.width === innerWidth);
const tanks = (page: Page) => page.evaluate(() => tickwire.entities("tank"));
const ownTank = async (page: Page) => (await tanks(page)).find((tank) => tank.mine)!;
const otherTank = async (page: Page) => (await tanks(page)).find((tank) => !tank.mine);
const gap = (a: Tank, b?: Tank) => (b ? Math.hypot(a.pos.x - b.pos.x, a.pos.y - b.pos.y) : Number.NaN);

test("each of two players sees the other drive, shoot and die", async ({ page, context }) => {
  const ada = await open(page);
  const bob = await open(await context.newPage());

  for (const [actor, watcher] of [
    [ada, bob],
    [bob, ada],
  ] as const) {
    const start = await ownTank(actor);
    await expect.poll(async () => gap(start, await otherTank(watcher))).toBeLessThan(1);
    await actor.keyboard.down("KeyW");
    await expect.poll(async () => gap(start, await otherTank(watcher))).toBeGreaterThan(60);
    await actor.keyboard.up("KeyW");

    await actor.mouse.move(719, 230);
    await actor.mouse.down();
    await watcher.waitForFunction(() => tickwire.entities("bullet").some((bullet) => !bullet.mine));
    await actor.mouse.up();
    await expect.poll(async () => Math.cos((await otherTank(watcher))!.aim)).toBeGreaterThan(0);

    await Promise.all([
      actor.evaluate(hunt, 1),
      actor.waitForFunction(() => tickwire.entities("tank").some((tank) => !tank.mine && tank.hp === 0)),
      watcher.getByText("Destroyed by").waitFor(),
    ]);
    await expect(watcher.locator(".tickwire-scoreboard li:not(.tickwire-mine) .tickwire-score")).toHaveText("1");
    await expect.poll(async () => (await ownTank(watcher)).hp).toBe(30);
  }
});

test("a name is shown as text, a reload returns to the same tank, and a closed tab's tank leaves", async ({
  page,
  context,
}) => {
  const watcher = await open(page);
  const player = await open(await context.newPage());
  await player.getByLabel("Your name").fill("<b>Ada</b>");
  await player.keyboard.press("Enter");
  await expect(watcher.getByLabel("Scores")).toContainText("<b>Ada</b>");

  const before = await ownTank(player);
  await player.reload();
  await isPlaying(player);
  expect(await ownTank(player)).toMatchObject({ id: before.id, pos: before.pos });
  await expect(player.getByLabel("Your name")).toHaveValue("<b>Ada</b>");
  await expect.poll(async () => (await otherTank(watcher))?.id).toBe(before.id);

  await player.close();
  await expect.poll(() => otherTank(watcher)).toBeUndefined();
  await expect(watcher.getByLabel("Scores")).toContainText("away");
});

/** Presses a key, and returns how many ticks later came the last frame that drew the tank still. */
function ticksStillAfterPressing(code: string): Promise<number> {
  const { room } = tickwire;
  const tank = room.entities("tank").find(({ mine }) => mine)!;
  const start = { ...tank.pos };
  let ticks: number | undefined;
  dispatchEvent(new KeyboardEvent("keydown", { code }));
  return new Promise((resolve) => {
    const stop = room.onFrame((seconds) => {
      if (tank.pos.x === start.x && tank.pos.y === start.y) {
        ticks = ticks === undefined ? 0 : ticks + seconds * room.game.tickRate;
        return;
      }
      stop();
      dispatchEvent(new KeyboardEvent("keyup", { code }));
      resolve(ticks ?? Number.NaN);
    });
  });
}

async function waitTicks(page: Page, ticks: number): Promise<void> {
  const until = await page.evaluate((more) => tickwire.room.tick + more, ticks);
  await page.waitForFunction((tick) => tickwire.room.tick >= tick, until);
}

test("at 200 ms your tank moves within a tick and a frame, and is never corrected", async ({ page }) => {
  await open(page, "&lag=200");
  await waitTicks(page, 45);
  const before = await page.evaluate(() => tickwire.stats());
  expect(before.rttMs).toBeGreaterThan(190);

  for (const key of ["ArrowUp", "ArrowDown", "ArrowUp"]) {
    // The input clock may run a little slow while it adapts, which stretches a tick.
    expect(await page.evaluate(ticksStillAfterPressing, key)).toBeLessThan(1.15);
    await waitTicks(page, 50);
  }
  for (const key of ["ArrowUp", "ArrowLeft", "Space"]) await page.keyboard.down(key);
  await waitTicks(page, 60);
  expect(await page.evaluate(() => tickwire.stats().corrections)).toBe(before.corrections);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 700 }, hasTouch: true, isMobile: true });

  test("one thumb drives while the other aims and fires", async ({ page, context }) => {
    await open(page);
    const start = await ownTank(page);
    const screen = await context.newCDPSession(page);
    const drive = { id: 0, x: 100, y: 580 };
    const aim = { id: 1, x: 290, y: 580 };
    await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [drive, aim] });
    const ahead = { id: 0, x: drive.x + 50 * Math.cos(start.heading), y: drive.y + 50 * Math.sin(start.heading) };
    await screen.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [ahead, { ...aim, y: 530 }] });

    await page.waitForFunction(() => tickwire.entities("bullet").length > 0);
    await expect.poll(async () => gap(start, await ownTank(page))).toBeGreaterThan(100);
    expect((await ownTank(page)).aim).toBeCloseTo(-Math.PI / 2, 1);
  });
});
