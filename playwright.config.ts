import { defineConfig } from "@playwright/test";
import { findChromium } from "./e2e/chromium.js";

const executablePath = findChromium();
if (!executablePath) {
  throw new Error("No Chromium or Chrome on PATH: install one, or set TICKWIRE_CHROMIUM to its path.");
}

// These play by reflex or count frames, so they must not compete for the processor.
const realTime = /(arena|asteroids|lab|tanks|targets)\.spec\.ts/;

export default defineConfig({
  testDir: "e2e",
  testMatch: "*.spec.ts",
  workers: 2,
  projects: [
    { name: "together", testIgnore: realTime },
    { name: "alone", testMatch: realTime, workers: 1, dependencies: ["together"] },
  ],
  forbidOnly: process.env.CI === "true",
  // A shared machine can stall a real-time game. A test that needs another try is listed as flaky.
  retries: process.env.CI === "true" ? 2 : 0,
  timeout: 60_000,
  expect: { timeout: 10_000 },
  reporter: "list",
  use: {
    viewport: { width: 960, height: 540 },
    screenshot: "only-on-failure",
    launchOptions: { executablePath },
  },
});
