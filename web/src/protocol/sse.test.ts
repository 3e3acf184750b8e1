import fc from "fast-check";
import { expect, test } from "vitest";
import { numbered, textMessage, toSse } from "../../testing/events";
import { readEventBatches } from "./sse";

async function batchesOf(wire: string, cuts: number[] = []) {
  const bytes = new TextEncoder().encode(wire);
  const starts = [0, ...cuts.map((cut) => cut % bytes.length).sort((a, b) => a - b)];
  const body = new ReadableStream<Uint8Array>({
    start(stream) {
      starts.forEach((start, index) => stream.enqueue(bytes.slice(start, starts[index + 1])));
      stream.close();
    },
  });
  const batches = [];
  for await (const batch of readEventBatches(new Response(body))) batches.push(batch);
  return batches;
}

test("events arrive whole wherever the network cuts the bytes", async () => {
  const awkward = fc.constantFrom("\u2028", "\n\n", "data: x", "\r", "🏕️", "ação");
  const deltas = fc.array(fc.oneof(awkward, fc.string({ unit: "grapheme" })));
  const cuts = fc.array(fc.nat(), { maxLength: 200, size: "max" });
  const property = fc.asyncProperty(deltas, cuts, fc.boolean(), async (deltas, cuts, isCrlf) => {
    const events = numbered(textMessage("answer", ...deltas));
    const wire = events.map((event) => `: ping\n\n${toSse([event])}`).join("");
    const batches = await batchesOf(isCrlf ? wire.replaceAll("\n", "\r\n") : wire, cuts);
    expect(batches.flat()).toEqual(events);
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test("an event that the stream's end cut short is dropped", async () => {
  const events = numbered(textMessage("answer", "Hello"));
  expect((await batchesOf(toSse(events).slice(0, -8))).flat()).toEqual(events.slice(0, -1));
});

test("a keep-alive shows as an empty batch", async () => {
  expect(await batchesOf(": ping\n\n")).toEqual([[]]);
});
