import type { Page } from "@playwright/test";
import { fingers, gamepads, onScreen, padButtons } from "./devices";
import { waitUntil } from "./fixture";
import { button, createRoom, phase, test } from "./screens";

const phone = { viewport: { width: 360, height: 600 }, hasTouch: true, isMobile: true };
const mine = (kind: string) => `globalThis.tickwire?.entities("${kind}").find((entity) => entity.mine)`;

/** Waits until something is true of the player's entity, as `now`, against what it `was` before `act`. */
async function responds(page: Page, kind: string, act: () => Promise<unknown>, condition: string): Promise<void> {
  const was = await (await waitUntil(page, mine(kind))).jsonValue();
  await act();
  await waitUntil(page, `((now, was) => now && ${condition})(${mine(kind)}, ${JSON.stringify(was)})`);
}

test("Tanks answers a thumb and a gamepad", async ({ open }) => {
  const page = await open(phone);
  const [pad, thumbs] = [await gamepads(page), await fingers(page)];
  await page.goto("/tanks/?bots=0");
  await responds(page, "tank", () => thumbs.hold(onScreen(page, "Drive"), 50, 0), "now.speed > 0");
  await thumbs.lift();
  const aimAndFire = () => pad.hold({ left: [-1, 0], right: [0, 1], buttons: [padButtons.rightTrigger] });
  const didAll = "Math.cos(now.heading) < -0.9 && Math.sin(now.aim) > 0.99 && now.reloadedAt > was.reloadedAt";
  await responds(page, "tank", aimAndFire, didAll);
});

test("the Lab answers a thumb and a gamepad", async ({ open }) => {
  const page = await open(phone);
  const [pad, thumbs] = [await gamepads(page), await fingers(page)];
  await page.goto("/lab/?bots=0");
  await page.locator("main:not([inert])").waitFor();
  await responds(page, "racer", () => thumbs.hold(onScreen(page, "Move"), 50, 0), "now.pos.x > was.pos.x + 20");
  await thumbs.lift();
  await responds(page, "racer", () => pad.hold({ left: [-1, 0] }), "now.pos.x < was.pos.x - 20");
});

test("Gems answers a thumb and a gamepad", async ({ open }) => {
  const page = await open(phone);
  const [pad, thumbs] = [await gamepads(page), await fingers(page)];
  await createRoom(page);
  await button(page, "Start").tap();
  await phase(page, "playing");
  await responds(page, "ball", () => thumbs.hold(onScreen(page, "Roll"), 50, 0), "now.vel.x > 50");
  await thumbs.lift();
  await responds(page, "ball", () => pad.hold({ left: [0, -1] }), "now.vel.y < -50");
});

test("Targets answers a finger and a gamepad", async ({ open }) => {
  const page = await open(phone);
  const pad = await gamepads(page);
  await page.goto("/targets/?bots=0");
  const tapCorner = () => page.locator("canvas").tap({ position: { x: 20, y: 20 } });
  await responds(page, "crosshair", tapCorner, "Math.abs(now.pos.x - 20) < 10 && now.pos.y < 30");
  await responds(page, "crosshair", () => pad.hold({ left: [1, 0] }), "now.pos.x > 200 && now.pos.y < 30");
});

test("Arena answers a thumb and a gamepad", async ({ open }) => {
  const page = await open(phone);
  const [pad, thumbs] = [await gamepads(page), await fingers(page)];
  await page.goto("/arena/?drones=0");
  await waitUntil(page, "globalThis.tickwire?.room.match.phase === 'playing'");
  await responds(page, "fighter", () => thumbs.hold(onScreen(page, "Fire"), 0, -60), "now.pitch > 0.2");
  await thumbs.lift();
  const lookDownAndJump = () => pad.hold({ right: [0, 1], buttons: [padButtons.a] });
  await responds(page, "fighter", lookDownAndJump, "now.pitch < -0.5 && now.pos.y > was.pos.y + 0.3");
});
