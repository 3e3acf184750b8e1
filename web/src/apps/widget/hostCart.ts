import type { CartItem } from "../../runtime/surroundings";
import { tellHost } from "./hostLink";

/** The shop's own `add_to_cart`, which runs in its page. */
export class HostCart {
  private readonly calls = new Map<number, (refusal?: string) => void>();
  private lastId = 0;

  readonly add = async (item: CartItem): Promise<void> => {
    const callId = ++this.lastId;
    const refusal = await new Promise<string | undefined>((resolve) => {
      this.calls.set(callId, resolve);
      tellHost("add", callId, item);
    });
    this.calls.delete(callId);
    if (refusal !== undefined) throw new Error(refusal);
  };

  settle(callId: number, refusal?: string): void {
    this.calls.get(callId)?.(refusal);
  }
}
