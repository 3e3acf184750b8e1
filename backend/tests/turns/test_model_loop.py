"""The rounds between a model and its tools, on both ways of reaching a model."""

import pytest

from deskhand.app.site import demo_site
from tests.support.deskhand import serving

STOCK = {"name": "check_inventory", "arguments": {"product_id": "P008"}}
FROM_RECORDS = "I found 2 matches for “tents”"


@pytest.fixture(params=[None, "vllm"], ids=["chat-completions", "provider"])
async def shopper(request, llm, tmp_path, monkeypatch):
    monkeypatch.setenv("VLLM_BASE_URL", llm.base_url)
    settings = llm.settings | {"provider": request.param}
    async with serving(demo_site("outdoorgear", tmp_path / "data"), **settings) as host:
        yield await host.visitor()


async def test_a_result_goes_back_with_the_instructions_and_tools(llm, shopper):
    llm.queue({"tool_calls": [STOCK]}, {"text": "We have 7 left."})
    assert (await shopper.ask("Got any tents?")).text == "We have 7 left."
    first, second = llm.requests
    assert "OutdoorGear" in first["messages"][0]["content"]
    assert second["messages"][:-2] == first["messages"]
    assert second["tools"] == first["tools"]
    assert second["messages"][-1]["tool_call_id"] == second["messages"][-2]["tool_calls"][0]["id"]


@pytest.mark.parametrize(
    ("call", "told"),
    [
        ({"name": "refund", "arguments": {}}, "no such tool"),
        (STOCK | {"arguments": '{"product_id": '}, "one JSON object"),
        (STOCK | {"arguments": '["P008"]'}, "one JSON object"),
        ({"name": "search_products", "arguments": {"query": "x", "max_price": "low"}}, "max_price"),
    ],
)
async def test_a_call_that_cannot_be_made_spoils_no_other(llm, shopper, call, told):
    llm.queue({"tool_calls": [call, STOCK]}, {"text": "We have 7 left."})
    run = await shopper.ask("Got any tents?")
    assert [name for name, _ in run.calls] == ["search_products", "check_inventory"]
    assert told in llm.requests[1]["messages"][-2]["content"]
    assert run.text == "We have 7 left."


@pytest.mark.parametrize(("at_once", "requests", "made"), [(1, 5, 5), (6, 3, 12), (13, 1, 0)])
async def test_a_model_that_never_answers_is_stopped(llm, shopper, at_once, requests, made):
    llm.queue(*[{"tool_calls": [STOCK] * at_once}] * 9)
    run = await shopper.ask("Got any tents?")
    assert (len(llm.requests), len(run.calls) - 1) == (requests, made)
    assert run.text.startswith(FROM_RECORDS)
