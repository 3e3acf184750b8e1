import type { Message } from "@ag-ui/core";
import { Fragment } from "react";
import type { Details } from "../../protocol/inbox";
import { textOf } from "../../protocol/messages";
import type { Run } from "../../protocol/runs";
import type { Moment } from "../../protocol/timeline";
import { RunStatus } from "../transcript/RunStatus";
import { WhyButton } from "../why/WhyButton";
import { Byline } from "./Byline";
import { DeedView } from "./DeedView";
import { Revealed } from "./Revealed";
import { Shown } from "./Shown";

interface Props {
  threadId: string;
  moment: Moment;
  run?: Run;
  messages: Message[];
  details: Details;
}

export function MomentView({ threadId, moment, run, messages, details }: Props) {
  const { runId, at, deed, isAssistantTurn } = moment;
  const question = messages.find(({ role }) => role === "user");
  const shown = messages.filter((message) => message !== question);
  const author = <Byline name={deed?.memberName ?? "Assistant"} at={deed && at} />;
  const firstSaid = shown.find(({ role, content }) => role === "assistant" && content);
  return (
    <>
      {question && (
        <div className="said" data-by="shopper">
          <Byline name={details.name ?? "Guest"} at={at} />
          <p className="bubble" dir="auto">
            <Revealed text={textOf(question)} values={details.placeholders} />
          </p>
        </div>
      )}
      {deed && <DeedView deed={deed} at={at} />}
      <div className="said" data-by={deed ? "staff" : "assistant"} data-run={runId}>
        {shown.map((message) => (
          <Fragment key={message.id}>
            {message === firstSaid && author}
            <Shown message={message} />
          </Fragment>
        ))}
        {run && <RunStatus run={run} />}
        {isAssistantTurn && run?.endedAt && <WhyButton threadId={threadId} runId={runId} />}
      </div>
    </>
  );
}
