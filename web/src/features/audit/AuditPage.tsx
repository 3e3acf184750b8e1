import { Download, ScrollText } from "lucide-react";
import type { Paged } from "../../protocol/knowledge";
import { withQuery } from "../../runtime/console/api";
import { useListing } from "../../runtime/console/useListing";
import { EmptyState } from "../../ui/console/EmptyState";
import { Field, Select } from "../../ui/console/Field";
import { Loaded } from "../../ui/console/Loaded";
import { Page } from "../../ui/console/Page";
import { Pager } from "../../ui/console/Pager";
import "./audit.css";
import { Entries, type Entry } from "./Entries";

interface Trail {
  page: Paged<Entry>;
  deeds: Record<string, string>;
  timezone: string;
}

export function AuditPage() {
  const { resource: trail, filters, filterBy, paging } = useListing<Trail>("/audit");
  const download = withQuery("/api/console/audit.csv", { ...filters, page: undefined });
  const bound = (name: "q" | "deed" | "first" | "last") => ({
    value: filters[name] ?? "",
    onChange: ({ target }: { target: { value: string } }) => filterBy({ [name]: target.value }),
  });

  return (
    <Page
      title="Audit trail"
      description="Who did what, and when. Entries cannot be edited, and none holds a shopper's words."
      actions={
        <a className="button" href={download} download>
          <Download />
          Download CSV
        </a>
      }
    >
      <div className="audit-filters" role="search">
        <Field label="Who, or about what" type="search" maxLength={200} {...bound("q")} />
        <Select label="Deed" {...bound("deed")}>
          <option value="">All</option>
          {Object.entries(trail.data?.deeds ?? {}).map(([deed, title]) => (
            <option key={deed} value={deed}>
              {title}
            </option>
          ))}
        </Select>
        <Field label="From" type="date" {...bound("first")} />
        <Field label="To" type="date" {...bound("last")} />
      </div>
      <Loaded resource={trail}>
        {({ page: found, timezone }) => (
          <>
            {found.items.length > 0 ? (
              <Entries entries={found.items} timezone={timezone} />
            ) : (
              <EmptyState icon={ScrollText} title="No entries match">
                Try other words, or a longer range of days.
              </EmptyState>
            )}
            <Pager of={found} {...paging} />
          </>
        )}
      </Loaded>
    </Page>
  );
}
