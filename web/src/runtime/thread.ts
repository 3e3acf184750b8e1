import type { RunAgentInput } from "@ag-ui/core";
import { nanoid } from "nanoid";
import { hasStatus } from "../protocol/errors";
import type { LoggedEvent } from "../protocol/events";
import type { Api } from "./api";
import { backOff, withEventStream } from "./connection";
import { Store } from "./store";
import {
  initialThreadState,
  isBusy,
  withEvents,
  type Outgoing,
  type ThreadState,
} from "./threadState";

export interface ThreadOwner {
  /** The server has accepted the first message, so the thread now exists there. */
  onCreated: (threadId: string) => void;
  /** The visitor can no longer reach the thread. */
  onLost: (unsentText?: string) => void;
}

/**
 * One chat, kept in step with the server's log over one connection at a time: the response to
 * its own message while that is being answered, and the thread's event feed otherwise.
 */
export class Thread extends Store<ThreadState> {
  readonly id: string;
  private existsOnServer: boolean;
  private connection: AbortController | null = null;
  private isAwaitingResponse = false;

  constructor(
    private readonly api: Api,
    private readonly owner: ThreadOwner,
    existingId: string | null,
  ) {
    super(initialThreadState(existingId !== null));
    this.id = existingId ?? nanoid();
    this.existsOnServer = existingId !== null;
  }

  send(text: string): void {
    if (!isBusy(this.get())) void this.deliver({ runId: nanoid(), messageId: nanoid(), text });
  }

  /** Keeps the run id, so a message that did arrive the first time is not answered twice. */
  resend(): void {
    const { outgoing } = this.get();
    if (outgoing?.failure) void this.deliver({ ...outgoing, failure: undefined });
  }

  async stop(): Promise<void> {
    await this.api.cancelRun(this.id);
  }

  /** Catches up over a new connection, since the old one may have died unnoticed. */
  reconnect(): void {
    if (!this.isAwaitingResponse) this.follow();
  }

  /** Lets go of the connection, unless an answer is on its way. */
  rest(): void {
    if (!isBusy(this.get())) this.close();
  }

  close(): void {
    this.connection?.abort();
    this.connection = null;
  }

  private async deliver(outgoing: Outgoing): Promise<void> {
    const signal = this.replaceConnection();
    this.isAwaitingResponse = true;
    this.update({ outgoing, sentCount: this.get().sentCount + 1 });
    try {
      await withEventStream(
        (signal) => this.api.startRun(runInput(this.id, outgoing), signal),
        signal,
        (batches) => this.readOwnRun(batches),
      );
    } catch (error) {
      if (!signal.aborted) this.failDelivery(outgoing, error);
    }
    if (!signal.aborted) this.follow();
  }

  private async readOwnRun(batches: AsyncIterable<LoggedEvent[]>): Promise<void> {
    this.isAwaitingResponse = false;
    if (!this.existsOnServer) this.owner.onCreated(this.id);
    this.existsOnServer = true;
    this.update({ isReconnecting: false });
    for await (const batch of batches) {
      // After a gap, such as another tab's turn, only the feed has every event in order.
      const next = this.get().conversation.lastEventId + 1;
      if (batch.some(({ id }, index) => id !== next + index)) return;
      this.apply(batch);
    }
  }

  private failDelivery(outgoing: Outgoing, error: unknown): void {
    // Once accepted, the run goes on without this connection, and the feed will bring it.
    if (!this.isAwaitingResponse) return;
    if (this.existsOnServer && hasStatus(error, 404)) this.owner.onLost(outgoing.text);
    else this.update({ outgoing: { ...outgoing, failure: { error } } });
  }

  private follow(): void {
    this.isAwaitingResponse = false;
    if (this.existsOnServer) void this.keepReadingFeed(this.replaceConnection());
    if (document.hidden) this.rest();
  }

  private async keepReadingFeed(signal: AbortSignal): Promise<void> {
    for (let failures = 0; !signal.aborted; failures++) {
      if (failures > 0) this.update({ isReconnecting: true });
      const error = await withEventStream(
        (signal) => this.api.eventsAfter(this.id, this.get().conversation.lastEventId, signal),
        signal,
        (batches, headers) => {
          failures = 0;
          return this.readFeed(batches, Number(headers.get("X-Last-Event-ID")));
        },
      ).catch((error: unknown) => error);
      if (this.connection?.signal !== signal) return;
      if (hasStatus(error, 401, 404)) this.owner.onLost();
      else await backOff(failures);
    }
  }

  private async readFeed(batches: AsyncIterable<LoggedEvent[]>, newestId: number): Promise<void> {
    this.update({ isReconnecting: false, historyEnd: this.get().historyEnd ?? newestId });
    for await (const batch of batches) {
      this.apply(batch);
      if (document.hidden) this.rest();
    }
  }

  private apply(batch: LoggedEvent[]): void {
    if (batch.length > 0) this.update(withEvents(this.get(), batch));
  }

  private replaceConnection(): AbortSignal {
    this.close();
    this.connection = new AbortController();
    return this.connection.signal;
  }
}

/** The server owns the history, so only the new message is sent. */
function runInput(threadId: string, { runId, messageId, text }: Outgoing): RunAgentInput {
  return {
    threadId,
    runId,
    protocolVersion: "1.0",
    messages: [{ id: messageId, role: "user", content: text }],
    tools: [],
    context: [],
  };
}
