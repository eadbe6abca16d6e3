import { defineConfig } from "@playwright/test";
import tests from "../../playwright.config";

export default defineConfig(tests, { testDir: ".", testMatch: "*.bench.ts", timeout: 90_000, retries: 0 });
