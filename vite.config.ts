import { rm } from "node:fs/promises";
import path from "node:path";
import react from "@vitejs/plugin-react";
import type { EnvironmentOptions } from "vite";
import { compression } from "vite-plugin-compression2";
import { defineConfig } from "vitest/config";
import { weightBudget } from "./web/build/weightBudget.ts";

const web = path.join(import.meta.dirname, "web");
const built = path.join(import.meta.dirname, "backend/deskhand/static");
const entries = {
  chat: "chat.html",
  widget: "widget.html",
  console: "console.html",
  shop: "shop.html",
  loader: "src/loader/main.ts",
  shopify: "src/carts/shopify.ts",
  woocommerce: "src/carts/woocommerce.ts",
};

/** Built alone, a page is one script and one stylesheet. Shared chunks cost a phone more. */
function alone(name: string, file: string): EnvironmentOptions {
  const input = { [name]: path.join(web, file) };
  return { consumer: "client", build: { rolldownOptions: { input } } };
}

export default defineConfig(({ command }) => ({
  root: "web",
  cacheDir: "../node_modules/.vite",
  plugins: [
    react(),
    // The shop's look takes the loader up to 3,000 bytes as served.
    weightBudget({ chat: 112_000, widget: 112_000, loader: 2_900 }),
    // The server counts on both copies of every asset, however small.
    compression({
      skipIfLargerOrEqual: false,
      algorithms: ["gzip", "brotliCompress"],
      include: /^assets\/.*\.(js|css)$/,
      logLevel: "silent",
    }),
  ],
  environments: Object.fromEntries(
    Object.entries(command === "build" ? entries : {}).map(([name, file]) => [
      name,
      alone(name, file),
    ]),
  ),
  builder: {
    async buildApp(builder) {
      await rm(built, { recursive: true, force: true });
      for (const [name, environment] of Object.entries(builder.environments))
        if (name in entries) await builder.build(environment);
    },
  },
  build: {
    outDir: built,
    emptyOutDir: false,
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    chunkSizeWarningLimit: 600,
    rolldownOptions: {
      // The loader imports a cart's module, and uses its export.
      preserveEntrySignatures: "exports-only",
      // The server puts the shop's look into the loader, and serves it as /widget.js.
      output: {
        entryFileNames: ({ name }) => (name === "loader" ? "loader.js" : "assets/[name]-[hash].js"),
      },
    },
  },
  // For `npm run dev`, beside a running `deskhand serve`. The chat is then at /chat.html.
  server: { proxy: { "/api": "http://127.0.0.1:8000" } },
  test: {
    environment: "happy-dom",
    setupFiles: "testing/setup.ts",
    restoreMocks: true,
    unstubGlobals: true,
  },
}));
