import { execSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: "tests",
  fullyParallel: true,
  workers: 2,
  timeout: 150_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  // Every test runs on both forms of the app, unless it is tagged with one.
  projects: [
    { name: "server", grepInvert: /@site/ },
    { name: "site", grepInvert: /@server/ },
  ],
  use: {
    viewport: { width: 1280, height: 720 },
    reducedMotion: "reduce",
    locale: "en-GB",
    launchOptions: {
      executablePath: process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim(),
    },
  },
});
