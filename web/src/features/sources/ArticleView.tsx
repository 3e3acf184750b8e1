import { useCallback } from "react";
import type { Source } from "../../protocol/activities";
import { useBusiness, useChatClient } from "../../runtime/hooks";
import { ExternalLink } from "../../ui/ExternalLink";
import { Loader } from "../../ui/Loader";
import { Markdown } from "../../ui/markdown/Markdown";
import { phrases } from "../../ui/phrases";
import { recordUrl } from "../../ui/urls";
import { findSection } from "./findSection";

export function ArticleView({ id, section }: Pick<Source, "id" | "section">) {
  const { api } = useChatClient();
  const { language } = useBusiness();
  const load = useCallback(() => api.article(id), [api, id]);
  const showSection = useCallback(
    (article: HTMLElement | null) => {
      const heading = article && section ? findSection(article, section) : undefined;
      heading?.setAttribute("aria-current", "location");
      heading?.scrollIntoView({ block: "start" });
    },
    [section],
  );
  return (
    <Loader load={load}>
      {({ content, url }) => (
        <div className="article" ref={showSection}>
          <Markdown text={content} lang={language} />
          {recordUrl(url) && (
            <ExternalLink href={recordUrl(url)} className="article-original">
              {phrases.sources.openOriginal}
            </ExternalLink>
          )}
        </div>
      )}
    </Loader>
  );
}
