import { createApi, type Api } from "./api";
import { BrowserStorage, StoredValue, type ChatStorage } from "./storage";
import { Store } from "./store";
import type { Surroundings } from "./surroundings";
import { Thread } from "./thread";
import { Visitor } from "./visitor";

/** The visitor and their open chat, across reloads, tabs and sleep. */
export class ChatClient {
  readonly visitor: Visitor;
  readonly surroundings = new Store<Surroundings>({});
  readonly api: Api;
  readonly current: Store<{
    thread: Thread;
    /** Whether this chat stands in for one that could no longer be reached. */
    replacesLostChat: boolean;
  }>;
  private readonly openThreadId: StoredValue;

  constructor(private readonly storage: ChatStorage = new BrowserStorage()) {
    this.visitor = new Visitor(storage);
    this.api = createApi(this.visitor, this.surroundings);
    this.openThreadId = new StoredValue(storage, "thread");
    const thread = this.createThread(this.openThreadId.get());
    this.current = new Store({ thread, replacesLostChat: false });
  }

  get thread(): Thread {
    return this.current.get().thread;
  }

  /** Connects, and stays in step with the browser until the returned function is called. */
  start(): () => void {
    const listeners = new AbortController();
    const { signal } = listeners;
    window.addEventListener("online", () => this.catchUp(), { signal });
    this.storage.watch((key, value) => this.followOtherTab(key, value), signal);
    document.addEventListener("visibilitychange", () => this.followVisibility(), { signal });
    this.catchUp();
    return () => {
      listeners.abort();
      this.thread.close();
    };
  }

  /** Shows whichever chat another tab opens, until `signal` aborts. */
  followOpenChat(signal: AbortSignal): void {
    this.storage.watch((key, threadId) => {
      if (key === this.openThreadId.key && threadId !== this.thread.id) this.show(threadId);
    }, signal);
  }

  /** Tells of each change to the open chat, and of another taking its place. */
  watchThread(onChange: () => void, signal: AbortSignal): void {
    let leaveThread = this.thread.subscribe(onChange);
    const leaveClient = this.current.subscribe(() => {
      leaveThread();
      leaveThread = this.thread.subscribe(onChange);
      onChange();
    });
    signal.addEventListener("abort", () => {
      leaveClient();
      leaveThread();
    });
  }

  newChat(): void {
    this.show(null);
  }

  openChat(threadId: string): void {
    this.show(threadId);
  }

  async signIn(identity: string): Promise<void> {
    await this.visitor.signIn(identity);
    this.thread.reconnect();
  }

  async signOut(): Promise<void> {
    this.newChat();
    await this.visitor.signOut();
  }

  private show(threadId: string | null, replacesLostChat = false): void {
    this.thread.close();
    this.openThreadId.set(threadId);
    this.current.update({ thread: this.createThread(threadId), replacesLostChat });
    this.thread.reconnect();
  }

  private createThread(threadId: string | null): Thread {
    const onCreated = (id: string) => this.openThreadId.set(id);
    const onLost = (unsentText?: string) => {
      this.show(null, true);
      if (unsentText) this.thread.send(unsentText);
    };
    return new Thread(this.api, { onCreated, onLost }, threadId);
  }

  private catchUp(): void {
    this.thread.reconnect();
    // On failure the last known customer stays on show until the next catch-up.
    this.visitor.refresh().catch(() => undefined);
  }

  private followVisibility(): void {
    if (document.hidden) this.thread.rest();
    else this.catchUp();
  }

  private followOtherTab(key: string, value: string | null): void {
    if (key !== this.visitor.token.key) return;
    if (value === null) this.newChat();
    this.catchUp();
  }
}
