import { expect, testProject } from "./fixture";

const test = testProject("./examples/tutorial");

test("the tutorial's game goes from its room list to a match in which the bots score", async ({ page }) => {
  await page.goto("/");
  await page.getByRole("button", { name: "Quick play" }).click();
  await page.getByRole("button", { name: "Start" }).click();
  await expect(page.locator(".tickwire-scoreboard")).toContainText("Bot");
  await page.waitForFunction(() => globalThis.tickwire.room.players.some((player) => player.bot && player.score > 0));
});
