import { CircleAlert, Hourglass } from "lucide-react";
import { useResource } from "../../runtime/console/useResource";
import { Loaded } from "../../ui/console/Loaded";
import { Notice } from "../../ui/Notice";
import { Exchange } from "./Exchange";
import { pathOf, type Explanation, type TurnId } from "./explanation";
import { Part } from "./Part";
import { Calls, Sources, Verdicts } from "./Records";
import { Rating, ReviewDetails } from "./ReviewDetails";
import { Route, Timings } from "./Route";
import "./why.css";

export function WhyThisAnswer(turn: TurnId) {
  const explanation = useResource<Explanation>(`${pathOf(turn)}/why`);
  return (
    <div className="why">
      <Loaded resource={explanation}>
        {(why) => (
          <>
            <Exchange {...why} />
            <Trouble {...why} reload={explanation.reload} />
            {why.facts && <Route {...why} facts={why.facts} />}
            {why.review && (
              <Part title="Review">
                <ReviewDetails {...why.review} />
              </Part>
            )}
            {why.rating && <Rating {...why.rating} />}
            <Sources {...why} />
            <Calls {...why} />
            <Verdicts {...why} />
            {why.facts && <Timings {...why} facts={why.facts} />}
          </>
        )}
      </Loaded>
    </div>
  );
}

function Trouble({ isLive, error, modelFailures, reload }: Explanation & { reload: () => void }) {
  return (
    <>
      {isLive && (
        <Notice icon={Hourglass} onRetry={reload}>
          This answer is still being written.
        </Notice>
      )}
      {modelFailures.map((cause, index) => (
        <Notice key={index} icon={CircleAlert} tone="warning">
          The model failed. {cause}
        </Notice>
      ))}
      {error && (
        <Notice icon={CircleAlert} tone="danger">
          The shopper was shown an error: <code>{error}</code>
        </Notice>
      )}
    </>
  );
}
