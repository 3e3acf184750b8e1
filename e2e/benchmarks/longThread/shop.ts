import { randomUUID } from "node:crypto";
import { enrol } from "../../support/identity.ts";
import { ScriptedModel, WHOLE_ANSWER } from "../../support/scriptedModel.ts";
import { inRepository, startServer, withScriptedModel } from "../../support/servers.ts";
import { startShop } from "../../support/shops.ts";

const SETTINGS = 'name = "OutdoorGear"\n[limits]\nmessages_per_minute = 100000\n';
const QUESTIONS = ["Got any tents?", "How do returns work?", "Do you sell backpacks?"];

export const answerOf = (paragraphs: number) => Array(paragraphs).fill(WHOLE_ANSWER).join("\n\n");

export type Shop = Awaited<ReturnType<typeof startScriptedShop>>;

export interface StoredChat {
  token: string;
  threadId: string;
}

/** The demo's records, with no limit on messages, answered by the scripted model. */
export async function startScriptedShop() {
  const modelServer = await startServer(inRepository(".venv/bin/python"), [
    inRepository("backend/tests/support/model_server.py"),
  ]);
  const server = await startShop({
    copyOf: "seed/outdoorgear",
    files: { "deskhand.toml": SETTINGS },
    environment: withScriptedModel(modelServer.url),
  });
  await modelServer.untilReady("/state");
  const model = new ScriptedModel(modelServer.url);

  async function chat(json: object, token: string): Promise<void> {
    const headers = { "Content-Type": "application/json", Authorization: `Bearer ${token}` };
    const body = JSON.stringify(json);
    const response = await fetch(`${server.url}/api/chat`, { method: "POST", headers, body });
    const answer = await response.text();
    if (!response.ok) throw new Error(answer);
  }

  async function fillChat(turns: number): Promise<StoredChat> {
    const token = await enrol(server.url);
    const threadId = randomUUID();
    for (let turn = 0; turn < turns; turn++) {
      await model.script({ text: answerOf(3) });
      const message = QUESTIONS[turn % QUESTIONS.length];
      await chat({ message, thread_id: threadId }, token);
    }
    return { token, threadId };
  }

  const stop = () => Promise.all([server.stop(), modelServer.stop()]);
  return { url: server.url, model, fillChat, stop };
}
