import type { CDPSession } from "@playwright/test";

interface Exchange {
  sentAt: number;
  answeredAt?: number;
  bytes: number;
  isCached?: boolean;
}

/** What a tab has had from the network. A stream counts as answered once its headers arrive. */
export class Traffic {
  private readonly exchanges = new Map<string, Exchange>();

  constructor(devtools: CDPSession) {
    devtools.on("Network.requestWillBeSent", ({ requestId, timestamp }) => {
      this.exchanges.set(requestId, { sentAt: timestamp, bytes: 0 });
    });
    devtools.on("Network.requestServedFromCache", ({ requestId }) => {
      this.amend(requestId, () => ({ isCached: true }));
    });
    devtools.on("Network.responseReceived", ({ requestId, timestamp, response }) => {
      const bytes = response.encodedDataLength;
      if (response.fromDiskCache) this.amend(requestId, () => ({ isCached: true }));
      else this.amend(requestId, () => ({ answeredAt: timestamp, bytes }));
    });
    devtools.on("Network.dataReceived", ({ requestId, encodedDataLength }) => {
      this.amend(requestId, ({ bytes }) => ({ bytes: bytes + encodedDataLength }));
    });
    devtools.on("Network.loadingFinished", ({ requestId, encodedDataLength }) => {
      this.amend(requestId, () => ({ bytes: encodedDataLength }));
    });
  }

  clear(): void {
    this.exchanges.clear();
  }

  summary() {
    const answered = [...this.exchanges.values()].filter((one) => one.answeredAt && !one.isCached);
    const bytes = answered.reduce((sum, one) => sum + one.bytes, 0);
    return { bytes, requests: answered.length, roundTrips: longestChain(answered) };
  }

  private amend(id: string, change: (exchange: Exchange) => Partial<Exchange>): void {
    const exchange = this.exchanges.get(id);
    if (exchange) Object.assign(exchange, change(exchange));
  }
}

/** The most requests of which each was sent after the one before was answered. */
function longestChain(exchanges: Exchange[]): number {
  const inOrder = exchanges.toSorted(
    (one, other) => (one.answeredAt ?? 0) - (other.answeredAt ?? 0),
  );
  const chain: Exchange[] = [];
  for (const next of inOrder) if (next.sentAt >= (chain.at(-1)?.answeredAt ?? 0)) chain.push(next);
  return chain.length;
}
