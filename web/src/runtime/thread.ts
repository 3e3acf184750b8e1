import type { RunAgentInput } from "@ag-ui/core";
import { nanoid } from "nanoid";
import type { FormValues } from "../protocol/activities";
import { isAnswering, openActionId } from "../protocol/conversation";
import { hasStatus } from "../protocol/errors";
import { eventsAfter, type LoggedEvent } from "../protocol/events";
import { latestNotice } from "../protocol/handoff";
import type { Api } from "./api";
import { backOff, withEventStream } from "./connection";
import { Ratings } from "./ratings";
import { decisionInput, messageInput, reportInput } from "./runInput";
import { Store } from "./store";
import {
  canDecide,
  canReport,
  initialThreadState,
  isBusy,
  isLoading,
  isSending,
  releasedMessage,
  withEvents,
  type Decision,
  type Outgoing,
  type ThreadState,
} from "./threadState";

interface ThreadOwner {
  /** The server has accepted the first message, so the thread now exists there. */
  onCreated: (threadId: string) => void;
  /** The visitor can no longer reach the thread. */
  onLost: (unsentText?: string) => void;
}

/**
 * One chat, kept in step with the server's log over one connection at a time: the response to
 * its own request while that is being answered, and the thread's event feed otherwise.
 */
export class Thread extends Store<ThreadState> {
  readonly id: string;
  /** Outside the snapshot, which would have to copy it for each token. */
  readonly events: LoggedEvent[] = [];
  readonly ratings: Ratings;
  private existsOnServer: boolean;
  private connection: AbortController | null = null;
  private isAwaitingResponse = false;
  private seenId = 0;

  constructor(
    private readonly api: Api,
    private readonly owner: ThreadOwner,
    existingId: string | null,
  ) {
    super(initialThreadState(existingId !== null));
    this.id = existingId ?? nanoid();
    this.ratings = new Ratings(api, this.id);
    this.existsOnServer = existingId !== null;
  }

  send(text: string): void {
    if (!isBusy(this.get())) this.sendMessage({ runId: nanoid(), messageId: nanoid(), text });
  }

  /** Does not wait for an answer that is being written. */
  async askForPerson(text: string): Promise<void> {
    await this.until((state) => !isLoading(state) && !isSending(state));
    if (isAnswering(this.get().conversation)) await this.stop();
    await this.until((state) => !isBusy(state));
    this.sendMessage({ runId: nanoid(), messageId: nanoid(), text, wantsPerson: true });
  }

  /** Spares the shopper an email of the staff replies that they have on screen. */
  markSeen(): void {
    const { conversation } = this.get();
    const run = conversation.runs.at(-1);
    if (!run?.endedAt || run.endedAt <= this.seenId) return;
    this.seenId = run.endedAt;
    if (latestNotice(conversation)?.email)
      this.api.seen(this.id, this.seenId).catch(() => undefined);
  }

  /** Keeps the run id, so a message that did arrive the first time is not answered twice. */
  resend(): void {
    const { outgoing } = this.get();
    if (outgoing?.failure && !isSending(this.get())) this.sendMessage(outgoing);
  }

  /** The same answer again, after a failure, keeps its run id. */
  decide(actionId: string, approved: boolean, values?: FormValues): void {
    if (!canDecide(this.get(), actionId)) return;
    const failed = this.get().decision;
    const runId = failed?.approved === approved ? failed.runId : nanoid();
    this.sendDecision({ runId, actionId, approved, values });
  }

  /** The tool has run either way, so a report that is late or lost is not worth an error. */
  report(toolCallId: string, result: object): void {
    if (!canReport(this.get(), toolCallId)) return;
    const report = { runId: nanoid(), messageId: nanoid(), toolCallId, result };
    this.update({ report });
    void this.deliver(reportInput(this.id, report), () => this.update({ report: null }));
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

  private sendMessage({ runId, messageId, text, wantsPerson }: Outgoing): void {
    const outgoing = { runId, messageId, text, wantsPerson };
    const actionId = openActionId(this.get().conversation);
    this.update({ outgoing, decision: null });
    void this.deliver(messageInput(this.id, outgoing, actionId), (error) => {
      if (this.existsOnServer && hasStatus(error, 404)) this.owner.onLost(text);
      else if (actionId && hasStatus(error, 409))
        this.update({ outgoing: { ...outgoing, waitsFor: actionId } });
      else this.update({ outgoing: { ...outgoing, failure: { error } } });
    });
  }

  private sendDecision(decision: Decision): void {
    this.update({ decision });
    void this.deliver(decisionInput(this.id, decision), (error) => {
      if (hasStatus(error, 404)) this.owner.onLost();
      // A conflict means that another tab was first, and the feed will bring its answer.
      else if (!hasStatus(error, 409))
        this.update({ decision: { ...decision, failure: { error } } });
    });
  }

  private async deliver(input: RunAgentInput, onFailure: (error: unknown) => void): Promise<void> {
    const signal = this.replaceConnection();
    this.isAwaitingResponse = true;
    this.update({ sentCount: this.get().sentCount + 1 });
    await withEventStream(
      (signal) => this.api.startRun(input, signal),
      signal,
      (batches) => this.readOwnRun(batches),
    ).catch((error: unknown) => {
      // Once accepted, the run goes on without this connection, and the feed will bring it.
      if (!signal.aborted && this.isAwaitingResponse) onFailure(error);
    });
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
      const released = releasedMessage(this.get());
      if (released) {
        this.sendMessage(released);
        return;
      }
      if (document.hidden) this.rest();
    }
  }

  private apply(batch: LoggedEvent[]): void {
    const fresh = eventsAfter(this.get().conversation.lastEventId, batch);
    for (const logged of fresh) this.events.push(logged);
    if (fresh.length > 0) this.update(withEvents(this.get(), fresh));
  }

  private replaceConnection(): AbortSignal {
    this.close();
    this.connection = new AbortController();
    return this.connection.signal;
  }
}
