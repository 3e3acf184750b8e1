import { Keyboard, MessageSquareText } from "lucide-react";
import { useState } from "react";
import type { ListName } from "../../protocol/inbox";
import { navigate } from "../../runtime/console/location";
import { useCount } from "../../runtime/console/overview";
import { EmptyState } from "../../ui/console/EmptyState";
import { useShortcuts } from "../../ui/console/useShortcuts";
import { IconButton } from "../../ui/IconButton";
import { ConversationPane } from "../conversation/ConversationPane";
import { AlertsButton } from "./AlertsButton";
import { ConversationList } from "./ConversationList";
import { LIST_NAMES, LISTS, urlOf, useView, type View } from "./lists";
import { ReplyDot } from "./ReplyDot";
import { SearchBox } from "./SearchBox";
import { ShortcutSheet } from "./ShortcutSheet";
import "./inbox.css";

export function InboxPage() {
  const view = useView();
  const [isHelping, setIsHelping] = useState(false);
  const toList = (list: ListName) => () => navigate(urlOf({ ...view, list, search: "" }));
  useShortcuts({
    "?": () => setIsHelping(true),
    ...Object.fromEntries(LIST_NAMES.map((list, index) => [index + 1, toList(list)])),
  });

  return (
    <div className="inbox" data-open={view.threadId !== undefined}>
      <div className="inbox-side">
        <div className="inbox-heading">
          <h1>Inbox</h1>
          <AlertsButton />
          <IconButton
            className="inbox-keys"
            icon={Keyboard}
            label="Keyboard shortcuts"
            onClick={() => setIsHelping(true)}
          />
        </div>
        <SearchBox view={view} />
        <nav className="inbox-lists" aria-label="Lists">
          {LIST_NAMES.map((list) => (
            <ListLink key={list} list={list} view={view} />
          ))}
        </nav>
        <ConversationList view={view} />
      </div>
      {view.threadId ? (
        <ConversationPane
          key={view.threadId}
          threadId={view.threadId}
          backUrl={urlOf({ ...view, threadId: undefined })}
        />
      ) : (
        <EmptyState icon={MessageSquareText} title="Choose a conversation">
          Move with <kbd>J</kbd> and <kbd>K</kbd>, or press <kbd>?</kbd> for every shortcut.
        </EmptyState>
      )}
      {isHelping && <ShortcutSheet onClose={() => setIsHelping(false)} />}
    </div>
  );
}

function ListLink({ list, view }: { list: ListName; view: View }) {
  const count = useCount(list);
  const needsReply = (useCount("unanswered") ?? "0") !== "0" && list === "mine";
  const isCurrent = list === view.list && !view.search;
  return (
    <a href={urlOf({ ...view, list, search: "" })} aria-current={isCurrent ? "page" : undefined}>
      {LISTS[list].title}{" "}
      <strong>
        {count ?? "–"}
        {needsReply && <ReplyDot />}
      </strong>
    </a>
  );
}
