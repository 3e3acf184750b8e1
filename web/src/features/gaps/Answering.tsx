import { FileText } from "lucide-react";
import { useState } from "react";
import type { GapDetail } from "../../protocol/gaps";
import type { ArticleText } from "../../protocol/knowledge";
import { api } from "../../runtime/console/api";
import { useUnsaved } from "../../runtime/console/useUnsaved";
import { Button } from "../../ui/console/Button";
import { Form } from "../../ui/console/Form";
import { Section } from "../../ui/console/Page";
import { Notice } from "../../ui/Notice";
import { articleUrl } from "../knowledge/urls";
import { BLANK, Writer } from "../knowledge/Writer";
import { ArticlePicker } from "./ArticlePicker";
import { PhrasingChoice } from "./PhrasingChoice";

export function Answering({ gap }: { gap: GapDetail }) {
  const [text = BLANK, setText] = useUnsaved<ArticleText>(`gap.${gap.id}`);
  const [leftOut, setLeftOut] = useState<string[]>([]);
  const [isPicking, setIsPicking] = useState(false);

  async function answerWith(article: ArticleText | string) {
    await api.post(`/gaps/${gap.id}/answer`, { article, leftOut, seenUntil: gap.seenUntil });
    setText(undefined);
  }
  return (
    <>
      {gap.articleId && (
        <Notice icon={FileText}>
          <a href={articleUrl(gap.articleId)}>An article</a> was written for this before. You can
          improve it, and then use it here.
        </Notice>
      )}
      <PhrasingChoice gap={gap} leftOut={leftOut} onChange={setLeftOut} />
      <Section
        title="Write the answer"
        description="It becomes a help article, which the assistant uses at once."
        actions={<Button onClick={() => setIsPicking(true)}>Use an existing article</Button>}
      >
        <Form submit="Publish the answer" onSubmit={() => answerWith(text)}>
          <Writer text={text} onChange={setText} isBrief />
        </Form>
      </Section>
      {isPicking && <ArticlePicker onPick={answerWith} onClose={() => setIsPicking(false)} />}
    </>
  );
}
