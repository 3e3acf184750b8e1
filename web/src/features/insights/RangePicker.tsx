import { CalendarRange } from "lucide-react";
import { useState } from "react";
import { api, withQuery } from "../../runtime/console/api";
import { HOME, navigate } from "../../runtime/console/location";
import { Button } from "../../ui/console/Button";
import { Field } from "../../ui/console/Field";
import { FormDialog } from "../../ui/console/FormDialog";
import { Tabs } from "../../ui/console/Tabs";
import type { Period } from "./insights";

const PAGE = `${HOME}/insights`;
const USUAL_DAYS = "30";
const presets = { 1: "Today", 7: "7 days", 30: "30 days", 90: "90 days", 365: "Year" };

export function RangePicker({ query, shown }: { query: URLSearchParams; shown?: Period }) {
  const [isChoosing, setIsChoosing] = useState(false);
  const current = query.has("first") ? null : (query.get("days") ?? USUAL_DAYS);
  const tabs = Object.entries(presets).map(([days, title]) => ({
    title,
    href: withQuery(PAGE, { days }),
    isCurrent: days === current,
  }));
  return (
    <div className="insights-range">
      <Tabs label="Range" tabs={tabs} />
      <Button kind="quiet" icon={CalendarRange} onClick={() => setIsChoosing(true)}>
        <span>Choose dates</span>
      </Button>
      {isChoosing && (
        <FormDialog
          title="Choose dates"
          submit="Show"
          onSubmit={({ first, last }) => show({ first, last })}
          onClose={() => setIsChoosing(false)}
        >
          <Field label="First day" name="first" type="date" required defaultValue={shown?.first} />
          <Field label="Last day" name="last" type="date" required defaultValue={shown?.last} />
        </FormDialog>
      )}
    </div>
  );
}

/** A range that the server refuses stays in the dialog, with the cause. */
async function show(range: { first?: string; last?: string }) {
  await api.get(withQuery("/insights", range));
  navigate(withQuery(PAGE, range));
}
