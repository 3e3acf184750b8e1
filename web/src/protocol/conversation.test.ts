import { expect, test } from "vitest";
import {
  approvingRun,
  conversationOf,
  droppingRun,
  numbered,
  proposingRun,
  runStarted,
  textMessage,
  wholeRun,
} from "../../testing/events";
import { isAnswering, openActionId, reduceConversation } from "./conversation";
import { startOfTurns, turnsOf } from "./turns";

test("replayed events change nothing", () => {
  const events = wholeRun("a", "Hi", "Hello");
  const conversation = conversationOf(events);
  expect(reduceConversation(conversation, numbered(events))).toBe(conversation);
});

test("a run without a terminal event is not finished", () => {
  const conversation = conversationOf([runStarted("a", "Hi"), ...textMessage("answer", "Hello")]);
  expect(isAnswering(conversation)).toBe(true);
});

test("each turn keeps the way its own run ended", () => {
  const conversation = conversationOf([
    runStarted("a", "One"),
    { type: "RUN_ERROR", message: "Cut off.", code: "reply_cut_off" },
    runStarted("b", "Two"),
    { type: "RUN_FINISHED", threadId: "thread", runId: "b", outcome: { type: "cancelled" } },
    ...wholeRun("c", "Three", "Done"),
  ]);
  expect(turnsOf(conversation)).toMatchObject([
    { question: { content: "One" }, replies: [], run: { status: "failed", error: "Cut off." } },
    { question: { content: "Two" }, replies: [], run: { status: "cancelled" } },
    { question: { content: "Three" }, replies: [{ content: "Done" }], run: { status: "finished" } },
  ]);
});

test("an action is open from its interrupt until the next run starts", () => {
  const events = [...proposingRun("a"), ...approvingRun("b")];
  const openAfter = events.filter((_, index) =>
    openActionId(conversationOf(events.slice(0, index + 1))),
  );
  expect(openAfter).toMatchObject([{ type: "RUN_FINISHED", runId: "a" }]);
});

test("an approval carries on the turn that asked for it", () => {
  const turns = turnsOf(conversationOf([...proposingRun("a"), ...approvingRun("b").slice(0, 2)]));
  expect(turns).toMatchObject([
    { replies: [{}, { content: { status: "requested" } }], run: { id: "b", status: "running" } },
  ]);
});

test("a dropped card stays in its own turn", () => {
  const events = [...proposingRun("a"), ...droppingRun("b", "Tents?", "Two.")];
  expect(turnsOf(conversationOf(events))).toMatchObject([
    { replies: [{}, { content: { status: "dropped" } }], run: { id: "a" } },
    { replies: [{ content: "Two." }], run: { id: "b" } },
  ]);
});

test.each([1, 2, 3, 4])("the last %i turns are the same without those before them", (count) => {
  const conversation = conversationOf([
    ...wholeRun("a", "Hi", "Hello"),
    ...proposingRun("b"),
    ...approvingRun("c"),
    ...wholeRun("d", "Tents?", "Two."),
  ]);
  const start = startOfTurns(conversation.messages, count);
  expect(turnsOf(conversation, start)).toEqual(turnsOf(conversation).slice(-count));
});

test("a state patch that cannot apply is skipped", () => {
  const { state } = conversationOf([
    { type: "STATE_SNAPSHOT", snapshot: { owner: "bot" } },
    { type: "STATE_DELTA", delta: [{ op: "add", path: "/missing/item", value: 1 }] },
  ]);
  expect(state).toEqual({ owner: "bot" });
});
