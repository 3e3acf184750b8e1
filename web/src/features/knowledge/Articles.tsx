import { BookOpen, SearchX, TriangleAlert } from "lucide-react";
import type { ArticleList, ArticleSummary } from "../../protocol/knowledge";
import { useListing } from "../../runtime/console/useListing";
import { EmptyState } from "../../ui/console/EmptyState";
import { counted } from "../../ui/console/figures";
import { Loaded } from "../../ui/console/Loaded";
import { Pager } from "../../ui/console/Pager";
import { Table, type Column } from "../../ui/console/Table";
import { Notice } from "../../ui/Notice";
import { ArticleBadges, originOf } from "./origin";
import { SearchField } from "./SearchField";
import { articleUrl } from "./urls";

const COLUMNS: Column<ArticleSummary>[] = [
  {
    title: "Article",
    cell: (article) => (
      <div className="entry">
        <div className="row">
          <a href={articleUrl(article.id)}>{article.title}</a>
          <ArticleBadges article={article} />
        </div>
        <small className="truncated">{article.excerpt}</small>
      </div>
    ),
  },
  {
    title: "Comes from",
    isMinor: true,
    cell: (article) => <span className="aside">{originOf(article)}</span>,
  },
];

export function Articles() {
  const { resource, filters, filterBy, paging } = useListing<ArticleList>("/knowledge/articles");
  return (
    <>
      <div className="row filters">
        <SearchField label="Search articles" value={filters.q} onChange={(q) => filterBy({ q })} />
        <select
          className="input"
          aria-label="Show"
          value={filters.show ?? ""}
          onChange={({ target }) => filterBy({ show: target.value })}
        >
          <option value="">All articles</option>
          <option value="edited">Written or edited here</option>
          <option value="hidden">Hidden</option>
          <option value="conflicts">Conflicts</option>
        </select>
      </div>
      <Loaded resource={resource}>
        {({ page, conflicts }) => (
          <>
            {conflicts > 0 && (
              <Notice icon={TriangleAlert} tone="warning">
                The original has changed under {counted(conflicts, "article")} edited here. Shoppers
                get the edit until you choose.
              </Notice>
            )}
            {page.total > 0 ? (
              <Table label="Articles" columns={COLUMNS} rows={page.items} keyOf={({ id }) => id} />
            ) : filters.q || filters.show ? (
              <EmptyState icon={SearchX} title="No article matches" />
            ) : (
              <EmptyState icon={BookOpen} title="No articles yet">
                Write or upload your policies and FAQs, and the assistant will answer from them.
              </EmptyState>
            )}
            <Pager of={page} {...paging} />
          </>
        )}
      </Loaded>
    </>
  );
}
