import { ClipboardCheck } from "lucide-react";
import { useRef } from "react";
import { withQuery } from "../../runtime/console/api";
import { HOME, useLocation } from "../../runtime/console/location";
import { useResource } from "../../runtime/console/useResource";
import { EmptyState } from "../../ui/console/EmptyState";
import { Loaded } from "../../ui/console/Loaded";
import { Page } from "../../ui/console/Page";
import { Tabs } from "../../ui/console/Tabs";
import { pathOf, type Reviewed } from "../why/explanation";
import { ReviewCard } from "./ReviewCard";
import "./reviews.css";

interface Queue {
  items: Reviewed[];
  hasMore: boolean;
  waiting: number;
  reviewer: string | null;
  samplePercent: number;
}

const MOST_COUNTED = 100;
const shelves = [
  { state: "low", title: "To see", empty: "No low scores are waiting" },
  { state: "seen", title: "Seen", empty: "Nothing has been marked as seen" },
  { state: "unreviewed", title: "Unreviewed", empty: "No review has failed" },
] as const;

export function ReviewsPage() {
  const { segments, query } = useLocation();
  const shelf = shelves.find(({ state }) => state === segments[1]) ?? shelves[0];
  const after = { thread: query.get("thread"), run: query.get("run") };
  const queue = useResource<Queue>(withQuery("/reviews", { state: shelf.state, ...after }));
  const waiting = queue.data?.waiting ?? 0;
  const tabs = shelves.map(({ state, title }) => ({
    title,
    href: `${HOME}/reviews/${state}`,
    isCurrent: state === shelf.state,
    count: state !== "low" ? 0 : waiting < MOST_COUNTED ? waiting : "99+",
  }));
  return (
    <Page title="Reviews" description={queue.data ? describe(queue.data) : "\u00a0"}>
      <Tabs label="Reviews" tabs={tabs} />
      <Loaded resource={queue.isPrevious ? { reload: queue.reload } : queue}>
        {(loaded) => <Shelf {...loaded} {...shelf} isFirstPage={!after.thread} />}
      </Loaded>
    </Page>
  );
}

function describe({ reviewer, samplePercent }: Queue): string {
  const queued = "Those that score 5 or less out of 10 wait here.";
  if (!reviewer) return `Answers are scored from measured signals, not by a model. ${queued}`;
  const rest = samplePercent < 100 ? ", and measured signals score the rest" : "";
  return `The model ${reviewer} reviews ${samplePercent}% of answers${rest}. ${queued}`;
}

type ShelfProps = Queue & { state: string; empty: string; isFirstPage: boolean };

function Shelf({ items, hasMore, state, empty, isFirstPage }: ShelfProps) {
  const list = useRef<HTMLDivElement>(null);
  const [page, last] = [`${HOME}/reviews/${state}`, items.at(-1)];
  return (
    <div className="stack reviews" ref={list} tabIndex={-1}>
      {!last && (
        <EmptyState icon={ClipboardCheck} title={isFirstPage ? empty : "There is nothing older"} />
      )}
      {items.map((item) => (
        <ReviewCard key={pathOf(item)} {...item} list={list} />
      ))}
      <div className="row">
        {!isFirstPage && (
          <a className="button" href={page}>
            Newest
          </a>
        )}
        {hasMore && last && (
          <a className="button" href={withQuery(page, { thread: last.threadId, run: last.runId })}>
            Older
          </a>
        )}
      </div>
    </div>
  );
}
