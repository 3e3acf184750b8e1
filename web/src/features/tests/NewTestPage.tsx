import { conversationUrl, threadPath } from "../../protocol/inbox";
import { TESTS, testUrl, type Case, type Draft, type KeptTest } from "../../protocol/tests";
import { api } from "../../runtime/console/api";
import { navigate } from "../../runtime/console/location";
import { useResource } from "../../runtime/console/useResource";
import { useUnsaved } from "../../runtime/console/useUnsaved";
import { BackLink } from "../../ui/console/BackLink";
import { Loaded } from "../../ui/console/Loaded";
import { Page } from "../../ui/console/Page";
import { BLANK } from "./cases";
import { DraftNotes } from "./DraftNotes";
import { Editor } from "./Editor";

export function NewTestPage() {
  return (
    <Page
      title="New test"
      description="What a shopper says, and what you expect of the assistant."
      actions={<BackLink href={TESTS}>All tests</BackLink>}
    >
      <Writing start={BLANK} />
    </Page>
  );
}

export function DraftPage({ threadId }: { threadId: string }) {
  const draft = useResource<Draft>(`${threadPath(threadId)}/test`);
  return (
    <Page
      title="Save as a test"
      actions={<BackLink href={conversationUrl(threadId)}>Conversation</BackLink>}
    >
      <Loaded resource={draft}>
        {(draft) => (
          <>
            <DraftNotes draft={draft} />
            <Writing start={draft.case} threadId={threadId} />
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Writing({ start, threadId }: { start: Case; threadId?: string }) {
  const [test = start, setTest] = useUnsaved<Case>(`test.new.${threadId ?? ""}`);

  function leave(to: string) {
    setTest(undefined);
    navigate(to, { replace: true });
  }

  return (
    <Editor
      test={test}
      onChange={setTest}
      onSave={async (tidy) => {
        const { id } = await api.post<KeptTest>("/tests", { case: tidy, threadId });
        leave(testUrl(id));
      }}
      onCancel={() => leave(threadId ? conversationUrl(threadId) : TESTS)}
    />
  );
}
