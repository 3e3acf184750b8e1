import { randomUUID } from "node:crypto";
import { cp, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { ScriptedModel, WHOLE_ANSWER } from "../../support/scriptedModel.ts";
import { inRepository, startServer, withScriptedModel } from "../../support/servers.ts";

const SETTINGS = 'name = "OutdoorGear"\n[limits]\nmessages_per_minute = 100000\n';
const QUESTIONS = ["Got any tents?", "How do returns work?", "Do you sell backpacks?"];

export const answerOf = (paragraphs: number) => Array(paragraphs).fill(WHOLE_ANSWER).join("\n\n");

export type Shop = Awaited<ReturnType<typeof startShop>>;

export interface StoredChat {
  token: string;
  threadId: string;
}

/** The demo's records, with no limit on messages, answered by the scripted model. */
export async function startShop() {
  const folder = await mkdtemp(path.join(tmpdir(), "deskhand-benchmark-"));
  await cp(inRepository("seed/outdoorgear"), folder, { recursive: true });
  await writeFile(path.join(folder, "deskhand.toml"), SETTINGS);
  const modelServer = await startServer(inRepository(".venv/bin/python"), [
    inRepository("backend/tests/support/model_server.py"),
  ]);
  const server = await startServer(
    inRepository(".venv/bin/deskhand"),
    ["serve", folder, "--data", path.join(folder, "data")],
    withScriptedModel(modelServer.url),
  );
  await Promise.all([modelServer.untilReady("/state"), server.untilReady("/readyz")]);
  const model = new ScriptedModel(modelServer.url);

  async function post(route: string, json: object, token = ""): Promise<unknown> {
    const headers = { "Content-Type": "application/json", Authorization: `Bearer ${token}` };
    const body = JSON.stringify(json);
    const response = await fetch(`${server.url}/api${route}`, { method: "POST", headers, body });
    if (!response.ok) throw new Error(await response.text());
    return response.json();
  }

  async function fillChat(turns: number): Promise<StoredChat> {
    const { token } = (await post("/visitors", {})) as { token: string };
    const threadId = randomUUID();
    for (let turn = 0; turn < turns; turn++) {
      await model.script({ text: answerOf(3) });
      const message = QUESTIONS[turn % QUESTIONS.length];
      await post("/chat", { message, thread_id: threadId }, token);
    }
    return { token, threadId };
  }

  async function stop(): Promise<void> {
    await Promise.all([server.stop(), modelServer.stop()]);
    await rm(folder, { recursive: true });
  }

  return { url: server.url, model, fillChat, stop };
}
