import { gzipSync } from "node:zlib";
import type { Plugin, Rolldown } from "vite";

/** Fails the build when an entry's JavaScript, with all that it may load, is over its budget. */
export function weightBudget(maxGzippedBytes: Record<string, number>): Plugin {
  return {
    name: "weight-budget",
    apply: "build",
    generateBundle(_options, bundle) {
      const chunks = Object.values(bundle).filter((file) => file.type === "chunk");
      for (const [name, budget] of Object.entries(maxGzippedBytes)) {
        const entry = chunks.find((chunk) => chunk.isEntry && chunk.name === name);
        if (!entry) this.error(`The build has no entry called ${name}.`);
        const bytes = [...reachedFrom(entry, chunks)]
          .map(({ code }) => gzipSync(code, { level: 9 }).length)
          .reduce((sum, size) => sum + size);
        const report = `${name} weighs ${bytes} bytes gzipped; the budget is ${budget}.`;
        if (bytes > budget) this.error(report);
        this.info(report);
      }
    },
  };
}

function reachedFrom(entry: Rolldown.OutputChunk, chunks: Rolldown.OutputChunk[]) {
  const reached = new Set([entry]);
  for (const { imports, dynamicImports } of reached) {
    const needed = [...imports, ...dynamicImports];
    for (const chunk of chunks) if (needed.includes(chunk.fileName)) reached.add(chunk);
  }
  return reached;
}
