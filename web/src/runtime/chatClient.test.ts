import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { approvingRun, numbered, proposingRun, wholeRun } from "../../testing/events";
import { scriptNetwork, settle, type Call } from "../../testing/network";
import { ChatClient } from "./chatClient";
import { SILENCE_LIMIT_MS } from "./connection";
import { canDecide, isBusy, isLoading } from "./threadState";

const AGENT = /POST \/api\/agent/;
const FEED = /GET .*\/events/;
const ENROL = /POST \/api\/visitors/;
const history = numbered(wholeRun("old", "Hi", "Hello"));

let network: ReturnType<typeof scriptNetwork>;
let client: ChatClient;
let stop: () => void;

beforeEach(() => {
  network = scriptNetwork();
});
afterEach(() => stop());

function start() {
  client = new ChatClient();
  stop = client.start();
}

async function startReturningVisitor(): Promise<Call> {
  localStorage.setItem("deskhand.token", "old-token");
  localStorage.setItem("deskhand.thread", "old-thread");
  start();
  (await network.next(/visitors\/me/)).reply({ customer: null });
  return network.next(FEED);
}

async function startWithHistory(): Promise<Call> {
  const feed = (await startReturningVisitor()).stream(history);
  await settle();
  return feed;
}

function setHidden(isHidden: boolean) {
  vi.spyOn(document, "hidden", "get").mockReturnValue(isHidden);
  document.dispatchEvent(new Event("visibilitychange"));
}

const texts = () => client.thread.get().conversation.messages.map(({ content }) => content);
const answerTo = (call: Call, firstId: number) =>
  numbered(wholeRun(call.json.runId as string, "Tents?", "Two."), firstId);

describe("a token asked for while the shopper types", () => {
  beforeEach(() => {
    start();
    client.visitor.prepare();
  });

  test("serves a message that is sent before it comes", async () => {
    client.thread.send("Tents?");
    (await network.next(ENROL)).reply({ token: "guest" });
    expect((await network.next(AGENT)).header("Authorization")).toBe("Bearer guest");
    expect(network.waiting).toEqual([]);
  });

  test("is asked for again after a failure", async () => {
    (await network.next(ENROL)).drop();
    await settle();
    client.thread.send("Tents?");
    (await network.next(ENROL)).reply({ token: "guest" });
    expect((await network.next(AGENT)).header("Authorization")).toBe("Bearer guest");
  });

  test("does not replace a customer's that came first", async () => {
    const slow = await network.next(ENROL);
    void client.visitor.trade(null, "jwt");
    (await network.next(ENROL)).reply({ token: "customer" });
    await settle();
    slow.reply({ token: "guest" });
    await settle();
    expect(client.visitor.token.get()).toBe("customer");
  });
});

describe("sending", () => {
  test("nothing is fetched or stored before the first message", async () => {
    start();
    await settle();
    expect([network.waiting.length, localStorage.length]).toEqual([0, 0]);

    client.thread.send("Tents?");
    (await network.next(ENROL)).reply({ token: "guest" });
    const run = await network.next(AGENT);
    run.stream(answerTo(run, 1)).end();

    expect((await network.next(FEED)).header("Last-Event-ID")).toBe("5");
    expect(run.header("Authorization")).toBe("Bearer guest");
    expect(texts()).toEqual(["Tents?", "Two."]);
    expect(localStorage.getItem("deskhand.thread")).toBe(client.thread.id);
  });

  test("a message that failed to send is resent under the same run id", async () => {
    await startWithHistory();
    client.thread.send("Tents?");
    const first = await network.next(AGENT);
    first.drop();
    await settle();
    expect(client.thread.get().outgoing?.failure).toBeDefined();

    client.thread.resend();
    expect((await network.next(AGENT)).json).toEqual(first.json);
  });

  test.each([409, 413, 429, 503])("a %i keeps the message, and the reason", async (status) => {
    await startWithHistory();
    client.thread.send("Tents?");
    (await network.next(AGENT)).refuse(status, "Not now.");
    await settle();
    const failure = { error: { status, message: "Not now." } };
    expect(client.thread.get().outgoing).toMatchObject({ text: "Tents?", failure });
  });

  test("a message that did arrive stops showing as failed", async () => {
    await startWithHistory();
    client.thread.send("Tents?");
    const run = await network.next(AGENT);
    run.drop();
    (await network.next(FEED)).stream(answerTo(run, 6));
    await settle();
    expect(client.thread.get().outgoing).toBeNull();
  });

  test("another tab's turn is not skipped by this tab's own run", async () => {
    await startWithHistory();
    client.thread.send("Tents?");
    const run = await network.next(AGENT);
    run.stream(answerTo(run, 11));
    const missed = numbered(wholeRun("other", "Boots?", "One."), 6);
    (await network.next(FEED)).stream([...missed, ...answerTo(run, 11)]);
    await settle();
    expect(texts()).toEqual(["Hi", "Hello", "Boots?", "One.", "Tents?", "Two."]);
  });

  test("with an expired token, the message moves to a new guest's new chat", async () => {
    await startWithHistory();
    client.thread.send("Tents?");
    (await network.next(AGENT)).refuse(401);
    (await network.next(ENROL)).reply({ token: "new-token" });
    (await network.next(AGENT)).refuse(404);
    const moved = await network.next(AGENT);
    expect(moved.json).toMatchObject({ messages: [{ content: "Tents?" }] });
    expect(moved.json.threadId).not.toBe("old-thread");
    expect(client.current.get().replacesLostChat).toBe(true);
  });

  test("the chat works where the browser refuses storage", async () => {
    const refuse = () => {
      throw new Error("Denied");
    };
    vi.stubGlobal("localStorage", { getItem: refuse, setItem: refuse, clear: () => undefined });
    start();
    client.thread.send("Tents?");
    (await network.next(ENROL)).reply({ token: "guest" });
    expect((await network.next(AGENT)).header("Authorization")).toBe("Bearer guest");
  });
});

describe("an open action", () => {
  const proposal = numbered(proposingRun("offer"));
  const approval = (runId: string) => numbered(approvingRun(runId), proposal.length + 1);

  beforeEach(async () => {
    (await startReturningVisitor()).stream(proposal);
    await settle();
  });

  async function decide(approved: boolean): Promise<Call> {
    client.thread.decide("action", approved);
    return network.next(AGENT);
  }

  test.each([true, false])("is answered once, by a run with no message (%s)", async (approved) => {
    const run = await decide(approved);
    client.thread.decide("action", true);
    client.thread.send("Tents?");
    await settle();
    expect(network.waiting).toEqual([]);
    expect(run.json).toMatchObject({
      messages: [],
      resume: [{ interruptId: "action", status: "resolved", payload: { approved } }],
    });
  });

  test("is the only one that can be answered", async () => {
    client.thread.decide("older-action", true);
    await settle();
    expect(network.waiting).toEqual([]);
  });

  test("keeps the run id for the same answer again, and not for the other", async () => {
    const runIds: unknown[] = [];
    for (const approved of [true, true, false]) {
      const run = await decide(approved);
      runIds.push(run.json.runId);
      run.drop();
      await settle();
    }
    expect(runIds.map((runId) => runId === runIds[0])).toEqual([true, true, false]);
  });

  test("stops showing a failure if the answer did arrive", async () => {
    const run = await decide(true);
    run.drop();
    (await network.next(FEED)).stream(approval(run.json.runId as string));
    await settle();
    expect(client.thread.get().decision).toBeNull();
  });

  test("follows the tab that answered first, with no error and no second chance", async () => {
    (await decide(false)).refuse(409);
    const feed = await network.next(FEED);
    expect(client.thread.get().decision?.failure).toBeUndefined();
    expect(canDecide(client.thread.get(), "action")).toBe(false);
    feed.stream(approval("other-tab"));
    await settle();
    expect([client.thread.get().decision, isBusy(client.thread.get())]).toEqual([null, false]);
  });

  test("gives way to a new chat when its own is out of reach", async () => {
    (await decide(true)).refuse(404);
    await settle();
    expect([client.current.get().replacesLostChat, network.waiting]).toEqual([true, []]);
  });

  test("is cancelled by a message", async () => {
    client.thread.send("Tents?");
    expect((await network.next(AGENT)).json).toMatchObject({
      messages: [{ content: "Tents?" }],
      resume: [{ interruptId: "action", status: "cancelled" }],
    });
  });

  test("holds a message back while another tab settles it", async () => {
    client.thread.send("Tents?");
    const first = await network.next(AGENT);
    first.refuse(409);
    const feed = (await network.next(FEED)).stream(approval("other-tab").slice(0, -1));
    await settle();
    expect([client.thread.get().outgoing?.failure, network.waiting]).toEqual([undefined, []]);

    feed.stream(approval("other-tab"));
    expect((await network.next(AGENT)).json).toEqual({ ...first.json, resume: undefined });
  });
});

describe("following", () => {
  test("a chat is loading until its newest event has arrived", async () => {
    const feed = (await startReturningVisitor()).stream(history.slice(0, 2), 5);
    await settle();
    expect(isLoading(client.thread.get())).toBe(true);
    feed.stream(history.slice(2));
    await settle();
    expect(isLoading(client.thread.get())).toBe(false);
  });

  test("a stream that ends mid-answer resumes with nothing doubled", async () => {
    (await startReturningVisitor()).stream(history.slice(0, 3)).end();
    await settle(500);
    expect([isBusy(client.thread.get()), client.thread.get().isReconnecting]).toEqual([true, true]);

    const resumed = (await network.next(FEED)).stream(history);
    await settle();
    expect(resumed.header("Last-Event-ID")).toBe("3");
    expect(texts()).toEqual(["Hi", "Hello"]);
    expect(client.thread.events).toEqual(history);
    expect(client.thread.get().isReconnecting).toBe(false);
  });

  test("failures back off, and coming online cuts the wait short", async () => {
    (await startReturningVisitor()).refuse(503);
    for (const wait of [500, 1000, 2000]) {
      await settle(wait);
      (await network.next(FEED)).drop();
    }
    await settle(1999);
    expect(network.waiting).toEqual([]);
    window.dispatchEvent(new Event("online"));
    expect((await network.next(FEED)).isAborted).toBe(false);
  });

  test("pings keep a connection, and silence replaces it", async () => {
    const feed = await startWithHistory();
    await settle(SILENCE_LIMIT_MS - 1);
    feed.stream([]);
    await settle(SILENCE_LIMIT_MS - 1);
    expect(feed.isAborted).toBe(false);
    await settle(501);
    expect((await network.next(FEED)).header("Last-Event-ID")).toBe("5");
  });

  test("a hidden tab hears its answer out, lets go, and catches up on return", async () => {
    const feed = (await startReturningVisitor()).stream(history.slice(0, 3));
    await settle();
    setHidden(true);
    expect(feed.isAborted).toBe(false);
    feed.stream(history.slice(3));
    await settle(60_000);
    expect([feed.isAborted, network.waiting.length]).toEqual([true, 0]);

    setHidden(false);
    expect((await network.next(FEED)).header("Last-Event-ID")).toBe("5");
  });

  test("a chat that is out of reach gives way to a new one, without a new visitor", async () => {
    (await startReturningVisitor()).refuse(401);
    await settle(60_000);
    expect(client.thread.id).not.toBe("old-thread");
    expect([network.waiting.length, localStorage.length]).toEqual([0, 0]);
  });
});

describe("identity", () => {
  test("a refusal of an old token spares the one that another tab stored", async () => {
    const feed = await startReturningVisitor();
    localStorage.setItem("deskhand.token", "newer-token");
    feed.refuse(401);
    await settle();
    expect(localStorage.getItem("deskhand.token")).toBe("newer-token");
  });

  test("signing out leaves nothing, even offline", async () => {
    await startWithHistory();
    const signingOut = client.signOut();
    (await network.next(/DELETE/)).drop();
    await signingOut;
    expect([localStorage.length, texts()]).toEqual([0, []]);
  });
});
