import { spawn } from "node:child_process";
import { once } from "node:events";
import type { Server as HttpServer } from "node:http";
import { createServer, type AddressInfo, type Server } from "node:net";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

// The first start downloads the embedding model.
const START_LIMIT_MS = 300_000;

export const inRepository = (file: string) => path.join(import.meta.dirname, "../..", file);

export const withScriptedModel = (url: string) => ({
  DESKHAND_MODEL: "scripted",
  DESKHAND_MODEL_TIMEOUT: "120",
  OPENAI_BASE_URL: `${url}/v1`,
  OPENAI_API_KEY: "unused",
});

export async function listenOnLoopback(server: Server): Promise<number> {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return (server.address() as AddressInfo).port;
}

/** Deskhand is at 127.0.0.1, so to a browser localhost is another site. */
export async function serveAsAnotherSite(server: HttpServer) {
  const url = `http://localhost:${await listenOnLoopback(server)}`;
  return { url, close: () => server.close().closeAllConnections() };
}

export async function freePort(): Promise<number> {
  const probe = createServer();
  const port = await listenOnLoopback(probe);
  await once(probe.close(), "close");
  return port;
}

/** Starts a program that takes `--port`, with none of the developer's own Deskhand settings. */
export async function startServer(
  program: string,
  args: string[],
  settings: object = {},
  formerPort?: number,
) {
  const port = formerPort ?? (await freePort());
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(DESKHAND|OPENAI)_/.test(name),
  );
  const child = spawn(program, [...args, "--port", String(port)], {
    env: { ...Object.fromEntries(inherited), ...settings },
  });
  const closed = new Promise((resolve) => child.on("close", resolve));
  let output = "";
  const record = (text: Buffer | Error) => (output += text.toString());
  child.on("error", record);
  child.stdout.on("data", record);
  child.stderr.on("data", record);
  const url = `http://127.0.0.1:${port}`;

  async function untilReady(route: string): Promise<void> {
    const deadline = Date.now() + START_LIMIT_MS;
    while (child.exitCode === null && Date.now() < deadline) {
      if ((await fetch(url + route).catch(() => null))?.ok) return;
      await sleep(100);
    }
    throw new Error(`${program} did not start. Has \`make setup\` been run?\n${output}`);
  }

  async function stop(signal?: NodeJS.Signals): Promise<void> {
    child.kill(signal);
    await closed;
  }

  return { url, port, untilReady, stop, printed: () => output };
}
