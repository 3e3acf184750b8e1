import { hasStatus } from "../protocol/errors";
import type { Customer } from "../protocol/resources";
import { jsonOf, request, type RequestOptions } from "./http";
import { StoredValue, type ChatStorage } from "./storage";
import { Store } from "./store";

/** Who is chatting. Nobody is created, and nothing stored, until the shopper acts. */
export class Visitor extends Store<{ customer: Customer | null }> {
  readonly token: StoredValue;
  private enrolling?: Promise<void>;

  constructor(storage: ChatStorage) {
    super({ customer: null });
    this.token = new StoredValue(storage, "token");
  }

  /** Calls the API with the current token, and forgets a token that is refused. */
  async request(path: string, options?: RequestOptions): Promise<Response> {
    const token = this.token.get();
    try {
      return await request(path, { ...options, token });
    } catch (error) {
      // Another tab may have stored a newer token in the meantime.
      if (hasStatus(error, 401) && this.token.get() === token) this.forget();
      throw error;
    }
  }

  /** Like `request`, but becomes a new guest when there is no token that works. */
  requestOrEnrol(path: string, options?: RequestOptions): Promise<Response> {
    return onceMoreIfUnauthorised(async () => {
      if (!this.token.get()) await this.enrol();
      return this.request(path, options);
    });
  }

  /** Gets a guest's token while the first message is typed. Sending tries again after a failure. */
  prepare(): void {
    if (!this.token.get()) this.enrol().catch(() => undefined);
  }

  /** A guest's chats carry over to the customer. */
  async signIn(identity: string): Promise<void> {
    await this.trade(this.token.get(), identity);
    await this.refresh();
  }

  /** Gives up a token for a customer's. If it was already theirs, it is renewed. */
  async trade(earlier: string | null, identity: string): Promise<void> {
    this.token.set(await newToken({ json: { identity }, token: earlier }));
  }

  async signOut(): Promise<void> {
    const token = this.token.get();
    // The browser forgets first, so that signing out also works offline.
    this.forget();
    if (token) await request("/visitors/me", { method: "DELETE", token }).catch(() => undefined);
  }

  async refresh(): Promise<void> {
    const token = this.token.get();
    const { customer } = token
      ? await jsonOf<{ customer: Customer | null }>(this.request("/visitors/me"))
      : { customer: null };
    if (this.token.get() === token) this.update({ customer });
  }

  private enrol(): Promise<void> {
    return (this.enrolling ??= newToken({ json: {} })
      // A sign-in, or another tab, may have been quicker.
      .then((token) => this.token.set(this.token.get() ?? token))
      .finally(() => (this.enrolling = undefined)));
  }

  private forget(): void {
    this.token.set(null);
    this.update({ customer: null });
  }
}

async function newToken(options: RequestOptions): Promise<string> {
  return (await jsonOf<{ token: string }>(request("/visitors", options))).token;
}

async function onceMoreIfUnauthorised<Result>(attempt: () => Promise<Result>): Promise<Result> {
  try {
    return await attempt();
  } catch (error) {
    if (hasStatus(error, 401)) return attempt();
    throw error;
  }
}
