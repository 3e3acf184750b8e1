import { Download, PenLine, Play, Trash2 } from "lucide-react";
import { useState } from "react";
import { conversationUrl } from "../../protocol/inbox";
import { TESTS, type KeptTest } from "../../protocol/tests";
import { api } from "../../runtime/console/api";
import { navigate } from "../../runtime/console/location";
import { useResource } from "../../runtime/console/useResource";
import { useUnsaved } from "../../runtime/console/useUnsaved";
import { BackLink } from "../../ui/console/BackLink";
import { Button } from "../../ui/console/Button";
import { FormDialog } from "../../ui/console/FormDialog";
import { Loaded } from "../../ui/console/Loaded";
import { Page } from "../../ui/console/Page";
import { Problem } from "../../ui/console/Problem";
import { Editor } from "./Editor";
import { Script } from "./Script";
import { useStarting } from "./useStarting";

export function TestPage({ id }: { id: string }) {
  const test = useResource<KeptTest>(`/tests/${encodeURIComponent(id)}`);
  return (
    <Page
      title={test.data?.case.name ?? "Test"}
      description={test.data && <Origin test={test.data} />}
      actions={<BackLink href={TESTS}>All tests</BackLink>}
    >
      <Loaded resource={test}>{(test) => <Kept test={test} />}</Loaded>
    </Page>
  );
}

function Origin({
  test: {
    threadId,
    version,
    case: { file },
  },
}: {
  test: KeptTest;
}) {
  if (!version) return `From ${file}. It can be changed only there.`;
  if (!threadId) return "Written in the console.";
  return (
    <>
      Saved from <a href={conversationUrl(threadId)}>a conversation</a>.
    </>
  );
}

function Kept({ test }: { test: KeptTest }) {
  // With the version that the edits began from, so that they overwrite nobody's.
  const [edited, setEdited] = useUnsaved<KeptTest>(`test.${test.id}`);
  const [isDeleting, setIsDeleting] = useState(false);
  const starting = useStarting();
  const path = `/tests/${test.id}`;
  const stopEditing = () => setEdited(undefined);

  if (edited) {
    return (
      <Editor
        test={edited.case}
        onChange={(changed) => setEdited({ ...edited, case: changed })}
        onSave={(tidy) => api.put(path, { case: tidy, version: edited.version }).then(stopEditing)}
        onCancel={stopEditing}
      />
    );
  }
  return (
    <>
      <div className="row">
        <Button
          kind="primary"
          icon={Play}
          isBusy={starting.isBusy}
          onClick={() => starting.start(test.id)}
        >
          Run
        </Button>
        {test.version && (
          <Button icon={PenLine} onClick={() => setEdited(test)}>
            Edit
          </Button>
        )}
        <a className="button" href={`/api/console${path}/file`} download>
          <Download /> Download
        </a>
        {test.version && (
          <Button kind="quiet" icon={Trash2} onClick={() => setIsDeleting(true)}>
            Delete
          </Button>
        )}
      </div>
      <Problem error={starting.error} />
      <Script test={test.case} />
      {isDeleting && (
        <FormDialog
          title="Delete this test?"
          submit="Delete"
          kind="danger"
          onSubmit={() => api.delete(path).then(() => navigate(TESTS, { replace: true }))}
          onClose={() => setIsDeleting(false)}
        >
          <p>Its results go with it. This cannot be undone.</p>
        </FormDialog>
      )}
    </>
  );
}
