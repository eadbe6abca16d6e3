import { readFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import { expect, waitUntil } from "./fixture";
import { button, createRoom, entities, hunt, phase, test } from "./screens";

const position = (page: Page) => page.evaluate<number>("tickwire.room.replay.position");
const frames = (page: Page, count: number) =>
  page.evaluate(async (count) => {
    for (let i = 0; i < count; i++) await new Promise(requestAnimationFrame);
  }, count);

test("a match is watched from the history, saved, and opened again when cut off", async ({ open }) => {
  const page = await open();
  const downloads: Promise<Buffer>[] = [];
  page.on("response", (response) => /\.(wasm|js)$/.test(response.url()) && downloads.push(response.body()));
  await createRoom(page, { Gems: "1", "Map size": "400", "View distance": "100" }, "private");
  await button(page, "Start").click();
  await phase(page, "playing");
  await hunt(page);
  const played = Buffer.concat(await Promise.all(downloads));
  expect(played.length).toBeGreaterThan(1e6);
  expect([played.includes("TWPLAY"), played.includes("Watch as")], "online play has no replay code").toEqual([
    false,
    false,
  ]);

  const link = page.getByRole("link", { name: /^Replay of Gems/ });
  await expect(async () => {
    await page.goto("/");
    await expect(link).toBeVisible({ timeout: 1000 });
  }).toPass();
  await link.click();
  const bar = page.getByRole("region", { name: "Replay" });
  await bar.getByRole("button", { name: "Pause" }).click();
  const pausedAt = await position(page);
  await frames(page, 10);
  expect(await position(page)).toBe(pausedAt);
  expect(await entities(page, "gem"), "what was hidden shows").toHaveLength(1);

  const slider = bar.getByRole("slider");
  await slider.press("Home");
  await frames(page, 2);
  const start = await entities(page, "ball");
  await slider.press("End");
  await phase(page, "results");
  expect(await entities(page, "ball")).not.toEqual(start);
  await bar.getByRole("combobox", { name: "Watch as" }).selectOption({ index: 1 });
  await expect(page.getByRole("heading", { name: "Victory!" })).toBeVisible();
  await expect(button(page, "Rematch")).toBeHidden();
  await bar.getByRole("combobox", { name: "Watch as" }).selectOption("Spectator");
  await slider.press("Home");
  await expect.poll(() => entities(page, "ball")).toEqual(start);

  await bar.getByRole("combobox", { name: "Speed" }).selectOption("8×");
  expect(await page.evaluate("tickwire.room.replay.speed")).toBe(8);
  await page.keyboard.press("Tab");
  await bar.getByRole("button", { name: "Play" }).click();
  await waitUntil(page, `tickwire.room.match.phase === "results" && tickwire.room.replay.paused`);
  const duration = await position(page);

  const stranger = await open();
  await stranger.goto(page.url());
  await expect(stranger.getByText("only its players can watch it")).toBeVisible();

  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Save").click()]);
  const file = await readFile(await download.path());
  const choose = (buffer: Buffer) =>
    stranger.getByLabel("Replay file").setInputFiles({ name: "gems.replay", mimeType: "", buffer });
  await stranger.goto("/gems/?replay=file");
  await choose(Buffer.from("<!doctype html>"));
  await expect(stranger.getByText("This is not a replay")).toBeVisible();
  await choose(file.subarray(0, -30));
  await expect(stranger.getByText("This replay is cut off")).toBeVisible();
  await stranger.getByRole("slider").press("End");
  expect(await position(stranger)).toBeLessThan(duration);
  expect(await entities(stranger, "ball")).toHaveLength(1);
});

test("a link to a replay that is gone says so, and offers to play", async ({ page }) => {
  await page.goto("/targets/?replay=0123");
  await expect(page.getByText("There is no such replay")).toBeVisible();
  await button(page, "Play instead").click();
  await waitUntil(page, `window.tickwire?.stats().transport === "websocket"`);
});

test("a narrow phone shows the whole of each result's game and date", async ({ open }) => {
  const page = await open({ viewport: { width: 320, height: 600 } });
  const result = { id: "1", game: "asteroids", at: "2026-12-28T22:48:00Z", score: 1200, place: 10, players: 12 };
  const json = { results: [{ ...result, outcome: "defeat", replay: true }] };
  await page.route("**/account/history*", (route) => route.fulfill({ json }));
  await page.goto("/");
  const name = page.locator(".tickwire-history .tickwire-name");
  expect(await name.evaluate((shown) => shown.scrollWidth - shown.clientWidth)).toBe(0);
});

test("a history that comes into view asks for the newest results", async ({ page }) => {
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000); // so that no timer asks
  await page.goto("/");
  const history = page.locator(".tickwire-history");
  await expect(history).toContainText("Play a game");
  await history.evaluate((card) => {
    card.toggleAttribute("hidden");
    return new Promise((seen) => new ResizeObserver(() => seen(true)).observe(document.body));
  });
  const asked = page.waitForRequest(/\/history/);
  await history.evaluate((card) => card.toggleAttribute("hidden"));
  expect((await asked).method()).toBe("GET");
});
