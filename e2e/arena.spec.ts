import { takeControls } from "./arena-autopilot";
import { fingers } from "./devices";
import { expect, waitUntil } from "./fixture";
import { test } from "./screens";

// Headless Chromium draws WebGL on the processor, so the pages are small.
test.use({ viewport: { width: 320, height: 200 } });

test("at 150 ms, a jump needs no correction and a shot hits a runner where it is drawn", async ({ page, browser }) => {
  // A drone's bolt cannot be predicted, so it would count as a correction.
  const address = "/arena/?lag=150&bots=0&drones=0";
  await page.goto(address);
  await expect(page.locator("#hud")).toBeVisible();
  const second = await browser.newPage(); // in a window of its own, since only a focused page can lock the pointer
  await second.goto(address);
  const blue = await takeControls(page);
  const red = await takeControls(second);

  await blue.evaluate((pilot) => pilot.runThrough([[-26, 14.5]]));
  await blue.evaluate((pilot) => pilot.runThrough([[-22, 14.5]]));
  const before = await blue.evaluate((pilot) => pilot.corrections());
  await blue.evaluate((pilot) => pilot.jumpTo([-18, 14.5]));
  await expect.poll(() => second.evaluate("tickwire.entities('fighter').find((f) => !f.mine).pos.y")).toBe(1.5);
  expect(await blue.evaluate((pilot) => pilot.corrections())).toBe(before);

  await red.evaluate(async (pilot) => {
    await pilot.runThrough([
      [27, 11.3],
      [-8, 11.3],
      [-8, 18.5],
      [-27, 18.5],
    ]);
    void pilot.patrol([
      [-27, 2],
      [-27, 18],
    ]);
  });
  // The runner is two metres from where it is drawn, so without lag compensation every shot would miss.
  // A second or third is allowed because on a busy machine the next frame is hard to foresee.
  let hp = 100;
  for (let shot = 0; shot < 3 && hp === 100; shot++) {
    await blue.evaluate((pilot) => pilot.shootRunnerAt(10));
    await page.waitForTimeout(1500);
    hp = await red.evaluate((pilot) => pilot.me().hp);
  }
  expect(hp).toBe(75);
  await second.close();
});

test("a lone player lands in a match with bots and drones, and plays by touch", async ({ open }) => {
  const page = await open({ viewport: { width: 320, height: 560 }, hasTouch: true });
  await page.goto("/arena/");
  await waitUntil(page, "globalThis.tickwire?.room.match.phase === 'playing'");
  expect(await page.evaluate("['fighter', 'drone'].map((kind) => tickwire.entities(kind).length)")).toEqual([8, 5]);
  await expect(page.locator(".tickwire-scoreboard .tickwire-teams > *")).toHaveText([/^\d+$/, /^\d+$/]);
  await waitUntil(page, "tickwire.room.secondsLeft > 100 && tickwire.room.secondsLeft < 180");

  const mine = (field: string) => page.evaluate<number>(`tickwire.entities("fighter").find((f) => f.mine).${field}`);
  const thumbs = await fingers(page);
  const hold = async (selector: string, right: number, down: number, check: () => Promise<void>) => {
    await thumbs.hold(page.locator(selector), right, down);
    await check();
    await thumbs.lift();
  };
  const x = await mine("pos.x");
  await hold(".tickwire-knob", 0, -50, () => expect.poll(() => mine("pos.x")).toBeGreaterThan(x + 1));
  await hold("#view", 0, -60, () => expect.poll(() => mine("pitch")).toBeGreaterThan(0.2));
  await hold(".tickwire-thumb:text('Jump')", 0, 0, () =>
    expect.poll(() => mine("pos.y"), { intervals: [100] }).toBeGreaterThan(0.5),
  );
  await hold(".tickwire-thumb:text('Fire')", 0, 0, () => expect.poll(() => mine("reloadedAt")).toBeGreaterThan(0));
});

test("a figure goes when the view moves into it, as it does in a replay", async ({ page }) => {
  // three.js shows its scenes to its developer tools.
  await page.addInitScript(`
    window.__THREE_DEVTOOLS__ = new EventTarget();
    __THREE_DEVTOOLS__.addEventListener("observe", ({ detail }) => detail.isScene && (window.scene ??= detail));
  `);
  await page.goto("/arena/?drones=0");
  const figures = "globalThis.scene?.children.filter((child) => child.team && child.visible).length";
  await waitUntil(page, `${figures} === 7`);
  await page.evaluate(
    `for (const f of tickwire.room.entities("fighter")) Object.defineProperty(f, "mine", { get: () => true, set() {} })`,
  );
  await waitUntil(page, `${figures} === 0`);
});
