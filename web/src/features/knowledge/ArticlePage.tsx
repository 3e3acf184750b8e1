import { TriangleAlert } from "lucide-react";
import { hasStatus } from "../../protocol/errors";
import type { ArticleDetail } from "../../protocol/knowledge";
import { withQuery } from "../../runtime/console/api";
import { useResource } from "../../runtime/console/useResource";
import { useUnsaved } from "../../runtime/console/useUnsaved";
import { BackLink } from "../../ui/console/BackLink";
import { Form } from "../../ui/console/Form";
import { Loaded } from "../../ui/console/Loaded";
import { Page } from "../../ui/console/Page";
import { formatMoment } from "../../ui/dates";
import { Notice } from "../../ui/Notice";
import { ArticleActions } from "./ArticleActions";
import type { Editing } from "./editing";
import { Editor } from "./Editor";
import { publish } from "./NewArticlePage";
import { originOf } from "./origin";
import { KNOWLEDGE } from "./urls";
import { Writer } from "./Writer";

export function ArticlePage({ id }: { id: string }) {
  const resource = useResource<ArticleDetail>(withQuery("/knowledge/article", { id }));
  const [editing, setEditing] = useUnsaved<Editing>(`article.${id}`);
  const article = resource.data;
  const actions = (
    <>
      <BackLink href={KNOWLEDGE}>All articles</BackLink>
      {article && <ArticleActions article={article} onGiveUp={() => setEditing(undefined)} />}
    </>
  );
  return (
    <Page
      title={article?.title ?? "Article"}
      description={article && <Story article={article} />}
      actions={actions}
    >
      {editing && hasStatus(resource.error, 404) ? (
        <Form
          submit="Publish as a new article"
          onSubmit={() => publish(editing.draft, () => setEditing(undefined))}
        >
          <Notice icon={TriangleAlert} tone="warning" role="alert">
            This article was deleted while you were editing it. Your text is still here.
          </Notice>
          <Writer
            text={editing.draft}
            onChange={(text) => setEditing({ ...editing, draft: { ...editing.draft, ...text } })}
          />
        </Form>
      ) : (
        <Loaded resource={resource}>
          {(loaded) => <Editor article={loaded} editing={editing} onEdit={setEditing} />}
        </Loaded>
      )}
    </Page>
  );
}

function Story({ article }: { article: ArticleDetail }) {
  const { editedAt, editedBy, isFetched, inFile } = article;
  const change = editedAt && `Last changed by ${editedBy}, ${formatMoment(editedAt)}`;
  return (
    <>
      {[originOf(article), change].filter(Boolean).join(" · ")}
      {isFetched && inFile?.url && (
        <>
          {" · "}
          <a href={inFile.url} target="_blank" rel="noreferrer">
            Open the page
          </a>
        </>
      )}
    </>
  );
}
