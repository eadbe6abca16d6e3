import type { Page } from "@playwright/test";
import { expect } from "./fixture";
import { button, createRoom, entities, hunt, joinRoom, type Placed, phase, test } from "./screens";

const smallMatch = { Gems: "1", "Map size": "600", "View distance": "150" };

const balls = (page: Page) =>
  page.evaluate<Placed[]>(
    `[tickwire.room, ...tickwire.room.companions].map((room) => room.entities("ball").find(({ mine }) => mine))`,
  );

async function expectSeparateControls(page: Page): Promise<void> {
  await expect(page.locator("canvas:visible")).toHaveCount(2);
  const [first, second] = await balls(page);
  await page.keyboard.down("ArrowDown");
  await expect.poll(async () => (await balls(page))[1]?.pos).not.toEqual(second?.pos);
  await page.keyboard.up("ArrowDown");
  expect((await balls(page))[0]?.pos).toEqual(first?.pos);
}

test("three players go from the lobby to the results and a rematch", async ({ open }) => {
  const host = await open();
  const code = await createRoom(host, smallMatch);
  const rivals = [await joinRoom(await open(), code), await joinRoom(await open(), code)] as const;
  const pages = [host, ...rivals];
  await expect(host.getByText("3 of 6 players")).toBeVisible();
  await expect(button(rivals[0], "Start")).toBeHidden();
  await button(host, "Start").click();
  for (const page of pages) {
    await phase(page, "playing");
    expect(await entities(page, "ball")).toHaveLength(3);
    expect(await entities(page, "gem"), "a gem starts out of everyone's view").toEqual([]);
  }

  const [before] = await balls(rivals[0]);
  await rivals[0].reload();
  await expect(rivals[0].getByRole("list", { name: "Scores" }).getByRole("listitem")).toHaveCount(3);
  expect(await balls(rivals[0])).toMatchObject([{ id: before?.id }]);

  await hunt(host);
  await expect(host.getByRole("heading", { name: "Victory!" })).toBeVisible();
  for (const page of rivals) await expect(page.getByRole("heading", { name: "Defeat" })).toBeVisible();
  for (const page of pages) await button(page, "Rematch").click();
  await phase(host, "playing");
  await expect(host.getByRole("list", { name: "Scores" }).locator(".tickwire-score")).toHaveText(["0", "0", "0"]);
});

test("two players share a keyboard online, and a reload returns both", async ({ open }) => {
  const page = await open();
  await createRoom(page, smallMatch);
  await button(page, "Add a player on this keyboard").click();
  await expect(page.getByText("2 of 6 players")).toBeVisible();
  await button(page, "Start").click();
  await phase(page, "playing");
  const before = await balls(page);
  await page.reload();
  await expect(page.locator("canvas:visible")).toHaveCount(2);
  expect((await balls(page)).map(({ id }) => id)).toEqual(before.map(({ id }) => id));

  await expectSeparateControls(page);
  await hunt(page);
  await expect(page.getByRole("heading", { name: /wins/ })).toBeVisible();
  await button(page, "Rematch").click();
  await phase(page, "countdown");
});

test("two players share a keyboard with no server", async ({ open, server }) => {
  const page = await open();
  await page.goto("/gems/?bots=0");
  await page.getByText("New room").click();
  for (const [name, value] of Object.entries(smallMatch)) await page.getByRole("spinbutton", { name }).fill(value);
  await button(page, "Play offline").click();
  await button(page, "Add a player on this keyboard").click();
  await expect(page.getByText("2 of 6 players")).toBeVisible();
  await server.stop();
  await button(page, "Start").click();
  await phase(page, "playing");
  expect(await page.evaluate("tickwire.stats().transport")).toBe("local");
  await expectSeparateControls(page);
  await hunt(page);
  await expect(page.getByRole("heading", { name: /wins/ })).toBeVisible();
});
