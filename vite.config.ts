import react from "@vitejs/plugin-react";
import { compression } from "vite-plugin-compression2";
import { defineConfig } from "vitest/config";
import { weightBudget } from "./web/build/weightBudget.ts";

export default defineConfig({
  root: "web",
  cacheDir: "../node_modules/.vite",
  plugins: [
    react(),
    weightBudget(120_000),
    compression({ algorithms: ["gzip"], include: /\.(js|css)$/, logLevel: "silent" }),
  ],
  build: {
    outDir: "../backend/deskhand/static",
    emptyOutDir: true,
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
  },
  // For `npm run dev`, beside a running `deskhand serve`.
  server: { proxy: { "/api": "http://127.0.0.1:8000" } },
  test: {
    environment: "happy-dom",
    setupFiles: "testing/setup.ts",
    restoreMocks: true,
    unstubGlobals: true,
  },
});
