import { useCallback } from "react";
import { useBusiness, useChatClient } from "../../runtime/hooks";
import { ExternalLink } from "../../ui/ExternalLink";
import { Loader } from "../../ui/Loader";
import { Markdown } from "../../ui/markdown/Markdown";
import { phrases } from "../../ui/phrases";
import { recordUrl } from "../../ui/urls";

export function ArticleView({ id }: { id: string }) {
  const { api } = useChatClient();
  const { language } = useBusiness();
  const load = useCallback(() => api.article(id), [api, id]);
  return (
    <Loader load={load}>
      {({ content, url }) => (
        <>
          <Markdown text={content} lang={language} />
          {recordUrl(url) && (
            <ExternalLink href={recordUrl(url)} className="article-original">
              {phrases.sources.openOriginal}
            </ExternalLink>
          )}
        </>
      )}
    </Loader>
  );
}
