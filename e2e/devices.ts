import type { Locator, Page } from "@playwright/test";

/** What a gamepad's sticks are doing, and the standard numbers of its buttons that are down. */
interface PadState {
  left?: [x: number, y: number];
  right?: [x: number, y: number];
  buttons?: number[];
}

declare global {
  function setPad(index: number, state: PadState | null): void;
}

export const padButtons = { a: 0, b: 1, leftTrigger: 6, rightTrigger: 7, up: 12, left: 14, right: 15 };

/** Puts a stand-in for `navigator.getGamepads` in the pages that load from now on. */
export async function gamepads(page: Page) {
  await page.addInitScript(() => {
    const pads: unknown[] = [null, null, null, null];
    navigator.getGamepads = () => [...pads] as Gamepad[];
    globalThis.setPad = (index, state) => {
      const wasIn = Boolean(pads[index]);
      const buttons = Array.from({ length: 17 }, (_, i) => state?.buttons?.includes(i) ?? false);
      pads[index] = state && {
        index,
        connected: true,
        mapping: "standard",
        axes: [...(state.left ?? [0, 0]), ...(state.right ?? [0, 0])],
        buttons: buttons.map((pressed) => ({ pressed, value: Number(pressed) })),
      };
      if (wasIn !== Boolean(state)) dispatchEvent(new Event(state ? "gamepadconnected" : "gamepaddisconnected"));
    };
  });
  return {
    /** Plugs the gamepad in, if it is not yet. */
    hold: (state: PadState, index = 0) => page.evaluate(([i, s]) => setPad(i, s), [index, state] as const),
    unplug: (index = 0) => page.evaluate((i) => setPad(i, null), index),
  };
}

/** Real touches, several at once, in a context with `hasTouch`. */
export async function fingers(page: Page) {
  const screen = await page.context().newCDPSession(page);
  const touchPoints: { id: number; x: number; y: number }[] = [];
  return {
    /** Puts another finger on the middle of something, and drags it. */
    async hold(target: Locator, right = 0, down = 0) {
      await target.scrollIntoViewIfNeeded();
      const box = (await target.boundingBox())!;
      const finger = { id: touchPoints.length, x: box.x + box.width / 2, y: box.y + box.height / 2 };
      touchPoints.push(finger);
      await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
      finger.x += right;
      finger.y += down;
      if (right || down) await screen.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints });
    },
    async lift() {
      touchPoints.length = 0;
      await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints });
    },
  };
}

/** The on-screen stick or button with this label. */
export const onScreen = (page: Page, label: string) =>
  page.locator(".tickwire-thumb").getByText(label, { exact: true });
