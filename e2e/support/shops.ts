import { cp, mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { inRepository, startServer } from "./servers.ts";

interface Plan {
  /** A bundled demo, in place of a folder. */
  demo?: "outdoorgear" | "mdbank";
  /** A folder of the repository, which `files` add to or replace. */
  copyOf?: string;
  files?: Record<string, string>;
  environment?: object;
  port?: number;
}

export type Shop = Awaited<ReturnType<typeof startShop>>;

/** Serves a business on throw-away files and data, and waits until it is ready. */
export async function startShop({ demo, copyOf, files = {}, environment, port }: Plan) {
  const scratch = await mkdtemp(path.join(tmpdir(), "deskhand-e2e-"));
  const folder = path.join(scratch, "shop");
  const site = [...(demo ? ["--demo", demo] : [folder]), "--data", path.join(scratch, "data")];
  const serve = (at?: number) =>
    startServer(inRepository(".venv/bin/deskhand"), ["serve", ...site], environment, at);

  async function write(file: string, text: string): Promise<void> {
    await mkdir(path.dirname(path.join(folder, file)), { recursive: true });
    await writeFile(path.join(folder, file), text);
  }

  async function crashAndRestart(): Promise<void> {
    await server.stop("SIGKILL");
    server = await serve(server.port);
    await server.untilReady("/readyz");
  }

  async function stop(): Promise<void> {
    await server.stop();
    await rm(scratch, { recursive: true });
  }

  if (copyOf) await cp(inRepository(copyOf), folder, { recursive: true });
  for (const [file, text] of Object.entries(files)) await write(file, text);
  let server = await serve(port);
  await server.untilReady("/readyz").catch(async (error: unknown) => {
    await stop();
    throw error;
  });
  return { url: server.url, site, printed: () => server.printed(), write, crashAndRestart, stop };
}

export async function withShop(plan: Plan, work: (shop: Shop) => Promise<void>): Promise<void> {
  const shop = await startShop(plan);
  await work(shop).finally(shop.stop);
}
