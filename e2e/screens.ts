import type { BrowserContext, BrowserContextOptions, Page } from "@playwright/test";
import { errorsIn, expect, testProject, waitUntil } from "./fixture";

/** The arcade's tests, which share one build. `open` gives another player a browser of their own. */
export const test = testProject("./arcade").extend<{ open(options?: BrowserContextOptions): Promise<Page> }>({
  open: async ({ browser, baseURL }, use) => {
    const contexts: BrowserContext[] = [];
    const errors: string[][] = [];
    await use(async (options) => {
      const context = await browser.newContext({ baseURL, viewport: { width: 640, height: 480 }, ...options });
      contexts.push(context);
      errors.push(errorsIn(context));
      return context.newPage();
    });
    for (const context of contexts) await context.close();
    expect(errors.flat()).toEqual([]);
  },
});

export interface Placed {
  id: number;
  mine: boolean;
  pos: { x: number; y: number };
}

export const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });

export const entities = (page: Page, kind: string) => page.evaluate<Placed[]>(`tickwire.entities("${kind}")`);

/** Opens a room of Gems, with options by their labels, and returns its code. */
export async function createRoom(page: Page, options: Record<string, string> = {}, access = "public"): Promise<string> {
  await page.goto("/gems/?bots=0");
  await page.getByText("New room").click();
  for (const [name, value] of Object.entries(options)) await page.getByRole("spinbutton", { name }).fill(value);
  await page.getByRole("checkbox", { name: "Private" }).setChecked(access === "private");
  await button(page, "Create").click();
  return page.locator(".tickwire-code").innerText();
}

export async function joinRoom(page: Page, code: string): Promise<Page> {
  await page.goto(`/gems/?room=${code}`);
  await expect(page.getByRole("region", { name: "Lobby" })).toBeVisible();
  return page;
}

export const phase = (page: Page, name: string) => waitUntil(page, `tickwire.room.match.phase === "${name}"`);

/** Sweeps the map with the WASD keys, and makes for the gem once it is in view. */
export async function hunt(page: Page): Promise<void> {
  await page.evaluate(`{
    const { room } = tickwire;
    const size = room.options.mapSize;
    const shortWay = (gap) => gap - size * Math.round(gap / size);
    const key = (code, down) => dispatchEvent(new KeyboardEvent(down ? "keydown" : "keyup", { code }));
    const stop = room.onFrame(() => {
      const [gem] = room.entities("gem");
      const ball = room.entities("ball").find(({ mine }) => mine);
      const over = room.match.phase === "results";
      const x = gem ? shortWay(gem.pos.x - ball.pos.x) : 100;
      const y = gem ? shortWay(gem.pos.y - ball.pos.y) : room.tick % 30 < 12 ? 100 : 0;
      for (const [code, gap] of [["KeyA", -x], ["KeyD", x], ["KeyW", -y], ["KeyS", y]]) key(code, !over && gap > 12);
      if (over) stop();
    });
  }`);
  await phase(page, "results");
}
