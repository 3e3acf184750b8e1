import { CheckCheck, SearchX } from "lucide-react";
import { useState } from "react";
import type { Listed } from "../../protocol/inbox";
import { api, withQuery } from "../../runtime/console/api";
import { useInboxChanges } from "../../runtime/console/overview";
import { useLoaded } from "../../runtime/console/useResource";
import { Button } from "../../ui/console/Button";
import { EmptyState } from "../../ui/console/EmptyState";
import { Loaded } from "../../ui/console/Loaded";
import { useShortcuts } from "../../ui/console/useShortcuts";
import { ConversationRow } from "./ConversationRow";
import { LISTS, type View } from "./lists";
import { moveAmongRows } from "./rowFocus";

interface Page {
  conversations: Listed[];
  next: string | null;
}

export function ConversationList({ view }: { view: View }) {
  const subject = `${view.list} ${view.search}`;
  const [wanted, setWanted] = useState({ subject, pages: 1 });
  const pages = wanted.subject === subject ? wanted.pages : 1;
  const list = useLoaded(`${pages} ${subject}`, (signal) => loadPages(view, pages, signal));
  useInboxChanges(list.reload);
  useShortcuts({ j: () => moveAmongRows(1), k: () => moveAmongRows(-1) });

  return (
    <div className="inbox-rows" aria-busy={list.isPrevious}>
      <Loaded resource={list}>
        {({ conversations, next, of }) =>
          conversations.length === 0 ? (
            <Nothing view={of} />
          ) : (
            <>
              <ul aria-label="Conversations">
                {conversations.map((listed) => (
                  <ConversationRow key={listed.id} listed={listed} view={view} />
                ))}
              </ul>
              {next && (
                <Button
                  kind="quiet"
                  isBusy={list.isPrevious}
                  onClick={() => setWanted({ subject, pages: pages + 1 })}
                >
                  Show more
                </Button>
              )}
            </>
          )
        }
      </Loaded>
    </div>
  );
}

/** Always from the top, since rows move between pages as people write. */
async function loadPages(view: View, pages: number, signal: AbortSignal) {
  const found = new Map<string, Listed>();
  let next: string | null = null;
  for (let page = 0; page < pages && (page === 0 || next); page++) {
    const path = withQuery("/inbox", { list: view.list, q: view.search, after: next });
    const loaded: Page = await api.get<Page>(path, signal);
    for (const listed of loaded.conversations) found.set(listed.id, listed);
    next = loaded.next;
  }
  return { conversations: [...found.values()], next, of: view };
}

function Nothing({ view }: { view: View }) {
  const { empty, hint } = LISTS[view.list];
  return view.search ? (
    <EmptyState icon={SearchX} title="No conversation matches">
      Every word must appear. Try fewer, or check the spelling.
    </EmptyState>
  ) : (
    <EmptyState icon={CheckCheck} title={empty}>
      {hint}
    </EmptyState>
  );
}
