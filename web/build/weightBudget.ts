import { gzipSync } from "node:zlib";
import type { Plugin } from "vite";

/** Fails the build when its JavaScript, gzipped, weighs more than `maxBytes`. */
export function weightBudget(maxBytes: number): Plugin {
  return {
    name: "weight-budget",
    apply: "build",
    generateBundle(_options, bundle) {
      const bytes = Object.values(bundle)
        .filter((file) => file.type === "chunk")
        .reduce((sum, chunk) => sum + gzipSync(chunk.code, { level: 9 }).length, 0);
      const report = `JavaScript weighs ${bytes} bytes gzipped; the budget is ${maxBytes}.`;
      if (bytes > maxBytes) this.error(report);
      this.info(report);
    },
  };
}
