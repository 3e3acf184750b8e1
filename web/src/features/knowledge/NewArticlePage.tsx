import type { ArticleDetail, ArticleText } from "../../protocol/knowledge";
import { api } from "../../runtime/console/api";
import { navigate } from "../../runtime/console/location";
import { useUnsaved } from "../../runtime/console/useUnsaved";
import { BackLink } from "../../ui/console/BackLink";
import { Form } from "../../ui/console/Form";
import { Page } from "../../ui/console/Page";
import { articleUrl, KNOWLEDGE } from "./urls";
import { BLANK, Writer } from "./Writer";

export function NewArticlePage() {
  const [text = BLANK, setText] = useUnsaved<ArticleText>("new");
  const discard = () => setText(undefined);
  return (
    <Page
      title="New article"
      description="Shoppers can read it, and are answered from it, as soon as you publish."
      actions={<BackLink href={KNOWLEDGE}>All articles</BackLink>}
    >
      <Form
        submit="Publish"
        onSubmit={() => publish(text, discard)}
        onCancel={() => {
          discard();
          navigate(KNOWLEDGE);
        }}
      >
        <Writer text={text} onChange={setText} />
      </Form>
    </Page>
  );
}

export async function publish(text: ArticleText, onPublished: () => void): Promise<void> {
  const { id } = await api.post<ArticleDetail>("/knowledge/articles", text);
  onPublished();
  navigate(articleUrl(id), { replace: true });
}
