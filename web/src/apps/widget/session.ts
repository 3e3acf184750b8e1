import type { HostState } from "../../loader/bridge";
import { Store } from "../../runtime/store";
import { ADD_TO_CART } from "../../runtime/surroundings";
import { isBusy, isSending } from "../../runtime/threadState";
import { ExpiryWatch } from "./expiry";
import type { HostCart } from "./hostCart";
import { tellHost } from "./hostLink";
import type { HostStorage } from "./hostStorage";
import { readIdentity } from "./identity";
import { admit, hasChatted, isAccepted, type Admitted } from "./people";
import { watchReplies } from "./replies";

interface SessionState {
  /** Absent while the server is being asked who this is. */
  chat?: Admitted;
  failure?: { error: unknown };
}

/** The chat of whoever the shop's page says is there. */
export class Session extends Store<SessionState> {
  private jwt: string | null | undefined;
  private changes = Promise.resolve();
  private running = new AbortController();
  private readonly expiry = new ExpiryWatch(() => tellHost("expiring"));
  private readonly questions: string[] = [];

  constructor(
    private readonly host: Store<HostState>,
    private readonly storage: HostStorage,
    private readonly cart: HostCart,
  ) {
    super({});
    host.subscribe(() => this.followHost());
    window.addEventListener("online", () => {
      if (this.get().failure) this.retry();
    });
    this.followHost();
  }

  /** Waits its turn behind a sign-in or an answer. */
  ask(text: string): void {
    if (text.trim()) this.questions.push(text.trim());
    this.askNext();
  }

  readonly retry = (): void => {
    this.update({ failure: undefined });
    this.changes = this.changes
      .then(() => this.followIdentity())
      .catch((error: unknown) => this.update({ failure: { error } }));
  };

  private followHost(): void {
    const { identity, isDated, isOpen, page, tools } = this.host.get();
    const addToCart = tools.includes(ADD_TO_CART) ? this.cart.add : undefined;
    this.get().chat?.client.surroundings.update({ page, addToCart });
    if (identity === this.jwt) return;
    // A tab left open by the last person must not take the chat from the next.
    if (isDated && this.jwt === undefined && !hasChatted(this.storage, readIdentity(identity))) {
      if (isOpen) tellHost("close");
      return;
    }
    this.jwt = identity;
    this.retry();
  }

  private async followIdentity(): Promise<void> {
    const identity = readIdentity(this.jwt);
    const { chat } = this.get();
    this.expiry.follow(identity?.expiresAt);
    if (identity && identity.person === chat?.person) {
      await isAccepted(chat.client.signIn(identity.jwt));
      return;
    }
    this.update({ chat: undefined });
    // A guest's message that is on its way must arrive before their token is traded.
    await chat?.client.thread.until((state) => !isSending(state));
    this.running.abort();
    this.run(await admit(this.storage, identity));
  }

  private run(chat: Admitted): void {
    this.running = new AbortController();
    const { signal } = this.running;
    signal.addEventListener("abort", chat.client.start());
    chat.client.followOpenChat(signal);
    chat.client.watchThread(() => this.askNext(), signal);
    watchReplies(chat, this.host, this.storage, signal);
    this.update({ chat });
    this.followHost();
    this.askNext();
  }

  private askNext(): void {
    // Later, so that a thread is not sent a message in the middle of its own update.
    setTimeout(() => {
      const thread = this.get().chat?.client.thread;
      const text = thread && !isBusy(thread.get()) && this.questions.shift();
      if (text) thread.send(text);
    });
  }
}
