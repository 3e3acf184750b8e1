import type { ToolCall } from "@ag-ui/core";
import { phrases } from "../../ui/phrases";

const labels: Partial<Record<string, { doing: string; done: string }>> = phrases.tools;

/** The arguments that tell a shopper something, and how each one reads. */
const argumentWording: Record<string, (value: string) => string> = {
  query: phrases.toolArguments.quoted,
  product_id: String,
  order_id: String,
  category: String,
  min_price: phrases.toolArguments.minPrice,
  max_price: phrases.toolArguments.maxPrice,
  in_stock: () => phrases.toolArguments.inStock,
};

export function describeToolCall({ function: tool }: ToolCall, isDone: boolean): string {
  const label = labels[tool.name]?.[isDone ? "done" : "doing"] ?? tool.name.replaceAll("_", " ");
  const given = parseArguments(tool.arguments);
  const details = Object.entries(argumentWording).flatMap(([name, word]) =>
    given[name] ? [word(String(given[name]))] : [],
  );
  return details.length > 0 ? `${label}: ${details.join(", ")}` : label;
}

function parseArguments(json: string): Partial<Record<string, string | number | boolean>> {
  try {
    return { ...(JSON.parse(json) as object) };
  } catch {
    // They have not arrived yet.
    return {};
  }
}
