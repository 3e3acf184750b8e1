import { CircleCheck, Hourglass } from "lucide-react";
import type { Gap } from "../../protocol/gaps";
import type { Paged } from "../../protocol/knowledge";
import { withQuery } from "../../runtime/console/api";
import { useListing } from "../../runtime/console/useListing";
import { useRepeated } from "../../runtime/console/useRepeated";
import { EmptyState } from "../../ui/console/EmptyState";
import { formatCount } from "../../ui/console/figures";
import { Loaded } from "../../ui/console/Loaded";
import { Page } from "../../ui/console/Page";
import { Pager } from "../../ui/console/Pager";
import { Table, type Column } from "../../ui/console/Table";
import { Tabs } from "../../ui/console/Tabs";
import { formatMoment } from "../../ui/dates";
import { Notice } from "../../ui/Notice";
import { RedactedText } from "../../ui/RedactedText";
import { GapBadges, GAPS } from "./labels";

const STATES = [
  { state: undefined, title: "Open", hint: "Questions that go unanswered or are voted down" },
  { state: "answered", title: "Answered", hint: "Gaps that you have closed with an article" },
  { state: "dismissed", title: "Dismissed", hint: "Gaps that need no answer" },
] as const;

const COLUMNS: Column<Gap>[] = [
  {
    title: "Question",
    cell: (gap) => (
      <div className="entry">
        <div className="row">
          <a href={`${GAPS}/${gap.id}`}>
            <RedactedText text={gap.title} />
          </a>
          <GapBadges gap={gap} />
        </div>
      </div>
    ),
  },
  { title: "Conversations", kind: "number", cell: (gap) => formatCount(gap.conversations) },
  {
    title: "Voted down",
    kind: "number",
    isMinor: true,
    cell: ({ downVotes }) => (downVotes > 0 ? formatCount(downVotes) : "–"),
  },
  {
    title: "Last asked",
    kind: "number",
    isMinor: true,
    cell: ({ lastSeen }) => <span className="muted">{formatMoment(lastSeen)}</span>,
  },
];

export function GapList() {
  const listing = useListing<{ page: Paged<Gap>; isComplete: boolean }>("/gaps");
  const { resource, filters, filterBy, paging } = listing;
  const current = STATES.find(({ state }) => state === filters.state) ?? STATES[0];
  useRepeated(resource.reload, resource.data?.isComplete === false);
  const tabs = STATES.map(({ state, title }) => ({
    title,
    href: withQuery(GAPS, { state, kind: filters.kind }),
    isCurrent: state === current.state,
  }));
  const kinds = (
    <select
      className="input"
      aria-label="Kind"
      value={filters.kind ?? ""}
      onChange={({ target }) => filterBy({ kind: target.value })}
    >
      <option value="">Every kind</option>
      <option value="question">Questions</option>
      <option value="product">Products not in the catalogue</option>
      <option value="off_topic">Read as off topic</option>
    </select>
  );
  return (
    <Page
      title="Gaps"
      description="What shoppers asked and got no good answer to, grouped by meaning."
      actions={kinds}
    >
      <div className="stack">
        <Tabs label="Gaps" tabs={tabs} />
        <Loaded resource={resource}>
          {({ page, isComplete }) => (
            <>
              {!isComplete && <Notice icon={Hourglass}>Still going through conversations…</Notice>}
              {page.total > 0 ? (
                <Table label="Gaps" columns={COLUMNS} rows={page.items} keyOf={({ id }) => id} />
              ) : (
                <EmptyState icon={CircleCheck} title={`No ${current.title.toLowerCase()} gaps`}>
                  {current.hint} show here.
                </EmptyState>
              )}
              <Pager of={page} {...paging} />
            </>
          )}
        </Loaded>
      </div>
    </Page>
  );
}
