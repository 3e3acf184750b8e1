"""Staff watching how the assistant does."""

import time
from typing import Any

from benchmarks.serving.caller import Caller, unique
from benchmarks.wide.table import expect

_RUN = "/threads/{thread_id}/runs/{run_id}"
_TEST = "/tests/{test_id}"


def review(call: Caller) -> None:
    low = call.staff("GET /reviews")["items"][0]
    run = {"thread_id": low["threadId"], "run_id": low["runId"]}
    expect((why := call.staff(f"GET {_RUN}/why", **run))["review"], why)
    call.staff(f"PUT {_RUN}/seen", **run)
    call.staff(f"DELETE {_RUN}/seen", **run)
    expect((health := call.staff("GET /alerts"))["limits"], health)
    call.staff("GET /alerts/open")


def insights(call: Caller) -> None:
    month = call.staff("GET /insights", case="30 days", days=30)
    year = call.staff("GET /insights", case="a year", days=366)
    expect(0 < month["turns"] < year["turns"] >= call.installation.size.conversations, year)


def export(call: Caller) -> None:
    least = call.installation.size.conversations // 13
    for sheet in "conversations", "turns":
        rows = call.staff("GET /insights/{sheet}.csv", case=sheet, sheet=sheet, days=30).count("\n")
        expect(rows > least, f"{rows} rows of {sheet}")


def keep_tests(call: Caller) -> None:
    saved = _saved_test(call)
    test = {"test_id": saved["id"]}
    expect(saved["id"] in str(call.staff("GET /tests")), saved)
    expect(call.staff("GET /tests/choices")["articles"], "no articles")
    expect(call.staff(f"GET {_TEST}", **test) == saved, saved)
    call.staff(f"PUT {_TEST}", {"case": saved["case"], "version": saved["version"]}, **test)
    expect(call.staff(f"GET {_TEST}/file", **test) and call.staff("GET /tests/file"), saved)
    call.staff(f"DELETE {_TEST}", **test)


def run_a_test(call: Caller) -> None:
    """The requests are timed, and not the run that goes on behind them."""
    test_id = _saved_test(call)["id"]
    run = {"run_id": call.staff("POST /test-runs", {"testId": test_id})["id"]}
    while call.staff("GET /test-runs/{run_id}", **run)["run"]["state"] == "running":
        time.sleep(0.5)
    result = call.staff("GET /test-runs/{run_id}/results/{test_id}", test_id=test_id, **run)
    expect(result["turns"] and call.staff("GET /test-runs"), result)
    call.staff("POST /test-runs/{run_id}/stop", **run)


def _saved_test(call: Caller) -> Any:
    asked = call.chat(call.served.as_shopper(), message=call.writer.policy_question())
    draft = call.staff("GET /threads/{thread_id}/test", thread_id=asked["thread_id"])
    return call.staff("POST /tests", {"case": draft["case"] | {"name": unique()}})
