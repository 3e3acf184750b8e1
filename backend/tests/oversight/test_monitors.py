import pytest

from deskhand.app import overseeing
from deskhand.app.site import business_site
from deskhand.business.oversight import Monitoring
from deskhand.conversations.runs import Run, end_run, insert_run
from deskhand.kit.database import once
from deskhand.oversight.alerts import latest_alerts
from deskhand.oversight.monitors import Monitors
from tests.support.deskhand import serving
from tests.support.oversight import store_thread, store_turn
from tests.support.shops import KITCHEN
from tests.support.staff import member
from tests.support.webhooks import webhook_receiver

FAILED, COVERED, SLOW = {"outcome": "failed"}, {"model_failed": True}, {"total_ms": 30_001}


class Watch:
    """Each check is by new monitors, as after a restart. `told` has the minute of each notice."""

    def __init__(self, database):
        self.database, self.limits, self.minute, self.told = database, Monitoring(), 0, []

    @property
    def now(self):
        return 1e9 + 60 * self.minute

    def turns(self, count, **facts):
        self.database.run_now(lambda db: [store_turn(db, self.now, **facts) for _ in range(count)])

    def hang(self, name):
        self.database.run_now(store_thread, name, self.now)
        self.database.run_now(insert_run, run := Run(name, "r", 1), None)
        return run

    def wait(self, minutes):
        for _ in range(minutes):
            self.minute += 1
            self.database.run_now(Monitors(self.limits, self.announce).check, self.now)

    def announce(self, _db, event, alert):
        told = self.minute, event, alert["monitor"]
        once(str(told), lambda: self.told.append(told))


@pytest.fixture
def watch(database):
    return Watch(database)


@pytest.mark.parametrize(
    ("bad", "monitor"),
    [
        (FAILED, "errors"),
        (COVERED, "errors"),
        (SLOW, "latency"),
        (SLOW | {"outcome": "cancelled"}, "latency"),
    ],
)
def test_one_alert_is_raised_and_clears_when_traffic_stops(watch, bad, monitor):
    watch.turns(20)
    watch.turns(3, **bad)
    watch.wait(60)
    assert watch.told == [(1, "alert.raised", monitor), (20, "alert.cleared", monitor)]
    [alert] = watch.database.run_now(latest_alerts)
    assert alert.summary.startswith("3 of 23 turns")


@pytest.mark.parametrize(("bad", "good"), [(FAILED, 147), (SLOW, 57)])
def test_the_limit_itself_is_not_over_it(watch, bad, good):
    watch.turns(good)
    watch.turns(3, **bad)
    watch.wait(1)
    assert watch.told == []
    watch.turns(1, **bad)
    watch.wait(1)
    assert len(watch.told) == 1


def test_one_error_in_five_turns_is_no_alert_unless_the_shop_says_so(watch):
    watch.turns(4)
    watch.turns(1, **FAILED)
    watch.wait(2)
    watch.limits = Monitoring(least_turns=1)
    watch.wait(1)
    assert watch.told == [(3, "alert.raised", "errors")]


def test_a_rate_that_hovers_at_the_limit_does_not_flap(watch):
    for _ in range(5):
        watch.turns(3, **FAILED)
        watch.wait(18)
    watch.wait(10)
    assert watch.told == [(1, "alert.raised", "errors"), (92, "alert.cleared", "errors")]


def test_new_trouble_after_a_clearing_is_a_new_alert(watch):
    for _ in range(2):
        watch.turns(3, **FAILED)
        watch.wait(30)
    assert [event for _, event, _ in watch.told] == ["alert.raised", "alert.cleared"] * 2


def test_runs_that_hang_are_slow_before_they_end(watch):
    for name in "abc":
        watch.hang(name)
    watch.wait(60)
    assert watch.told == [(1, "alert.raised", "latency")]


def test_a_single_run_that_never_ends_is_noticed(watch):
    run = watch.hang("a")
    watch.wait(30)
    watch.database.run_now(end_run, run, 2, None)
    watch.wait(30)
    assert watch.told == [(15, "alert.raised", "latency"), (36, "alert.cleared", "latency")]


async def test_a_failing_model_is_told_to_the_webhook_and_the_console(tmp_path, llm, monkeypatch):
    monkeypatch.setattr(overseeing, "_SECONDS_BETWEEN_CHECKS", 0.05)
    async with (
        webhook_receiver() as hook,
        serving(business_site(KITCHEN, tmp_path), **llm.settings, **hook.settings) as host,
    ):
        for _ in range(3):
            run = await (await host.visitor()).ask("How do returns work?")
            assert run.last["type"] == "RUN_FINISHED"
        _, _, event = await hook.next()
        [alert] = (await (await member(host)).get("/alerts/open")).json()
    assert (event["type"], event["data"]["id"]) == ("alert.raised", alert["id"])
    assert event["data"]["summary"].startswith("3 of 3 turns had an error")
