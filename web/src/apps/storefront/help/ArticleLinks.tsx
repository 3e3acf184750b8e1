import { articlePage } from "../addresses";
import { useShop, type Article } from "../records";

export function ArticleLinks({ current }: { current?: Article }) {
  return (
    <ul>
      {useShop().articles.map((article) => (
        <li key={article.id}>
          <a href={articlePage(article)} aria-current={article === current ? "page" : undefined}>
            {article.title}
          </a>
        </li>
      ))}
    </ul>
  );
}
