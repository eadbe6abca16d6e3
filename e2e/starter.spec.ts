import { expect, testProject } from "./fixture";

// biome-ignore lint/suspicious/noExplicitAny: the SDK sets this
declare const tickwire: any;

const test = testProject("./internal/scaffold/starter");

test("in a new project's game, the keys move the player and the bots score", async ({ page }) => {
  await page.goto("/");
  await expect(page.getByText("Bot 2")).toBeVisible();
  const x = () => page.evaluate(() => tickwire.entities("runner").find((runner) => runner.mine).pos.x);
  await page.keyboard.down("ArrowLeft");
  await expect.poll(x).toBe(18);
  await page.keyboard.up("ArrowLeft");
  await page.keyboard.down("KeyD");
  await expect.poll(x).toBeGreaterThan(100);
  await page.waitForFunction(() => tickwire.room.players.some((player) => player.bot && player.score > 0));
});
