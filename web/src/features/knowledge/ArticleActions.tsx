import { Eye, EyeOff, Trash2, Undo2 } from "lucide-react";
import { useState } from "react";
import type { ArticleDetail } from "../../protocol/knowledge";
import { api } from "../../runtime/console/api";
import { navigate } from "../../runtime/console/location";
import { useMember } from "../../runtime/console/session";
import { Button } from "../../ui/console/Button";
import { FormDialog } from "../../ui/console/FormDialog";
import { Problem } from "../../ui/console/Problem";
import { useTask } from "../../ui/useTask";
import { holderOf } from "./origin";
import { KNOWLEDGE, versionPath } from "./urls";

interface Props {
  article: ArticleDetail;
  /** Drops what is typed and not saved. */
  onGiveUp: () => void;
}

export function ArticleActions({ article, onGiveUp }: Props) {
  const { isHidden, isWritten, inFile, title } = article;
  const isAdmin = useMember().role === "admin";
  const hiding = useTask();
  const [asking, setAsking] = useState<"undo" | "delete">();
  const close = () => setAsking(undefined);

  async function erase() {
    await api.delete(versionPath(article));
    onGiveUp();
    navigate(KNOWLEDGE, { replace: true });
  }
  return (
    <>
      <Problem error={hiding.error} />
      <Button
        icon={isHidden ? Eye : EyeOff}
        isBusy={hiding.isBusy}
        onClick={() => hiding.run(() => api.patch(versionPath(article), { isHidden: !isHidden }))}
      >
        {isHidden ? "Show" : "Hide"}
      </Button>
      {inFile && isWritten && (
        <Button icon={Undo2} onClick={() => setAsking("undo")}>
          Undo edits
        </Button>
      )}
      {!inFile && isAdmin && (
        <Button icon={Trash2} onClick={() => setAsking("delete")}>
          Delete
        </Button>
      )}
      {asking === "undo" && (
        <FormDialog
          title={`Go back to the ${holderOf(article)}’s version?`}
          submit={`Use the ${holderOf(article)}’s version`}
          onSubmit={() => api.post(versionPath(article, "/revert")).then(onGiveUp)}
          onClose={close}
        >
          <p>The saved edit stays under Earlier versions.</p>
        </FormDialog>
      )}
      {asking === "delete" && (
        <FormDialog
          title={`Delete ${title}?`}
          submit="Delete"
          kind="danger"
          onSubmit={erase}
          onClose={close}
        >
          <p>It goes for good, with its earlier versions. To keep the text, hide it instead.</p>
        </FormDialog>
      )}
    </>
  );
}
