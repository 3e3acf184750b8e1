import type { CartItem } from "../../runtime/surroundings";
import { tellHost } from "./hostLink";

/** The shop's own `add_to_cart`, which runs in its page. */
export class HostCart {
  private readonly calls = new Map<number, (thrown?: string) => void>();
  private lastId = 0;

  readonly add = async (item: CartItem): Promise<void> => {
    const callId = ++this.lastId;
    const thrown = await new Promise<string | undefined>((resolve) => {
      this.calls.set(callId, resolve);
      tellHost("add", callId, item);
    });
    this.calls.delete(callId);
    if (thrown !== undefined) throw new Error(reasonIn(thrown));
  };

  settle(callId: number, thrown?: string): void {
    this.calls.get(callId)?.(thrown);
  }
}

/** Only a plain `Error` is written for the shopper. "TypeError: Failed to fetch" is not. */
function reasonIn(thrown: string): string {
  const reason = /^Error: (.*)/s.exec(thrown)?.[1];
  if (reason === undefined) console.error(`Deskhand: add_to_cart failed. ${thrown}`);
  return reason ?? "";
}
