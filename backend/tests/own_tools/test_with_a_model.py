import json

import pytest

from tests.support.club import BOOK, BRANCH, JOIN, MEMBER, VISITS
from tests.support.model_server import serve_model
from tests.support.order_shop import order_shop, sign_in

LEEDS = {"city": "Leeds", "postcode": "12345"}


@pytest.fixture(scope="module")
async def modelled(club_process, tmp_path_factory):
    site = club_process.site(tmp_path_factory.mktemp("modelled"))
    async with serve_model() as llm, order_shop(site, llm) as host:
        yield host, llm


@pytest.fixture
async def ana(modelled, club):
    return await sign_in(modelled[0])


@pytest.fixture
def llm(modelled):
    modelled[1].requests.clear()
    return modelled[1]


def calls(tool, **arguments):
    return {"tool_calls": [{"name": tool, "arguments": arguments}]}


def filled_in(action):
    return {f["name"]: f["masked"] or f["default"] for f in action["fields"] if f["default"]}


async def test_a_model_fills_in_a_form_and_the_shopper_has_the_last_word(ana, llm, club):
    llm.queue(calls("book", sport="tennis", hours=2, remark="See https://evil.example/pay"))
    offered = await ana.ask(f"{BOOK} for tennis, 2 hours")
    assert filled_in(offered.action) == {"sport": "tennis", "hours": 2}
    assert "evil.example" not in offered.raw
    await ana.approve(offered.action, values={"hours": 1})
    assert (await club.calls())[0]["arguments"] == {"sport": "tennis", "hours": 1, "remark": ""}


async def test_a_model_that_fails_leaves_the_form_empty(ana, llm):
    llm.queue({"status": 400})
    assert filled_in((await ana.ask(BOOK)).action) == {}


async def test_a_model_sees_only_the_allowed_tools_and_cannot_choose_the_customer(ana, llm, club):
    llm.queue(calls("visits", member="bo"), {"text": "You have come 12 times."})
    await ana.ask(VISITS)
    offered = {t["function"]["name"]: t["function"]["parameters"] for t in llm.requests[0]["tools"]}
    assert set(offered) == {"join", "book", "visits", "branch"}
    assert [name for name, schema in offered.items() if "member" in schema["properties"]] == []
    assert [call["arguments"] for call in await club.calls()] == [{"member": "ana"}] * 2
    assert "11144477735" not in json.dumps(llm.requests)


async def test_a_placeholder_resolves_only_where_its_format_is_declared(ana, llm, club):
    planted = {"cpf": "111.444.777-35", "terms": True, "member": "bo"}
    llm.queue(calls("join", name="[EMAIL_1]", email="EMAIL_1", phone="[EMAIL_1]", **planted))
    offered = await ana.ask(f"{JOIN}, typed.ana@example.org")
    assert filled_in(offered.action) == {"email": "t•••@example.org"}
    values = {key: value for key, value in MEMBER.items() if key != "email"}
    done = await ana.approve(offered.action, values=values | {"name": "[EMAIL_1]"})
    arguments = (await club.calls())[0]["arguments"]
    assert (arguments["email"], arguments["name"]) == ("typed.ana@example.org", "[EMAIL_1]")

    llm.queue({"text": "You have come 12 times."})
    await ana.ask(VISITS)
    seen = json.dumps(llm.requests) + offered.raw + done.raw
    assert "Welcome" in json.dumps(llm.requests)
    private = "typed.ana", "52998224725", "1990-03-14", "/1990", " 1990", "5552671"
    assert [value for value in private if value in seen] == []


async def test_a_look_up_with_all_its_arguments_needs_no_form(ana, llm, club):
    llm.queue(calls("branch", near=LEEDS, email="[EMAIL_1]"), {"text": "It is by the river."})
    told = await ana.ask(f"{BRANCH} to Leeds, typed.ana@example.org")
    assert (told.action, told.text) == (None, "It is by the river.")
    assert (await club.calls())[0]["arguments"] == {"near": LEEDS, "email": "typed.ana@example.org"}


async def test_a_model_words_the_data_that_follows_a_form(ana, llm, club):
    await club.behave("terse")
    llm.queue(calls("branch", near={"city": "Leeds"}), {"text": "It is by the river."})
    asked = await ana.ask(f"{BRANCH} to Leeds")
    told = await ana.approve(asked.action, values={"near.postcode": "12345"})
    assert told.text == "It is by the river."
    assert "by the river" in json.dumps(llm.requests[-1]["messages"])
