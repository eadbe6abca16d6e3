import type { Page } from "@playwright/test";
import { expect } from "./fixture";
import { entities, test } from "./screens";

async function enter(page: Page): Promise<Page> {
  await page.goto("/targets/?bots=0");
  await expect(page.getByRole("list", { name: "Scores" })).toBeVisible();
  return page;
}

async function hit(page: Page, how: "click" | "tap"): Promise<void> {
  await expect.poll(() => entities(page, "target")).toHaveLength(1);
  const { id, pos } = (await entities(page, "target"))[0]!;
  const { x, y, width } = (await page.locator("canvas").boundingBox())!;
  const at = [x + (pos.x * width) / 300, y + (pos.y * width) / 300] as const;
  await (how === "tap" ? page.touchscreen.tap(...at) : page.mouse.click(...at));
  await expect.poll(async () => (await entities(page, "target"))[0]?.id).not.toBe(id);
}

/** The machine's time at which a page's countdown will end. Changing Date leaves `performance` alone. */
const endOfCountdown = (page: Page) =>
  page.evaluate(async () => {
    await new Promise(requestAnimationFrame);
    const frame = performance.timeOrigin + Number(document.timeline.currentTime);
    return frame / 1000 + Number(document.querySelector("#clock")?.textContent);
  });

test("three players play a round, one by touch and one with a wrong clock", async ({ open }) => {
  const mouse = await enter(await open());
  const phone = await enter(await open({ viewport: { width: 390, height: 700 }, hasTouch: true, isMobile: true }));
  const skewed = await open();
  await skewed.addInitScript(`{
    const Real = Date, now = () => Real.now() + 5 * 3600e3;
    globalThis.Date = class extends Real {
      constructor(...given) { super(...(given.length ? given : [now()])); }
      static now = now;
    };
  }`);
  await enter(skewed);
  await expect.poll(() => entities(mouse, "crosshair")).toHaveLength(3);

  await phone.locator("canvas").tap();
  await hit(phone, "tap");
  await hit(mouse, "click");
  await expect(skewed.locator("#clock")).toHaveText(/^[1-9]\.\d$/);
  await expect
    .poll(async () => Math.abs((await endOfCountdown(skewed)) - (await endOfCountdown(mouse))))
    .toBeLessThan(0.3);

  await expect(skewed.getByRole("heading")).toHaveText("Your score: 0", { timeout: 20_000 });
  for (const page of [mouse, phone]) await expect(page.getByRole("heading")).toHaveText(/^Your score: [13]$/);
  await expect(skewed.locator(".tickwire-score")).toHaveText([/[13]/, /[13]/, "0"]);
  await expect(skewed.getByText("Click to play again")).toBeVisible();
  await skewed.locator("canvas").click();
  await expect(phone.locator(".tickwire-score")).toHaveText(["0", "0", "0"]);
});
