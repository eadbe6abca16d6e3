import type { CDPSession } from "@playwright/test";
import { expect, testProject, waitUntil } from "../../e2e/fixture";

const test = testProject("./bench/browser/swarm");
const seconds = 20;

/** Adds up, for each frame, the time in its callback and in every message and timer since the last. */
function timeCallbacks() {
  const meter = { frames: new Float64Array(100_000), count: 0 };
  const timed = (callback, endsFrame = false) =>
    function (this: unknown, argument) {
      const start = performance.now();
      callback.call(this, argument);
      meter.frames[meter.count] += performance.now() - start;
      if (endsFrame) meter.count++;
    };
  const { requestAnimationFrame: frame, setTimeout: timer } = window;
  const onMessage = Object.getOwnPropertyDescriptor(WebSocket.prototype, "onmessage")!.set!;
  Object.defineProperty(WebSocket.prototype, "onmessage", {
    set(callback) {
      onMessage.call(this, callback && timed(callback));
    },
  });
  Object.assign(window, {
    meter,
    requestAnimationFrame: (callback) => frame(timed(callback, true)),
    setTimeout: (callback, delay) => timer(timed(callback), delay),
  });
}

async function play(page, moths = 500): Promise<CDPSession> {
  await page.goto(`/?lag=200&transport=websocket&moths=${moths}`);
  await waitUntil(page, `window.tickwire?.entities("moth").length === ${moths}`);
  await page.waitForTimeout(8000); // for the compiler's last tier, and for the histories to fill
  return page.context().newCDPSession(page);
}

for (const [moths, rate] of [500, 0].flatMap((moths) => [1, 4].map((rate) => [moths, rate]))) {
  test(`time for ${moths} entities, with the processor slowed ${rate} times`, async ({ page }) => {
    await page.addInitScript(timeCallbacks);
    await (await play(page, moths)).send("Emulation.setCPUThrottlingRate", { rate });
    const first = await page.evaluate<number>("meter.count");
    await page.waitForTimeout(seconds * 1000);
    const frames = await page.evaluate<number[]>(`[...meter.frames.slice(${first + 1}, meter.count).sort()]`);
    const at = (share: number) => frames[Math.floor(share * (frames.length - 1))].toFixed(1);
    const mean = (frames.reduce((sum, time) => sum + time) / frames.length).toFixed(2);
    console.log(`${frames.length} frames: mean ${mean} ms, median ${at(0.5)}, p99 ${at(0.99)}, worst ${at(1)}`);
    expect(await page.evaluate("tickwire.stats().connected")).toBe(true);
  });
}

test("garbage", async ({ page }) => {
  const devtools = await play(page);
  await devtools.send("HeapProfiler.startSampling", {
    samplingInterval: 128,
    includeObjectsCollectedByMajorGC: true,
    includeObjectsCollectedByMinorGC: true,
  });
  await page.waitForTimeout(seconds * 1000);
  const bytes = (node) => node.children.reduce((sum, child) => sum + bytes(child), node.selfSize);
  const { head } = (await devtools.send("HeapProfiler.stopSampling")).profile;
  console.log(`${Math.round(bytes(head) / seconds)} bytes of JavaScript garbage a second`);
  expect(await page.evaluate("tickwire.stats().connected")).toBe(true);
});
