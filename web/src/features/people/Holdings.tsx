import { Download, SearchX, Trash2 } from "lucide-react";
import { useState } from "react";
import { consoleRequest } from "../../runtime/console/api";
import { useLoaded } from "../../runtime/console/useResource";
import { Button } from "../../ui/console/Button";
import { EmptyState } from "../../ui/console/EmptyState";
import { formatCount } from "../../ui/console/figures";
import { Headlines } from "../../ui/console/Headlines";
import { Loaded } from "../../ui/console/Loaded";
import { Section } from "../../ui/console/Page";
import { Problem } from "../../ui/console/Problem";
import { useTask } from "../../ui/useTask";
import { Conversations } from "./Conversations";
import { EraseDialog } from "./EraseDialog";
import { isUnproved, ordersIn, type Erased, type Findings, type Whom } from "./findings";
import { Receipt } from "./Receipt";

export function Holdings({ whom }: { whom: Whom }) {
  const [erased, setErased] = useState<Erased>();
  const findings = useLoaded("findings", async (signal) => {
    const response = await consoleRequest("/people/search", { method: "POST", json: whom, signal });
    return (await response.json()) as Findings;
  });
  if (erased) return <Receipt erased={erased} />;
  return (
    <Loaded resource={findings}>
      {(found) =>
        isEmpty(found) ? (
          <EmptyState icon={SearchX} title="Nothing is kept">
            {whom.threadId
              ? "That conversation does not exist, or has been erased."
              : "No conversation, sign-in or order file has that. Try their other emails too."}
          </EmptyState>
        ) : (
          <Found whom={whom} found={found} onErased={setErased} />
        )
      }
    </Loaded>
  );
}

interface Props {
  whom: Whom;
  found: Findings;
  onErased: (erased: Erased) => void;
}

function Found({ whom, found, onErased }: Props) {
  const [isErasing, setIsErasing] = useState(false);
  const exporting = useTask();
  const tests = Object.values(found.savedTests);
  const names = [...found.emails, ...found.customerIds.map((id) => `customer ${id}`)];
  return (
    <Section
      title={whom.threadId ? "One conversation" : "What is kept"}
      description={names.join(" · ")}
      actions={
        <>
          <Button
            icon={Download}
            isBusy={exporting.isBusy}
            onClick={() => exporting.run(() => download(whom))}
          >
            Export
          </Button>
          <Button kind="danger" icon={Trash2} onClick={() => setIsErasing(true)}>
            Erase…
          </Button>
        </>
      }
    >
      <Problem error={exporting.error} />
      {!whom.threadId && <Headlines figures={figuresOf(found)} />}
      {found.conversations.length > 0 && <Conversations conversations={found.conversations} />}
      {tests.length > 0 && <p>Saved tests that an erasure deletes: {tests.join(", ")}</p>}
      <p className="muted">
        An export has private notes too, so read it before you send it.{" "}
        {found.conversations.some(isUnproved) &&
          "An unproved conversation may be someone else's. An export only lists it, but an erasure takes it."}
      </p>
      {isErasing && (
        <EraseDialog {...{ whom, found, onErased }} onClose={() => setIsErasing(false)} />
      )}
    </Section>
  );
}

function isEmpty(found: Findings): boolean {
  const { conversations, mentions, browsers, isOnRecord } = found;
  const counts = [conversations.length, mentions.length, browsers, ordersIn(found)];
  return !isOnRecord && !counts.some(Boolean) && Object.keys(found.savedTests).length === 0;
}

function figuresOf(found: Findings) {
  const figures = [
    ["Conversations", found.conversations.length, "With their ratings and requests"],
    ["Orders", ordersIn(found), "Copied from your order files"],
    ["Sign-ins", found.browsers, "In browsers, or through API keys"],
    ["Mentions", found.mentions.length, "Of their email, in other people's chats"],
  ] as const;
  return figures.map(([name, count, detail]) => ({ name, value: formatCount(count), detail }));
}

async function download(whom: Whom) {
  const response = await consoleRequest("/people/export", { method: "POST", json: whom });
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: "personal-data.json" }).click();
  URL.revokeObjectURL(href);
}
