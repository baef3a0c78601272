import { defineConfig } from "@playwright/test";
import { LAUNCH } from "./scripts/browser.js";

export default defineConfig({
  testDir: "tests",
  fullyParallel: true,
  forbidOnly: true,
  reporter: "dot",
  workers: 2,
  // These only end a hang. Speed is the benchmark's business.
  timeout: 180_000,
  expect: { timeout: 30_000 },
  use: { launchOptions: LAUNCH, actionTimeout: 30_000, reducedMotion: "reduce" },
});
