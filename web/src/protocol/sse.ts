import { createParser } from "eventsource-parser";
import type { AgentEvent, LoggedEvent } from "./events";

/**
 * Yields the events completed by each network chunk, so that a long history renders in a few
 * passes. A keep-alive comment yields an empty batch.
 */
export async function* readEventBatches({ body }: Response): AsyncGenerator<LoggedEvent[], void> {
  if (!body) return;
  const batch: LoggedEvent[] = [];
  const parser = createParser({
    onEvent: ({ id, data }) =>
      batch.push({ id: Number(id), event: JSON.parse(data) as AgentEvent }),
  });
  const decoder = new TextDecoder();
  // Safari cannot iterate a stream with `for await`.
  const reader = body.getReader();
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    parser.feed(decoder.decode(chunk.value, { stream: true }));
    yield batch.splice(0);
  }
}
