import type { Page } from "@playwright/test";
import type { Entity, GameTypes, Room } from "../web/src";
import { waitUntil } from "./fixture";

type Vec3 = { x: number; y: number; z: number };
type Fighter = Entity<{ pos: Vec3; yaw: number; pitch: number; hp: number; grounded: boolean }>;
type Place = readonly [x: number, z: number];

interface Types extends GameTypes {
  kinds: { fighter: Fighter };
}

/** Plays Arena through the page's own mouse and keyboard events, frame by frame. */
function autopilot() {
  const { room } = (globalThis as unknown as { tickwire: { room: Room<Types> } }).tickwire;
  const me = () => room.entities("fighter").find(({ mine }) => mine) as Fighter;
  const other = () => room.entities("fighter").find(({ mine }) => !mine) as Fighter;
  const key = (type: "keydown" | "keyup", code: string) => dispatchEvent(new KeyboardEvent(type, { code }));
  const mouse = (type: string, init?: MouseEventInit) =>
    document.pointerLockElement?.dispatchEvent(new MouseEvent(type, { bubbles: true, ...init }));
  const until = (done: (seconds: number) => boolean) =>
    new Promise<void>((resolve) => {
      const stop = room.onFrame((seconds) => done(seconds) && resolve(stop()));
    });

  const radiansPerPixel = 0.0022;
  let { yaw, pitch } = me();
  const lookAt = ({ x, y, z }: Vec3) => {
    const { pos } = me();
    const turn = yaw - Math.atan2(pos.x - x, pos.z - z);
    const tilt = pitch - Math.atan2(y - pos.y - 1.6, Math.hypot(pos.x - x, pos.z - z));
    const [movementX = 0, movementY = 0] = [turn, tilt].map((angle) => Math.round(angle / radiansPerPixel));
    yaw -= movementX * radiansPerPixel;
    pitch -= movementY * radiansPerPixel;
    mouse("mousemove", { movementX, movementY });
  };

  async function runThrough(places: readonly Place[]): Promise<void> {
    key("keydown", "KeyW");
    for (const [x, z] of places) {
      await until(() => {
        lookAt({ x, y: me().pos.y + 1.6, z });
        return Math.hypot(me().pos.x - x, me().pos.z - z) < 0.8;
      });
    }
    key("keyup", "KeyW");
  }

  return {
    me,
    runThrough,
    corrections: () => room.stats().corrections,

    /** Runs at a platform with the jump key down until it is off the ground, and stops on top. */
    async jumpTo(place: Place): Promise<void> {
      key("keydown", "Space");
      const running = runThrough([place]);
      await until(() => me().pos.y > 1);
      key("keyup", "Space");
      await running;
      await until(() => me().grounded);
    },

    async patrol(places: readonly Place[]): Promise<never> {
      for (;;) await runThrough(places);
    },

    /** Fires once at the other fighter's chest as it is drawn, when it runs past a line at full speed. */
    async shootRunnerAt(z: number): Promise<void> {
      let last = other().pos.z;
      await until((seconds) => {
        const { pos } = other();
        const velocity = (pos.z - last) / seconds;
        last = pos.z;
        // The page reads its controls in the next frame, so this is where that frame draws the runner.
        lookAt({ x: pos.x, y: pos.y + 0.9, z: pos.z + velocity * seconds });
        return Math.abs(velocity) > 6 && Math.abs(pos.z - z) < 2;
      });
      mouse("mousedown");
      mouse("mouseup");
    },
  };
}

/** Waits for play, takes the pointer with a click, and returns a handle on an autopilot in the page. */
export async function takeControls(page: Page) {
  await waitUntil(page, "globalThis.tickwire?.room.match.phase === 'playing'");
  await page.locator("#view").click();
  await waitUntil(page, "document.pointerLockElement && tickwire.entities('fighter').some((f) => f.mine)");
  await page.waitForTimeout(500); // for the fighter to turn the way that the page looks
  return page.evaluateHandle(autopilot);
}
