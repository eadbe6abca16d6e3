import type { Page } from "@playwright/test";
import type { Ship, Types } from "../arcade/.tickwire/games/asteroids";
import type { Room } from "../web/src";
import { fingers, gamepads, onScreen, padButtons } from "./devices";
import { errorsIn, expect } from "./fixture";
import { hand, LeapService } from "./leap-service";
import { test } from "./screens";

declare const tickwire: { room: Room<Types> };

test.use({ viewport: { width: 720, height: 460 } });

async function open(page: Page, query = "?bots=0"): Promise<void> {
  await page.goto(`/asteroids/${query}`);
  await expect(page.locator("#lives")).toHaveText("▲▲▲");
}

/**
 * Waits until the server's copy of the player's ship does something, from one snapshot to another. A
 * rock may wreck the ship at any time, and the wait then goes on with the next.
 */
function flies(page: Page, what: "right" | "left" | "thrusts" | "fires" | "rests" | "faces up") {
  return page.evaluate((what) => {
    const { room } = tickwire;
    const turn = (now: Ship, was: Ship) => Math.sin(now.heading - was.heading);
    const speed = ({ vel }: Ship) => Math.hypot(vel.x, vel.y);
    const tests: Record<typeof what, (now: Ship, was: Ship) => boolean> = {
      right: (now, was) => turn(now, was) > 0.1,
      left: (now, was) => turn(now, was) < -0.1,
      thrusts: (now) => now.thrust > 0.5 && speed(now) > 40,
      fires: (now, was) => now.reloadedAt > was.reloadedAt,
      rests: (now, was) => now.thrust === 0 && turn(now, was) === 0 && now.reloadedAt === was.reloadedAt,
      "faces up": (now) => Math.sin(now.heading) < -0.99,
    };
    return new Promise<void>((resolve) => {
      let was: Ship | undefined;
      let nextLook = 0;
      const stop = room.onFrame(() => {
        if (room.tick < nextLook) return;
        nextLook = room.tick + (what === "rests" ? 12 : 3);
        const now = room.confirmed(room.entities("ship").find((ship) => ship.mine)!);
        if (now && was && !now.wrecked && !was.wrecked && tests[what](now, was)) resolve(void stop());
        was = now;
      });
    });
  }, what);
}

test("opening the page starts play with bots, at 16:9 in any window", async ({ page }) => {
  const errors = errorsIn(page.context());
  await open(page, "");
  await expect(page.locator("#fps")).toHaveText(/^\d+ fps$/);
  await page.waitForFunction(() => tickwire.room.players.some((player) => player.bot && player.score > 0));
  for (const size of [
    { width: 900, height: 300 },
    { width: 400, height: 700 },
  ]) {
    await page.setViewportSize(size);
    const { width, height } = (await page.locator("#field").boundingBox())!;
    expect(width / height).toBeCloseTo(16 / 9, 1);
    expect(Math.max(width / size.width, height / size.height)).toBeCloseTo(1, 1);
  }
  await page.getByText("Menu").click();
  await page.getByLabel("The bots’ skill").selectOption("Bots: hard");
  await page.waitForFunction(() => tickwire.room.state.bots === 3);
  expect(errors).toEqual([]);
});

test("the keyboard flies a ship, also after a click on the menu", async ({ page }) => {
  await open(page);
  await page.getByText("Menu").click();
  for (const [key, what] of [
    ["KeyD", "right"],
    ["KeyA", "left"],
    ["Space", "fires"],
    ["KeyW", "thrusts"],
  ] as const) {
    await page.keyboard.down(key);
    await flies(page, what);
    await page.keyboard.up(key);
  }
  await flies(page, "rests");
  await expect(page.getByRole("button", { name: "Invite" })).toBeVisible();
});

test("a hand flies a ship, and the keyboard still does when the hand leaves", async ({ page }) => {
  const service = await LeapService.start(page);
  try {
    await open(page);
    await service.connect(page);
    for (const [pose, what] of [
      [{ roll: 40 }, "right"],
      [{ roll: -40 }, "left"],
      [{ pinchStrength: 1 }, "fires"],
      [{ roll: 6, tilt: 6 }, "rests"],
      [{ grabStrength: 1 }, "fires"],
      [{ tilt: 40, roll: 20 }, "thrusts"],
    ] as const) {
      service.hands = [hand(pose)];
      await flies(page, what);
    }
    await expect(page.getByText("Hand in view")).toBeVisible();

    service.hands = [];
    await expect(page.getByText("No hand in view")).toBeVisible();
    await flies(page, "rests");
    await page.keyboard.down("KeyA");
    await flies(page, "left");
  } finally {
    service.stop();
  }
});

test("a gamepad that is plugged in and out in mid-game flies a ship", async ({ page }) => {
  const pad = await gamepads(page);
  await open(page);
  await pad.hold({ left: [0, -1] });
  await flies(page, "faces up");
  await pad.hold({ buttons: [padButtons.right, padButtons.leftTrigger, padButtons.a] });
  for (const what of ["right", "thrusts", "fires"] as const) await flies(page, what);
  await pad.unplug();
  await flies(page, "rests");
  await pad.hold({ buttons: [padButtons.left] }, 1);
  await flies(page, "left");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 740, height: 360 }, hasTouch: true, isMobile: true });

  test("thumbs fly a ship", async ({ page }) => {
    await open(page);
    const thumbs = await fingers(page);
    await thumbs.hold(onScreen(page, "Turn"), 0, -50);
    await thumbs.hold(onScreen(page, "Fire"));
    await thumbs.hold(onScreen(page, "Thrust"));
    for (const what of ["faces up", "fires", "thrusts"] as const) await flies(page, what);
    await thumbs.lift();
    await flies(page, "rests");
  });
});

test("a score reaches the leaderboard", async ({ page }) => {
  await open(page);
  await page.keyboard.down("KeyD");
  await page.keyboard.down("Space");
  await expect(page.locator("#score")).not.toHaveText("0", { timeout: 30_000 });
  await page.keyboard.up("Space");
  await page.waitForFunction(() => tickwire.room.entities("missile").length === 0);
  const score = Number(await page.locator("#score").textContent());

  await page.getByRole("link", { name: "‹ Arcade" }).click();
  await page.getByRole("button", { name: "Asteroids" }).click();
  const mine = page.getByRole("region", { name: "Leaderboard" }).locator(".tickwire-mine .tickwire-score");
  await expect(mine).toBeVisible({ timeout: 20_000 });
  expect(Number(await mine.textContent())).toBeGreaterThanOrEqual(score);
});
