import { defineConfig } from "@playwright/test";
import { systemChromium } from "./e2e/support/chromium.ts";
import type { Options } from "./e2e/support/fixtures.ts";

export default defineConfig<Options>({
  testDir: "e2e",
  globalSetup: "./e2e/support/globalSetup.ts",
  fullyParallel: true,
  workers: 2,
  forbidOnly: !!process.env.CI,
  reporter: "list",
  timeout: 60_000,
  expect: { timeout: 15_000 },
  use: {
    screenshot: "only-on-failure",
    launchOptions: { executablePath: systemChromium(), args: ["--disable-gpu", "--disable-quic"] },
  },
  // A test runs without a language model unless it is tagged @model or @both.
  projects: [
    // There is one scripted model, so its tests take turns.
    { name: "model", use: { engine: "model" }, grep: /@model|@both/, workers: 1 },
    { name: "extractive", use: { engine: "extractive" }, grepInvert: /@model/ },
  ],
});
