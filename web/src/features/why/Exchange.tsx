import { Markdown } from "../../ui/markdown/Markdown";
import { RedactedText } from "../../ui/RedactedText";
import "./why.css";

export function Exchange({ question, answer }: { question: string; answer: string }) {
  return (
    <div className="exchange">
      {question && (
        <p className="exchange-question">
          <span className="visually-hidden">Question: </span>
          <RedactedText text={question} />
        </p>
      )}
      {answer && (
        <div className="exchange-answer">
          <span className="visually-hidden">Answer: </span>
          <Markdown text={answer} />
        </div>
      )}
    </div>
  );
}
