import { ArrowRight } from "lucide-react";
import { useBusiness, useThread } from "../../runtime/hooks";
import { phrases } from "../../ui/phrases";

export function Welcome() {
  const { greeting, suggestions, language } = useBusiness();
  const thread = useThread();
  return (
    <div className="welcome">
      <h2>{phrases.transcript.welcome}</h2>
      <p lang={language}>{greeting}</p>
      <ul className="suggestions" aria-label={phrases.transcript.suggestions}>
        {suggestions.map((suggestion) => (
          <li key={suggestion}>
            <button type="button" lang={language} onClick={() => thread.send(suggestion)}>
              {suggestion}
              <ArrowRight />
            </button>
          </li>
        ))}
      </ul>
    </div>
  );
}
