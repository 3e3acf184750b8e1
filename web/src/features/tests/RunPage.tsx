import { CircleAlert, Play } from "lucide-react";
import { TESTS, type Change, type Choices, type Outcome, type Run } from "../../protocol/tests";
import { useRepeated } from "../../runtime/console/useRepeated";
import { useResource } from "../../runtime/console/useResource";
import { BackLink } from "../../ui/console/BackLink";
import { Button } from "../../ui/console/Button";
import { Headlines } from "../../ui/console/Headlines";
import { Loaded } from "../../ui/console/Loaded";
import { Page } from "../../ui/console/Page";
import { Problem } from "../../ui/console/Problem";
import { formatMoment } from "../../ui/dates";
import { Notice } from "../../ui/Notice";
import { Result } from "./Result";
import { RunProgress } from "./RunProgress";
import { useStarting } from "./useStarting";

interface Report {
  run: Run;
  outcomes: Outcome[];
}

const PAUSE_MS = 1000;
const OPEN_AT_FIRST = 3;
const CAUSES: Partial<Record<Run["state"], string>> = {
  stopped: "This run was stopped",
  interrupted: "A restart of the server cut this run short",
  failed: "This run broke off",
};

export function RunPage({ id }: { id: string }) {
  const report = useResource<Report>(`/test-runs/${encodeURIComponent(id)}`);
  const starting = useStarting();
  const { run, outcomes } = report.data ?? {};
  const only = run?.isWhole ? undefined : outcomes?.[0]?.testId;
  useRepeated(report.reload, run?.state === "running", PAUSE_MS);

  const actions = (
    <>
      <BackLink href={TESTS}>All tests</BackLink>
      {run && run.state !== "running" && (run.isWhole || only) && (
        <Button icon={Play} isBusy={starting.isBusy} onClick={() => starting.start(only)}>
          Run again
        </Button>
      )}
    </>
  );
  return (
    <Page
      title={run ? `Run ${run.id}` : "Run"}
      description={
        run &&
        `Started by ${run.startedBy}, ${formatMoment(run.startedAt)}. Each test is compared with the last time it ran.`
      }
      actions={actions}
    >
      <Problem error={starting.error} />
      <p className="visually-hidden" role="status">
        {run?.state === "done" && `${run.passed} passed, ${run.failed} failed.`}
      </p>
      <Loaded resource={report}>{(report) => <Results {...report} />}</Loaded>
    </Page>
  );
}

function Results({ run, outcomes }: Report) {
  const articles = useResource<Choices>("/tests/choices").data?.articles ?? {};
  const cause = CAUSES[run.state];
  return (
    <>
      {run.state === "running" && <RunProgress run={run} />}
      {cause && (
        <Notice icon={CircleAlert} tone={run.problem ? "danger" : "warning"} role="alert">
          {cause}, with {outcomes.length} of {run.total} done. {run.problem}
        </Notice>
      )}
      {outcomes.length > 0 && (
        <>
          {run.isWhole && <Headlines figures={figuresOf(run, outcomes)} />}
          <div className="test-results">
            {[...outcomes].sort(gravestFirst).map((outcome, index) => (
              <Result
                key={outcome.testId}
                outcome={outcome}
                articles={articles}
                startsOpen={run.total === 1 || (!outcome.passed && index < OPEN_AT_FIRST)}
              />
            ))}
          </div>
        </>
      )}
    </>
  );
}

function figuresOf({ passed, failed }: Run, outcomes: Outcome[]) {
  const count = (change: Change) => outcomes.filter((each) => each.change === change).length;
  return [
    { name: "Passed", value: `${passed} of ${passed + failed}`, detail: `${count("new")} new` },
    { name: "Newly failing", value: count("broke"), detail: "Passed last time" },
    { name: "Fixed", value: count("fixed"), detail: "Failed last time" },
    { name: "Reply changed", value: count("changed"), detail: "With the same result" },
  ];
}

function gravestFirst(one: Outcome, other: Outcome): number {
  const rank = ({ passed, change }: Outcome) =>
    [change === "broke", !passed, change === "changed", change === "fixed", true].indexOf(true);
  return rank(one) - rank(other);
}
