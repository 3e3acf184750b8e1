import { gzipSync } from "node:zlib";
import type { Plugin } from "vite";

/** Fails the build when the JavaScript of an entry, which is built alone, is over its budget. */
export function weightBudget(maxGzippedBytes: Partial<Record<string, number>>): Plugin {
  return {
    name: "weight-budget",
    apply: "build",
    generateBundle(_options, bundle) {
      const { name } = this.environment;
      const budget = maxGzippedBytes[name];
      if (!budget) return;
      const bytes = Object.values(bundle)
        .filter((file) => file.type === "chunk")
        .reduce((sum, { code }) => sum + gzipSync(code, { level: 9 }).length, 0);
      const report = `${name} weighs ${bytes} bytes gzipped; the budget is ${budget}.`;
      if (bytes > budget) this.error(report);
      this.info(report);
    },
  };
}
