import { Play, Plus } from "lucide-react";
import { runUrl, TESTS, type Listing, type Run } from "../../protocol/tests";
import { api } from "../../runtime/console/api";
import { useLocation } from "../../runtime/console/location";
import { useRepeated } from "../../runtime/console/useRepeated";
import { useLoaded } from "../../runtime/console/useResource";
import { Button } from "../../ui/console/Button";
import { Loaded } from "../../ui/console/Loaded";
import { Page } from "../../ui/console/Page";
import { Problem } from "../../ui/console/Problem";
import { Tabs } from "../../ui/console/Tabs";
import { RunList, TestList } from "./lists";
import { DraftPage, NewTestPage } from "./NewTestPage";
import { RunPage } from "./RunPage";
import { RunProgress } from "./RunProgress";
import { TestPage } from "./TestPage";
import { useStarting } from "./useStarting";
import "./tests.css";

export function TestsPage() {
  const { segments, query } = useLocation();
  const [, place, id] = segments;
  const from = query.get("from");
  if (place === "new") return from ? <DraftPage key={from} threadId={from} /> : <NewTestPage />;
  if (place === "test" && id) return <TestPage key={id} id={id} />;
  if (place === "runs" && id) return <RunPage key={id} id={id} />;
  return <Lists showsRuns={place === "runs"} />;
}

/** The runs first: once none is going, the tests that follow have their last results. */
async function loadAll(signal: AbortSignal) {
  const runs = await api.get<Run[]>("/test-runs", signal);
  return { runs, listing: await api.get<Listing>("/tests", signal) };
}

function Lists({ showsRuns }: { showsRuns: boolean }) {
  const all = useLoaded("tests", loadAll);
  const starting = useStarting();
  const going = all.data?.runs.find(({ state }) => state === "running");
  const count = all.data?.listing.tests.length;
  useRepeated(all.reload, !!going);

  const tabs = [
    { title: "Tests", href: TESTS, isCurrent: !showsRuns, count },
    { title: "Runs", href: `${TESTS}/runs`, isCurrent: showsRuns },
  ];
  const actions = (
    <>
      <a className="button" href={`${TESTS}/new`}>
        <Plus /> New test
      </a>
      <Button
        kind="primary"
        icon={Play}
        isBusy={starting.isBusy || !!going || !count}
        onClick={() => starting.start()}
      >
        Run all
      </Button>
    </>
  );
  return (
    <Page
      title="Tests"
      description="Conversations that the assistant must get right. Running them changes nothing real."
      actions={actions}
    >
      <Problem error={starting.error} />
      {going && (
        <RunProgress run={going}>
          <a href={runUrl(going.id)}>Results so far</a>
        </RunProgress>
      )}
      <div className="stack">
        <Tabs label="Tests" tabs={tabs} />
        <Loaded resource={all}>
          {({ runs, listing }) =>
            showsRuns ? <RunList runs={runs} /> : <TestList {...listing} onRun={starting.start} />
          }
        </Loaded>
      </div>
    </Page>
  );
}
