import { Download, ScrollText } from "lucide-react";
import { withQuery } from "../../runtime/console/api";
import { navigate, useLocation } from "../../runtime/console/location";
import { useResource } from "../../runtime/console/useResource";
import { EmptyState } from "../../ui/console/EmptyState";
import { Field, Select } from "../../ui/console/Field";
import { Loaded } from "../../ui/console/Loaded";
import { Page } from "../../ui/console/Page";
import { Pager } from "../../ui/console/Pager";
import "./audit.css";
import { Entries, type Entry } from "./Entries";

interface Trail {
  page: { items: Entry[]; total: number; pageSize: number };
  deeds: Record<string, string>;
  timezone: string;
}

const HERE = "/console/audit";
const FILTERS = ["q", "deed", "first", "last"] as const;

export function AuditPage() {
  const { query } = useLocation();
  const filter = Object.fromEntries(FILTERS.map((name) => [name, query.get(name)]));
  const page = Number(query.get("page")) || 1;
  const trail = useResource<Trail>(withQuery("/audit", { ...filter, page: String(page) }));
  const bound = (name: (typeof FILTERS)[number]) => ({
    value: filter[name] ?? "",
    onChange: ({ target }: { target: { value: string } }) =>
      navigate(withQuery(HERE, { ...filter, [name]: target.value }), { replace: true }),
  });

  return (
    <Page
      title="Audit trail"
      description="Who did what, and when. Entries cannot be edited, and none holds a shopper's words."
      actions={
        <a className="button" href={withQuery("/api/console/audit.csv", filter)} download>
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
            <Pager
              of={found}
              page={page}
              urlOf={(to) => withQuery(HERE, { ...filter, page: String(to) })}
            />
          </>
        )}
      </Loaded>
    </Page>
  );
}
