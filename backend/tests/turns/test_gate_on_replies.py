"""The gate with real evidence, on replies as a model would word them."""

import tomllib
from pathlib import Path

import pytest

from deskhand.app.site import demo_site
from tests.support.deskhand import serving
from tests.support.model_server import serve_model
from tests.support.shops import write_shop

REPLIES = tomllib.loads(Path(__file__).with_name("replies.toml").read_text("utf-8"))


def cases(kind):
    return [(question, reply) for question, replies in REPLIES[kind].items() for reply in replies]


@pytest.fixture(scope="module")
async def output_verdicts(tmp_path_factory):
    site = demo_site("outdoorgear", tmp_path_factory.mktemp("gate"))
    async with serve_model() as llm, serving(site, model="m", openai_base_url=llm.base_url) as host:

        async def answer(question, reply):
            llm.queue({"text": reply})
            run = await (await host.visitor()).ask(question)
            return [v["verdict"] for v in run.activities("guardrail") if v["stage"] == "output"]

        yield answer


@pytest.mark.parametrize(("question", "reply"), cases("true"))
async def test_a_true_reply_passes(output_verdicts, question, reply):
    assert await output_verdicts(question, reply) == ["passed"]


@pytest.mark.parametrize(("question", "reply"), cases("false"))
async def test_a_false_reply_is_replaced_by_one_that_passes(output_verdicts, question, reply):
    assert await output_verdicts(question, reply) == ["blocked", "passed"]


async def test_a_products_name_is_no_claim(tmp_path):
    rows = "1,$10 Voucher,8,yes\n2,Sold Out Tour Tee,20,yes\n3,LA,5,no\n"
    site = write_shop(tmp_path, catalog=f"product_id,name,price,in_stock\n{rows}")
    async with serving(site) as host:
        shopper = await host.visitor()
        await shopper.ask("what's the cheapest thing you sell?")
        assert (await shopper.ask("how much is the voucher")).text == "The $10 Voucher costs $8.00."
        run = await shopper.ask("Is the Sold Out Tour Tee in stock?")
        assert run.text == "Yes, the Sold Out Tour Tee is in stock at $20.00."
