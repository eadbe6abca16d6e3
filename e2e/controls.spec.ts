import type { Page } from "@playwright/test";
import { fingers, gamepads, onScreen, padButtons } from "./devices";
import { errorsIn, expect, testProject } from "./fixture";
import { hand, LeapService } from "./leap-service";

declare const first: { fire: boolean; move: object };

const test = testProject("./e2e/testdata/controls").extend<{ leap: LeapService }>({
  leap: async ({ page }, use) => {
    const service = await LeapService.start(page);
    await use(service);
    service.stop();
  },
});
test.use({ viewport: { width: 600, height: 600 } });

const reads = (page: Page, expression: string) => expect.poll(() => page.evaluate(expression), { intervals: [30] });
const signal = (page: Page, type: string) => page.evaluate((type) => dispatchEvent(new Event(type)), type);

test("a press shorter than a frame counts for one frame, from any device", async ({ page }) => {
  await gamepads(page);
  await page.goto("/");
  const seen = await page.evaluate(async () => {
    const tap = (selector: string) => () => {
      for (const type of ["pointerdown", "pointerup"]) {
        document.querySelector(selector)!.dispatchEvent(new PointerEvent(type, { bubbles: true }));
      }
    };
    const key = () => {
      for (const type of ["keydown", "keyup"]) dispatchEvent(new KeyboardEvent(type, { code: "Space" }));
    };
    const pad = () => {
      setPad(0, { buttons: [0] });
      setPad(0, {});
    };
    const seen = [];
    for (const press of [key, tap("canvas"), tap(".tickwire-touch-button"), pad]) {
      press();
      const before = first.fire;
      await new Promise(requestAnimationFrame);
      seen.push([before, first.fire]);
    }
    return seen;
  });
  expect(seen).toEqual(Array(4).fill([true, false]));
});

test("sticks have a dead zone, are no faster on a diagonal, and reuse their object", async ({ page }) => {
  const pad = await gamepads(page);
  await page.goto("/");
  await pad.hold({ left: [0.1, -0.1], buttons: [padButtons.a] });
  await reads(page, "[first.fire, first.move.push]").toEqual([true, 0]);
  await pad.hold({ left: [0.59, 0] });
  await reads(page, "first.move.x").toBeCloseTo(0.5);
  await pad.unplug();
  await page.keyboard.down("KeyW");
  await page.keyboard.down("KeyD");
  await reads(page, "[first.move.x, first.move.y]").toEqual([
    expect.closeTo(Math.SQRT1_2),
    expect.closeTo(-Math.SQRT1_2),
  ]);
  expect(await page.evaluate("first.move === first.move && first.place === first.place")).toBe(true);
});

test("two players have their own keys, and keep their own gamepads", async ({ page }) => {
  const pads = await gamepads(page);
  await page.goto("/");
  const both = () => reads(page, "[first.move.x, second.move.x]");
  await page.keyboard.down("ArrowLeft");
  await both().toEqual([0, -1]);
  await page.keyboard.up("ArrowLeft");
  await pads.hold({ left: [-1, 0] }, 2);
  await pads.hold({ left: [1, 0] }, 0);
  await both().toEqual([-1, 1]);
  await pads.unplug(2);
  await both().toEqual([0, 1]);
  await pads.hold({ left: [1, 0] }, 3);
  await both().toEqual([1, 1]);
});

test("the pointer and a stick share an aim and a cursor", async ({ page }) => {
  const pad = await gamepads(page);
  await page.goto("/");
  expect(await page.evaluate("first.angle")).toBeUndefined();
  await page.locator("canvas").hover({ position: { x: 100, y: 150 } });
  await reads(page, "[first.angle, first.place.y]").toEqual([expect.closeTo(Math.PI / 2, 1), expect.closeTo(0.75, 1)]);
  await pad.hold({ right: [0, -1], buttons: [padButtons.up] });
  await reads(page, "[first.angle, first.place.y]").toEqual([-Math.PI / 2, 0]);
  await pad.unplug();
  await reads(page, "first.angle").toBe(-Math.PI / 2);
  await page.locator("canvas").hover({ position: { x: 190, y: 100 } });
  await reads(page, "first.angle").toBeCloseTo(0, 1);
});

test("a click begins and ends while another mouse button is down", async ({ page }) => {
  await page.goto("/");
  await page.locator("canvas").hover();
  await page.mouse.down();
  await page.mouse.down({ button: "middle" });
  await reads(page, "first.fire").toBe(true);
  await page.mouse.up();
  await reads(page, "first.fire").toBe(false);
  await page.mouse.down();
  await reads(page, "first.fire").toBe(true);
});

test("touch controls appear at a touch, go at a key, and nothing sticks after a blur", async ({ page, leap }) => {
  const pad = await gamepads(page);
  await page.goto("/");
  await leap.connect(page);
  await expect(onScreen(page, "Move")).toBeHidden();
  const thumbs = await fingers(page);
  await thumbs.hold(page.locator("canvas"));
  await thumbs.hold(onScreen(page, "Move"), 60, 0);
  await reads(page, "[first.move.x, first.fire]").toEqual([1, true]);
  expect(await page.locator("[class*=tickwire][style], style").count()).toBe(0);
  await page.keyboard.down("KeyS");
  await expect(onScreen(page, "Move")).toBeHidden();
  await pad.hold({ left: [1, 0], buttons: [padButtons.a] });
  leap.hands = [hand({ roll: 60, pinchStrength: 1 })];
  await reads(page, "first.roll").toBe(1);

  await signal(page, "blur");
  await reads(page, "[first.move.push, first.fire, first.roll]").toEqual([0, false, 0]);
  await signal(page, "focus");
  await reads(page, "[first.move.x, first.move.y, first.roll]").toEqual([1, 0, 1]);
  const told = [{ background: false }, { focused: true }, { focused: false }, { focused: true }];
  await expect.poll(() => leap.received).toEqual(told);
});

test("the page connects to a hand's service only when asked, and remembers the address", async ({ page, leap }) => {
  await page.goto("/");
  await page.getByRole("button", { name: "Hand control" }).click();
  const address = page.getByLabel("Address of the Leap Motion service");
  await address.fill("not an address");
  await address.press("Enter");
  await expect(page.getByRole("alert")).toContainText("ws://");
  expect(leap.connections).toBe(0);
  await address.fill(leap.address);
  await address.press("Enter");
  await page.getByRole("button", { name: "No hand in view" }).click();
  await page.getByRole("button", { name: "Disconnect" }).click();

  await page.reload();
  await page.getByRole("button", { name: "Hand control" }).click();
  await expect(address).toHaveValue(leap.address);
  expect(leap.connections).toBe(1);
});

test("a hand outlives garbage and missing fields, and lets go when its service does", async ({ page, leap }) => {
  const errors = errorsIn(page.context());
  await page.goto("/");
  await leap.connect(page);
  const pose = () => reads(page, "[first.roll, first.tilt, first.fire]");
  const rolled = async () => {
    leap.hands = [{ palmNormal: [1, 0, 0] }];
    await pose().toEqual([-1, 0, false]);
  };
  await rolled();
  const garbage = ["", "{", "null", "7", "[]", '{"hands":3}', '{"event":null}', '{"hands":[null,4]}'];
  for (const message of garbage) leap.send(message);
  leap.hands = [{ palmNormal: [1, "x", null], direction: [0, -1, 0], pinchStrength: 0.9, grabStrength: "1" }];
  await pose().toEqual([0, 1, true]);
  leap.hands = [{ pinchStrength: 0.7 }];
  await pose().toEqual([0, 0, true]);

  await rolled();
  leap.hands = undefined;
  await pose().toEqual([0, 0, false]);
  leap.send(JSON.stringify({ event: { type: "deviceEvent", state: { attached: false, streaming: false } } }));
  await expect(page.getByText("The sensor is unplugged")).toBeVisible();

  await rolled();
  leap.hangUp();
  await expect(page.getByText("No Leap Motion service")).toBeVisible();
  await expect.poll(() => leap.connections).toBe(2);
  await rolled();
  expect(errors).toEqual([]);
});

test("a device that nothing binds is left out of the download", async ({ request }) => {
  const scripts = (await (await request.get("/")).text()).match(/\/assets\/[^"]+\.js/g) ?? [];
  const code = (await Promise.all(scripts.map(async (script) => (await request.get(script)).text()))).join("");
  expect([code.includes("palmNormal"), code.includes("requestPointerLock")]).toEqual([true, false]);
});
