import type { Page } from "@playwright/test";
import { expect, waitUntil } from "./fixture";
import { button, phase, test } from "./screens";

const tags = (page: Page, list: string) => page.getByRole("list", { name: list }).locator(".tickwire-tags");

test("a lone page gets a bot, marked as one, which gives way to a second page", async ({ open }) => {
  const [first, second] = [await open(), await open()];
  await first.goto("/targets/");
  await expect(tags(first, "Scores")).toHaveText(["you", "bot"]);
  await second.goto("/targets/");
  await expect(tags(second, "Scores")).toHaveText(["", "you"]);
  await expect(tags(first, "Scores")).toHaveText(["you", ""]);
});

test("hard bots win a match of Gems with no server", async ({ open, server }) => {
  const page = await open();
  await page.goto("/gems/");
  await page.getByText("New room").click();
  await page.getByRole("spinbutton", { name: "Gems" }).fill("1");
  await page.getByRole("spinbutton", { name: "Map size" }).fill("500");
  await page.getByRole("combobox", { name: "Bots" }).selectOption("Hard");
  await button(page, "Play offline").click();
  await expect(tags(page, "Players")).toHaveText(["you · host", "hard bot", "hard bot"]);
  await server.stop();
  await button(page, "Start").click();
  await phase(page, "results");
  await expect(page.getByRole("heading", { name: "Defeat" })).toBeVisible();
  await expect(tags(page, "Standings").first()).toHaveText("hard bot");
});

test("the Lab's playground runs each behaviour in the page", async ({ open }) => {
  const page = await open({ viewport: { width: 1000, height: 640 } });
  await page.goto("/lab/");
  await page.getByRole("link", { name: "Steering" }).click();
  const choices = page.getByRole("navigation", { name: "Behaviours" }).getByRole("button");
  await expect(choices).toHaveCount(20);
  expect(await page.evaluate("tickwire.stats().transport")).toBe("local");
  for (const [index, choice] of (await choices.all()).entries()) {
    await choice.click();
    await expect(page.getByRole("heading", { level: 2 })).toHaveText(await choice.innerText());
    await waitUntil(
      page,
      `tickwire.room.state.scene === ${index} &&
      tickwire.entities("agent").some(({ total }) => Math.hypot(total.x, total.y) > 0)`,
    );
  }

  await button(page, "Wedge").click();
  await button(page, "Lose a member").click();
  await waitUntil(page, `tickwire.entities("agent").length === 6 && tickwire.room.state.places.length === 6`);

  await button(page, "Arrive").click();
  await page.locator("canvas").hover();
  await waitUntil(page, `tickwire.entities("agent").every(({ pos }) => Math.hypot(pos.x - 360, pos.y - 240) < 3)`);
});
