import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { inRepository } from "../../support/servers.ts";

export interface Store {
  url: string;
  /** An admin's. */
  session: string;
}

/** Serves the made-up business of backend/benchmarks/wide, at `times` its usual size. */
export async function withStore<Result>(
  times: number,
  database: string,
  work: (store: Store) => Promise<Result>,
): Promise<Result> {
  const options = ["--times", String(times), "--database", database];
  const server = spawn(inRepository(".venv/bin/python"), ["-m", "benchmarks.wide", ...options], {
    cwd: inRepository("backend"),
    stdio: ["pipe", "pipe", "inherit"],
  });
  const closed = once(server, "close");
  try {
    for await (const line of createInterface(server.stdout))
      return await work(JSON.parse(line) as Store);
    throw new Error("The server did not start.");
  } finally {
    server.stdin.end();
    await closed;
  }
}
