import { defineConfig } from "@playwright/test";
import tests from "../../playwright.config";

export default defineConfig({ testMatch: "*.bench.ts", workers: 1, timeout: 90_000, reporter: "list", use: tests.use });
