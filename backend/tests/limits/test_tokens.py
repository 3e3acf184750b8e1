from contextlib import asynccontextmanager, closing
from datetime import UTC, datetime, timedelta, timezone

import pytest

from deskhand.agents.metering import ASSUMED_TOKENS
from deskhand.kit.database import Database
from deskhand.quality import budget as budgets
from deskhand.quality.budget import Budget, tokens_used
from tests.support.deskhand import serving
from tests.support.handoffs import seen_by
from tests.support.mail import mail_server
from tests.support.order_shop import ARTICLES, CATALOG
from tests.support.polling import eventually
from tests.support.shops import write_shop
from tests.support.staff import first_admin

QUESTION = "How much is the desk lamp?"
HUNDRED = {"usage": {"prompt_tokens": 90, "completion_tokens": 10, "total_tokens": 100}}
SEARCH = {"tool_calls": [{"name": "search_products", "arguments": {"query": "lamp"}}]} | HUNDRED
WORDS = {"text": "A lovely lamp."} | HUNDRED
APART = '[specialists.products]\ninstructions = "Be brief."\n'


@asynccontextmanager
async def limited(folder, llm, limit, top="", **settings):
    site = write_shop(folder, f"{top}[limits]\n{limit}", catalog=CATALOG, articles=ARTICLES)
    async with serving(site, **llm.settings, **settings) as host:
        await first_admin(host)
        yield host


@pytest.mark.parametrize("limit", ["model_calls_per_turn = 2", "tokens_per_turn = 200"])
async def test_past_a_turn_s_limit_the_records_answer_and_staff_see_why(tmp_path, llm, limit):
    llm.queue(SEARCH, SEARCH, WORDS)
    async with limited(tmp_path, llm, limit) as host:
        shopper = await host.visitor()
        assert "$30" in (await shopper.ask(QUESTION)).text
        assert len(llm.requests) == 2
        assert f"limits.{limit.split()[0]}" in (await seen_by(host.admin, shopper)).raw
        assert (await shopper.ask(QUESTION)).text == WORDS["text"]


@pytest.mark.parametrize("most", [1, 2])
async def test_specialists_share_the_turn_s_calls(tmp_path, llm, most):
    llm.queue(WORDS, WORDS)
    async with limited(tmp_path, llm, f"model_calls_per_turn = {most}", APART) as host:
        run = await (await host.visitor()).ask(f"{QUESTION} And what is your return policy?")
    assert len(llm.requests) == run.text.count(WORDS["text"]) == most
    assert run.last["type"] == "RUN_FINISHED"


async def test_past_the_day_s_budget_the_records_answer_and_staff_are_told(tmp_path, llm):
    llm.queue(WORDS, WORDS, WORDS)
    limit = "tokens_per_day = 200"
    async with mail_server() as inbox, limited(tmp_path, llm, limit, **inbox.settings) as host:
        shopper = await host.visitor()
        texts = [(await shopper.ask(QUESTION)).text for _ in range(3)]
        assert texts[:2] == [WORDS["text"]] * 2
        assert "$30" in texts[2]

        async def raised():
            return (await host.admin.get("/alerts")).json()["alerts"]

        assert [alert["monitor"] for alert in await eventually(raised)] == ["budget"]
        (email,) = await inbox.until(lambda: inbox.to("ada@shop.example"))
        assert "limits.tokens_per_day" in email.get_content()
    site = write_shop(tmp_path, f"[limits]\n{limit}")
    async with serving(site, **llm.settings) as restarted:
        assert "$30" in (await (await restarted.visitor()).ask(QUESTION)).text
    assert len(llm.requests) == 2


async def test_a_stopped_or_unreported_call_is_counted_and_an_outage_is_not(tmp_path, llm):
    llm.queue({"status": 400}, WORDS | {"usage": None}, WORDS | {"hold_after": 1})
    async with limited(tmp_path, llm, "") as host:
        shopper, url = await host.visitor(), host.deskhand.database.url
        await shopper.ask(QUESTION)
        await shopper.ask(QUESTION)
        async with shopper.start(QUESTION):
            await llm.held()
            await shopper.cancel()
    with closing(Database(url)) as database:
        assert await database.run(tokens_used, datetime.now(UTC)) == 2 * ASSUMED_TOKENS


async def test_replicas_share_the_budget_until_the_business_s_midnight(postgres_url, monkeypatch):
    class Clock(datetime):
        moment = datetime(2030, 1, 1, 23, tzinfo=UTC)

        @classmethod
        def now(cls, zone):
            return cls.moment.astimezone(zone)

    monkeypatch.setattr(budgets, "datetime", Clock)
    with closing(Database(postgres_url)) as a, closing(Database(postgres_url)) as b:
        pair = [Budget(database, 100, timezone(timedelta(hours=-3))) for database in (a, b)]

        async def after(hours, spending):
            Clock.moment += timedelta(hours=hours)
            for budget in pair:
                budget.spend(spending)
            for budget in pair * 2:
                await budget.share()
            return [budget.is_spent for budget in pair]

        assert await after(0, 49) == [False, False]
        assert await after(2, 1) == [True, True]
        assert await after(2, 1) == [False, False]
