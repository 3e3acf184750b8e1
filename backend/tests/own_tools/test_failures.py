import asyncio

import pytest

from deskhand.actions.store import staff_requests
from deskhand.app.mcp_toolsets import mcp_problems
from tests.support.club import BOOK, SECRETS, TENNIS, VISITS, killed_during_a_booking, stopped_club
from tests.support.deskhand import serving
from tests.support.mail import mail_server
from tests.support.order_shop import order_shop, sign_in
from tests.support.process import served
from tests.support.staff import first_admin, member

DOWN = "I can't reach that service right now."
UNKNOWN = "I couldn't confirm whether this went through."
RETURNS = "How do returns work?"


async def waiting(host):
    return {stored.action.id for stored in await host.deskhand.database.run(staff_requests)}


@pytest.mark.parametrize("mode", ["crashing", "garbled", "wordy", "page"])
async def test_nonsense_costs_one_look_up_and_is_never_shown(ana, club, mode, capfd):
    await club.behave(mode)
    told = await ana.ask(VISITS)
    assert told.text.startswith(DOWN)
    assert [word for word in ("hunter2", "nginx", "so on") if word in told.raw] == []
    assert "hunter2" not in "".join(capfd.readouterr())
    await club.behave("well")
    assert (await ana.ask(VISITS)).text == "You have come 12 times."


@pytest.mark.parametrize(
    ("mode", "status"),
    [("crashing", "unknown"), ("garbled", "unknown"), ("page", "failed"), ("busy", "failed")],
)
async def test_only_a_call_that_may_have_run_goes_to_staff(host, ana, club, mode, status):
    action = (await ana.ask(BOOK)).action
    await club.behave(mode)
    told = await ana.approve(action, values=TENNIS)
    assert told.action["status"] == status
    assert (UNKNOWN if status == "unknown" else "nothing was done") in told.text
    assert (action["id"] in await waiting(host)) == (status == "unknown")


async def test_a_server_of_an_earlier_revision_works(ana, club):
    await club.behave("old")
    assert (await ana.approve((await ana.ask(BOOK)).action, values=TENNIS)).text.startswith("Your")
    assert (await ana.ask(VISITS)).text == "You have come 12 times."


@pytest.mark.parametrize("mode", ["holding", "old,holding"])
async def test_a_server_that_is_down_or_dies_is_used_again_when_it_is_back(
    club_secrets, tmp_path, mode
):
    async with stopped_club() as club, order_shop(club.site(tmp_path)) as host:
        ana, other_tab = await sign_in(host), await sign_in(host)
        assert (await ana.ask(BOOK)).text.startswith(DOWN)
        assert "30 days" in (await ana.ask(RETURNS)).text

        await club.start()
        await club.behave(mode)
        action, later = (await ana.ask(BOOK)).action, (await other_tab.ask(BOOK)).action
        approving = asyncio.create_task(ana.approve(action, values=TENNIS))
        await club.held()
        assert "30 days" in (await (await host.visitor()).ask(RETURNS)).text
        await club.kill()
        assert UNKNOWN in (await approving).text
        assert (await other_tab.approve(later, values=TENNIS)).action["status"] == "failed"
        assert (await other_tab.ask(BOOK)).action is None
        assert await waiting(host) == {action["id"]}


async def test_a_slow_server_is_given_up_on(club, tmp_path):
    site = club.site(tmp_path, timeout=0.2)
    await club.behave("silent")
    (problem,) = await asyncio.to_thread(list, mcp_problems(site))
    assert "it did not answer within 0.2 s" in problem


async def test_staff_are_alerted_to_an_unknown_outcome(club, tmp_path):
    async with mail_server() as inbox, serving(club.site(tmp_path), **inbox.settings) as host:
        ada, guest = await first_admin(host), await host.visitor()
        action = (await guest.ask(BOOK)).action
        await club.behave("crashing")
        await guest.approve(action, values=TENNIS)
        (message,) = await inbox.until(lambda: inbox.to(ada.email))
    assert "Find out whether it was done." in message.get_content()


async def test_after_a_crash_staff_are_asked_and_the_call_is_not_repeated(club, tmp_path):
    site = club.site(tmp_path)
    async with served(tmp_path, **SECRETS) as host:
        guest, action, body = await killed_during_a_booking(host, club)
    async with order_shop(site) as host:
        guest.http = host.http
        replayed = await guest.send(body)
        assert (replayed.action["status"], replayed.last["code"]) == ("unknown", "outcome_unknown")
        assert UNKNOWN in replayed.last["message"]
        again = await guest.post("/api/agent", guest.answer_body(action, values=TENNIS))
        assert again.status_code == 409

        dana = await member(host)
        (request,) = (await dana.get("/requests")).json()
        assert {"label": "Idempotency key", "value": action["id"]} in request["details"]
        await dana.post(f"/requests/{action['id']}", {"status": "done"})
        async with guest.follow(after=replayed.ids[-1]) as feed:
            assert "it went through" in (await feed.until("RUN_FINISHED")).text
    assert len(await club.calls()) == 1


async def test_check_names_each_fault(club, tmp_path, monkeypatch):
    async def problems():
        return "\n".join(await asyncio.to_thread(list, mcp_problems(site)))

    site = club.site(tmp_path)
    assert await problems() == ""
    tools = "[toolsets.club.tools.{}]\n".format
    more = tools("swim") + tools("invite") + tools("expel") + 'identity = { id = "customer_id" }'
    site = club.site(tmp_path / "faulty", more=more)
    named = await problems()
    assert "tools.swim: the server has no tool of that name" in named
    assert "tools.invite: a form cannot show its required argument guests" in named
    assert "tools.expel: identity names id, which is not one of its arguments" in named
    monkeypatch.setenv("CLUB_TOKEN", "another")
    assert "it answered HTTP 401" in await problems()
    monkeypatch.setenv("CLUB_SECRET", "short")
    assert "CLUB_SECRET needs at least 32 characters" in await problems()
    monkeypatch.delenv("CLUB_TOKEN")
    assert "token_env: CLUB_TOKEN is not set" in await problems()
