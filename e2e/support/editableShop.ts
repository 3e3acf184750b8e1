import { cp, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { inRepository, startServer } from "./servers.ts";
import { expect, test as base } from "./staff.ts";
import { foundTeams } from "./team.ts";

interface EditableShop {
  url: string;
  write: (file: string, text: string) => Promise<void>;
}

/** A copy of the demo's files with a server of its own, whose knowledge a test may change. */
export const test = base.extend<object, { editableShop: EditableShop }>({
  editableShop: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads dependencies from this pattern.
    async ({}, use) => {
      const folder = await mkdtemp(path.join(tmpdir(), "deskhand-e2e-"));
      await cp(inRepository("seed/outdoorgear"), folder, { recursive: true });
      const write = (file: string, text: string) => writeFile(path.join(folder, file), text);
      await write("articles/repairs.md", "# Repairs\n\nWe mend zips. A repair costs $20.\n");
      const server = await startServer(inRepository(".venv/bin/deskhand"), ["serve", folder]);
      await server.untilReady("/readyz");
      await foundTeams(server);
      await use({ url: server.url, write });
      await server.stop();
      await rm(folder, { recursive: true });
    },
    { scope: "worker", timeout: 300_000 },
  ],

  shopUrl: ({ editableShop }, use) => use(editableShop.url),
});

export { expect };
