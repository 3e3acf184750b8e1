import { MessageCircle } from "lucide-react";
import { openChat } from "../assistant";
import { Title } from "../frame/Title";
import type { Article } from "../records";
import { ArticleLinks } from "./ArticleLinks";
import "./help.css";

export function ArticlePage({ article }: { article: Article }) {
  return (
    <div className="help">
      <Title text={article.title} />
      <article>
        <h1 className="page-title">{article.title}</h1>
        {article.content.split("\n\n").map((paragraph, index) => (
          <p key={index}>{paragraph}</p>
        ))}
        <button type="button" className="button quiet" onClick={openChat}>
          <MessageCircle />
          Ask a question
        </button>
      </article>
      <nav aria-label="Help articles">
        <ArticleLinks current={article} />
      </nav>
    </div>
  );
}
