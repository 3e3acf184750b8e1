import { chromium } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";

export function systemChromium(): string | undefined {
  if (process.env.CHROMIUM_PATH) return process.env.CHROMIUM_PATH;
  return (process.env.PATH ?? "")
    .split(path.delimiter)
    .flatMap((folder) => ["chromium", "chromium-browser"].map((name) => path.join(folder, name)))
    .find((candidate) => existsSync(candidate));
}

export function installChromiumIfMissing(): void {
  if (systemChromium() ?? existsSync(chromium.executablePath())) return;
  const playwright = createRequire(import.meta.url).resolve("@playwright/test/cli");
  execFileSync(process.execPath, [playwright, "install", "chromium"], { stdio: "inherit" });
}
