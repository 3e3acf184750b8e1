import { HttpAgent, type AgentSubscriber } from "@ag-ui/client";
import type { ResumeEntry, Tool } from "@ag-ui/core";
import { expect } from "@playwright/test";
import { randomUUID } from "node:crypto";
import { mock } from "node:test";
import { openActionId } from "../../web/src/protocol/conversation.ts";
import { toSse } from "../../web/testing/events.ts";
import { ThreadLog } from "./threadLog.ts";

interface Request {
  runId: string;
  question?: string;
  resume?: ResumeEntry[];
  tools?: Tool[];
  /** What came of a call that was left to the client. */
  result?: { toolCallId: string; content: string };
}

/** Fails if the official client warns of anything in the meantime. */
export async function withoutComplaints(act: () => Promise<void>): Promise<void> {
  const spies = [mock.method(console, "warn"), mock.method(console, "error")];
  await act();
  const complaints = spies.flatMap((spy) => spy.mock.calls.map((call) => String(call.arguments)));
  mock.restoreAll();
  expect(complaints).toEqual([]);
}

/** One thread, driven by the official AG-UI client and compared with the page's reducer. */
export class Oracle {
  readonly threadId = randomUUID();
  private readonly agent: HttpAgent;
  private readonly runs: ThreadLog[] = [];

  constructor(
    private readonly shopUrl: string,
    private readonly token: string,
  ) {
    this.agent = this.createAgent();
  }

  ask(question: string, subscriber?: AgentSubscriber): Promise<ThreadLog> {
    return this.carryOn({ runId: randomUUID(), question }, subscriber);
  }

  askWithTool(question: string, name: string): Promise<ThreadLog> {
    return this.carryOn({ runId: randomUUID(), question, tools: [{ name, description: "" }] });
  }

  /** Answers the last tool call that the official client holds. */
  report(outcome: object): Promise<ThreadLog> {
    const calls = this.agent.messages.flatMap((m) => (m.role === "assistant" && m.toolCalls) || []);
    const result = { toolCallId: calls.at(-1)?.id ?? "", content: JSON.stringify(outcome) };
    return this.carryOn({ runId: randomUUID(), result });
  }

  /** Answers the interrupt that the official client holds open. */
  resume(answer: Omit<ResumeEntry, "interruptId">, question?: string): Promise<ThreadLog> {
    const resume = this.agent.pendingInterrupts.map(({ id }) => ({ interruptId: id, ...answer }));
    return this.carryOn({ runId: randomUUID(), question, resume });
  }

  /** Sends a finished run's id again, from a client that has not seen it. */
  async replay(run: ThreadLog): Promise<ThreadLog> {
    const agent = this.createAgent();
    const runId = run.conversation.runs[0]?.id ?? "";
    const replayed = await this.run(agent, { runId, question: "Anything" });
    expectAgreement(agent, replayed);
    return replayed;
  }

  async cancel(): Promise<void> {
    const url = `${this.shopUrl}/api/threads/${this.threadId}/cancel`;
    await fetch(url, { method: "POST", headers: this.agent.headers });
  }

  /** Takes in the runs that staff have added, as a client that follows the thread does. */
  async catchUp(): Promise<ThreadLog> {
    const { logged } = await ThreadLog.fetch(this.shopUrl, this.token, this.threadId);
    const news = new ThreadLog(logged.slice(this.joinedRuns().logged.length));
    const resume = news.ofType("RUN_STARTED")[0]?.input?.resume;
    await this.play(this.agent, news, resume);
    this.runs.push(news);
    expectAgreement(this.agent, this.joinedRuns());
    return news;
  }

  /** The thread's feed must hold exactly its runs, and be one valid stream. */
  async checkFeed(): Promise<void> {
    const feed = await ThreadLog.fetch(this.shopUrl, this.token, this.threadId);
    expect(feed.logged).toEqual(this.joinedRuns().logged);
    const agent = this.createAgent();
    await this.play(agent, feed);
    expectAgreement(agent, feed);
  }

  private async play(agent: HttpAgent, log: ThreadLog, resume?: ResumeEntry[]): Promise<void> {
    const headers = { "Content-Type": "text/event-stream" };
    agent.fetch = () => Promise.resolve(new Response(toSse(log.logged), { headers }));
    await agent.runAgent({ resume });
  }

  private createAgent(): HttpAgent {
    const headers = { Authorization: `Bearer ${this.token}` };
    return new HttpAgent({ url: `${this.shopUrl}/api/agent`, threadId: this.threadId, headers });
  }

  private async carryOn(request: Request, subscriber?: AgentSubscriber): Promise<ThreadLog> {
    const run = await this.run(this.agent, request, subscriber);
    this.runs.push(run);
    expectAgreement(this.agent, this.joinedRuns());
    return run;
  }

  private async run(agent: HttpAgent, request: Request, subscriber?: AgentSubscriber) {
    const { runId, question, resume, tools, result } = request;
    if (result) agent.addMessage({ id: `result-${runId}`, role: "tool", ...result });
    // The page holds a question back until the server echoes it, redacted. So does this client.
    const asked = question ? [{ id: `question-${runId}`, role: "user", content: question }] : [];
    const messages = [...agent.messages.filter(({ role }) => role !== "activity"), ...asked];
    const recordings: Promise<ThreadLog>[] = [];
    agent.fetch = async (url, init) => {
      const body = JSON.stringify({ ...JSON.parse(init.body as string), messages });
      const response = await fetch(url, { ...init, body });
      recordings.push(ThreadLog.read(response.clone()));
      return response;
    };
    await agent.runAgent({ runId, resume, tools }, subscriber);
    return new ThreadLog((await Promise.all(recordings)).flatMap(({ logged }) => logged));
  }

  private joinedRuns(): ThreadLog {
    return new ThreadLog(this.runs.flatMap(({ logged }) => logged));
  }
}

function expectAgreement(official: HttpAgent, log: ThreadLog): void {
  // The official client takes a stream with no terminal event for a success.
  expect(log.endings).not.toContain("running");
  expect(log.conversation.messages).toEqual(official.messages);
  expect(log.conversation.state).toEqual(official.state);
  expect(openActionId(log.conversation)).toBe(official.pendingInterrupts[0]?.id);
}
