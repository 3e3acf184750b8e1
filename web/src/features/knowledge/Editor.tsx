import { EyeOff } from "lucide-react";
import { useRef, useState } from "react";
import type { ArticleDetail, ArticleText } from "../../protocol/knowledge";
import { api } from "../../runtime/console/api";
import { Form } from "../../ui/console/Form";
import { Notice } from "../../ui/Notice";
import { Collision, FileConflict } from "./conflicts";
import { EarlierVersions } from "./EarlierVersions";
import { draftOf, hasSameText, merged, type Draft, type Editing } from "./editing";
import { Phrasings } from "./Phrasings";
import { TryQuestion } from "./TryQuestion";
import { versionPath } from "./urls";
import { Writer } from "./Writer";

interface Props {
  article: ArticleDetail;
  editing: Editing | undefined;
  onEdit: (editing: Editing | undefined) => void;
}

export function Editor({ article: loaded, editing, onEdit }: Props) {
  // A save's own reply stands in until the article has been loaded again.
  const [saved, setSaved] = useState<{ over: string; article: ArticleDetail }>();
  const article = saved?.over === loaded.version ? saved.article : loaded;
  const typedMeanwhile = useRef<Draft>(undefined);
  const latest = draftOf(article);
  const draft = editing ? merged(editing, article) : latest;
  const hasCollided = editing && ![editing.base, draft].some((text) => hasSameText(text, latest));

  function change(changes: ArticleText | Pick<Draft, "phrasings">) {
    const base = { ...(editing?.base ?? latest), phrasings: latest.phrasings };
    typedMeanwhile.current = { ...draft, ...changes };
    onEdit({ base, draft: typedMeanwhile.current });
  }

  async function save() {
    typedMeanwhile.current = undefined;
    const reply = await api.put<ArticleDetail>(versionPath(article), draft);
    setSaved({ over: loaded.version, article: reply });
    const typed = typedMeanwhile.current as Draft | undefined;
    onEdit(typed && { base: draftOf(reply), draft: typed });
  }

  if (hasCollided) {
    return (
      <Collision article={article} mine={draft} onKeep={save} onGiveUp={() => onEdit(undefined)} />
    );
  }
  const isJustSaved = !editing && saved?.article.version === article.version;
  return (
    <>
      {article.isHidden && (
        <Notice icon={EyeOff}>Hidden: shoppers cannot read it, and get no answers from it.</Notice>
      )}
      {article.conflict && <FileConflict article={article} />}
      <Form submit="Save" onSubmit={save} onCancel={editing && (() => onEdit(undefined))}>
        <Writer text={draft} onChange={change} />
        <Phrasings phrasings={draft.phrasings} onChange={(phrasings) => change({ phrasings })} />
        <p className="muted save-state" role="status">
          {editing ? "You have changes that are not saved." : isJustSaved && "Saved."}
        </p>
      </Form>
      <TryQuestion />
      {article.earlier.length > 0 && <EarlierVersions article={article} onRestore={change} />}
    </>
  );
}
