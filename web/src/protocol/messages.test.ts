import { HttpAgent } from "@ag-ui/client";
import type { Message } from "@ag-ui/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import {
  conversationOf,
  numbered,
  runAnswering,
  runFinished,
  runStarted,
  textMessage,
  toSse,
  wholeRun,
} from "../../testing/events";
import type { AgentEvent } from "./events";
import { reduceMessages } from "./messages";

type Step = (id: string, messages: readonly Message[]) => AgentEvent[];

const toolCall = (toolCallId: string, parentMessageId?: string): AgentEvent[] => [
  { type: "TOOL_CALL_START", toolCallId, toolCallName: "search_products", parentMessageId },
  { type: "TOOL_CALL_ARGS", toolCallId, delta: '{"query":' },
  { type: "TOOL_CALL_ARGS", toolCallId, delta: '"tent"}' },
  { type: "TOOL_CALL_END", toolCallId },
];
const result = (toolCallId: string): AgentEvent => ({
  type: "TOOL_CALL_RESULT",
  messageId: `result-${toolCallId}`,
  toolCallId,
  content: "Found",
});
const card = (messageId: string, count: number, replace?: boolean): AgentEvent => ({
  type: "ACTIVITY_SNAPSHOT",
  messageId,
  activityType: "products",
  content: { count },
  replace,
});

const steps: Step[] = [
  (id) => textMessage(id, "Two ", "tents."),
  (id) => [...toolCall(id), result(id)],
  (id) => [...toolCall(id), ...toolCall(`${id}b`), result(id), result(`${id}b`)],
  (id) => [...toolCall(id), card(`${id}c`, 1), ...textMessage(`${id}t`, "Wait."), result(id)],
  (id) => [...textMessage(id, "Looking."), ...toolCall(`${id}b`, id), result(`${id}b`)],
  (id) => [card(id, 1), card(id, 2), card(id, 3, false)],
  (id) => [
    card(id, 1),
    {
      type: "ACTIVITY_DELTA",
      messageId: id,
      activityType: "products",
      patch: [{ op: "replace", path: "/count", value: 2 }],
    },
  ],
  (id) => [{ type: "STATE_SNAPSHOT", snapshot: { owner: "bot", intent: id } }],
  (id) => [{ type: "STATE_DELTA", delta: [{ op: "add", path: "/specialist", value: id }] }],
];

/** Withdraws the newest text and restates it, as the output gate does. */
const withdraw: Step = (id, messages) => {
  const shown = messages.findLast(({ role, content }) => role === "assistant" && content);
  const kept = messages.filter((message) => message.role !== "activity" && message !== shown);
  const restated: Message = { id, role: "assistant", content: "From the records." };
  return [{ type: "MESSAGES_SNAPSHOT", messages: [...kept, restated] }];
};

const inSubagent =
  (step: Step): Step =>
  (id, messages) => {
    const subagentRunId = `subagent-${id}`;
    return [
      { type: "SUBAGENT_STARTED", subagentRunId, name: "products" },
      ...step(id, messages).map((event) => ({ ...event, subagentRunId })),
      { type: "SUBAGENT_FINISHED", subagentRunId },
    ];
  };

const withMetadata =
  (step: Step): Step =>
  (id, messages) =>
    step(id, messages).map((event, index) => ({ ...event, metadata: { [event.type]: index } }));

function threadOf(runs: Step[][]): AgentEvent[] {
  const events: AgentEvent[] = [];
  runs.forEach((run, index) => {
    // The first run calls a tool of the page's, and the second brings the result.
    const runId = `run-${index}`;
    events.push(index === 1 ? runAnswering(runId, "cart", {}) : runStarted(runId, "Any tents?"));
    if (index === 0) events.push(...toolCall("cart"));
    for (const step of run) {
      events.push(...step(`step-${events.length}`, conversationOf(events).messages));
    }
    events.push(runFinished(runId));
  });
  return events;
}

test("any thread gives the same messages and state as the official client", async () => {
  const step = fc.constantFrom(
    ...[...steps, ...steps.map(inSubagent), ...steps.map(withMetadata)],
    ...[withdraw, withdraw, withdraw],
  );
  const runs = fc.array(fc.array(step, { maxLength: 6 }), { minLength: 1, maxLength: 3 });
  const property = fc.asyncProperty(runs.map(threadOf), async (events) => {
    const headers = { "Content-Type": "text/event-stream" };
    const response = new Response(toSse(numbered(events)), { headers });
    const official = new HttpAgent({ url: "/", fetch: () => Promise.resolve(response) });
    await official.runAgent();
    const { messages, state } = conversationOf(events);
    expect(messages).toEqual(official.messages);
    expect(state).toEqual(official.state);
    const oneByOne = events.reduce<readonly Message[]>(
      (all, one) => reduceMessages(all, [one]),
      [],
    );
    expect(oneByOne).toEqual(messages);
  });
  await fc.assert(property, { seed: 1, numRuns: 150 });
}, 60_000);

test("a delta leaves the other messages, and the earlier list, untouched", () => {
  const { messages } = conversationOf(wholeRun("a", "Hi", "Hello"));
  const delta: AgentEvent = { type: "TEXT_MESSAGE_CONTENT", messageId: "answer-a", delta: "!" };
  const next = reduceMessages(messages, [delta]);
  expect(next[0]).toBe(messages[0]);
  expect([messages[1]?.content, next[1]?.content]).toEqual(["Hello", "Hello!"]);
});
