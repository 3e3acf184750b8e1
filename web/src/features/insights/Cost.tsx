import { counted, formatCount, formatDollars } from "../../ui/console/figures";
import { Table, type Column } from "../../ui/console/Table";
import { Card } from "./Card";
import { sum, type Insights, type Spending } from "./insights";

const isMetered = (row: Spending) => row.inputTokens + row.outputTokens > 0;

const tokens = (title: string, key: "inputTokens" | "outputTokens"): Column<Spending> => ({
  title,
  kind: "number",
  isMinor: true,
  cell: (row) => (isMetered(row) ? formatCount(row[key]) : "Unknown"),
});

const columns: Column<Spending>[] = [
  { title: "Model", cell: ({ model }) => model },
  { title: "Work", cell: ({ work }) => (work === "answering" ? "Answers" : "Reviews") },
  tokens("Input tokens", "inputTokens"),
  tokens("Output tokens", "outputTokens"),
  { title: "Cost", kind: "number", cell: (row) => costOf([row]) },
];

function costOf(rows: Spending[]): string {
  const known = rows.flatMap(({ dollars }) => dollars ?? []);
  if (known.length === 0) return "Unknown";
  const isWhole = known.length === rows.length && rows.every(({ unmetered }) => unmetered === 0);
  return isWhole
    ? formatDollars(sum(known))
    : `At least ${formatDollars(floorToCents(sum(known)))}`;
}

const floorToCents = (dollars: number) => Math.floor(100 * dollars) / 100;

export function Cost({ spending }: Insights) {
  const unmetered = sum(spending.map((row) => row.unmetered));
  const isUnpriced = spending.some((row) => isMetered(row) && row.dollars === null);
  return (
    <Card
      isWide
      title="Token cost"
      description="In US dollars, before any discount for cached prompts"
      actions={spending.length > 1 && <b>{costOf(spending)}</b>}
    >
      {spending.length === 0 ? (
        <p className="chart-empty">No language model was used.</p>
      ) : (
        <Table
          label="Token cost by model"
          columns={columns}
          rows={spending}
          keyOf={({ work, model }) => `${work} ${model}`}
        />
      )}
      {isUnpriced && (
        <p className="muted">
          Where a price is unknown, set it under <code>[prices]</code> in deskhand.toml.
        </p>
      )}
      {unmetered > 0 && (
        <p className="muted">
          The model’s server reported no tokens for {counted(unmetered, "reply", "replies")}, as
          happens when one is stopped or blocked.
        </p>
      )}
    </Card>
  );
}
