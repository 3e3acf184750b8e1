import { vi } from "vitest";
import type { LoggedEvent } from "../src/protocol/events";
import { toSse } from "./events";

/** One `fetch` call, which the test answers when and how it likes. */
export class Call {
  readonly response: Promise<Response>;
  private resolve: (response: Response) => void = () => undefined;
  private reject: (error: Error) => void = () => undefined;
  private body?: ReadableStreamDefaultController<Uint8Array>;

  constructor(
    readonly route: string,
    private readonly init: RequestInit,
  ) {
    this.response = new Promise((resolve, reject) => {
      this.resolve = resolve;
      this.reject = reject;
    });
    init.signal?.addEventListener("abort", () => this.drop());
  }

  get isAborted(): boolean {
    return this.init.signal?.aborted ?? false;
  }

  get json(): Record<string, unknown> {
    return JSON.parse(this.init.body as string) as Record<string, unknown>;
  }

  header(name: string): string | null {
    return new Headers(this.init.headers).get(name);
  }

  reply(json: unknown, status = 200): void {
    this.resolve(Response.json(json, { status }));
  }

  refuse(status: number, message = "Refused."): void {
    this.reply({ error: { code: "refused", message } }, status);
  }

  /** Opens an event stream, or adds to the open one. */
  stream(events: LoggedEvent[], newestId = events.at(-1)?.id ?? 0): this {
    if (!this.body) {
      const body = new ReadableStream<Uint8Array>({ start: (opened) => (this.body = opened) });
      this.resolve(new Response(body, { headers: { "X-Last-Event-ID": String(newestId) } }));
    }
    this.body?.enqueue(new TextEncoder().encode(`: ping\n\n${toSse(events)}`));
    return this;
  }

  end(): void {
    this.body?.close();
  }

  drop(): void {
    const error = new TypeError("Failed to fetch");
    this.reject(error);
    this.body?.error(error);
  }
}

/** Replaces `fetch`, and the clock, so that a test decides the order of everything. */
export function scriptNetwork() {
  vi.useFakeTimers();
  const waiting: Call[] = [];
  vi.stubGlobal("fetch", (path: string, init: RequestInit) => {
    const call = new Call(`${init.method ?? "GET"} ${path}`, init);
    waiting.push(call);
    return call.response;
  });
  return {
    waiting,
    async next(route: RegExp): Promise<Call> {
      await settle();
      const index = waiting.findIndex((call) => route.test(call.route));
      const [call] = index === -1 ? [] : waiting.splice(index, 1);
      if (!call) throw new Error(`No call to ${route.source} was made.`);
      return call;
    },
  };
}

export async function settle(milliseconds = 0): Promise<void> {
  await vi.advanceTimersByTimeAsync(milliseconds);
}
