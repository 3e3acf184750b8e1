import asyncio
import json

import pytest

from tests.support.deskhand import refusal
from tests.support.handoffs import act, do, owners, say, waiting, whole
from tests.support.staff import first_admin

HELD = {"text": "We have several good tents for you to look at today.", "hold_after": 6}


@pytest.fixture
async def ada(with_model):
    return await first_admin(with_model)


async def test_taking_over_silences_the_model_mid_answer(llm, with_model, ada):
    llm.queue(HELD)
    shopper = await with_model.visitor()
    async with shopper.start("Got any tents?") as stream:
        await stream.until("TEXT_MESSAGE_CONTENT")
        stale = await act(ada, shopper, "reply", text="Hello?", lastEventId=0)
        assert (refusal(stale), llm.hang_ups) == ((409, "stale_reply"), [])
        await do(ada, shopper, "reply", text="I can help.", lastEventId=stream.seen.ids[0])
        await llm.hung_up()
        run = await stream.to_the_end()
    assert run.types[-3:] == ["TEXT_MESSAGE_END", "SUBAGENT_FINISHED", "RUN_FINISHED"]
    assert run.last["metadata"] == {"stoppedBy": "staff"}
    log = await whole(shopper.follow())
    assert (owners(log), log.text) == (["bot", "staff"], f"{run.text}\n\nI can help.")


async def test_a_plain_caller_is_told_of_the_takeover(llm, with_model, ada):
    llm.queue(HELD)
    shopper = await with_model.visitor()
    body = {"message": "Got any tents?", "thread_id": shopper.thread}
    asking = asyncio.create_task(shopper.post("/api/chat", body))
    await llm.held()
    await do(ada, shopper, "claim")
    assert (await asking).json()["reply"] == "A person from our team has taken over this chat."


async def test_a_note_lets_the_answer_finish(llm, with_model, ada):
    llm.queue(HELD)
    shopper = await with_model.visitor()
    async with shopper.start("Got any tents?") as stream:
        await llm.held()
        noting = asyncio.create_task(do(ada, shopper, "note", text="Watch this one"))
        await ada.get("/team")
        llm.release()
        assert (await stream.to_the_end()).text == HELD["text"]
    await noting


async def test_the_model_then_knows_what_was_said_but_nothing_private(llm, with_model, ada):
    shopper = await waiting(with_model)
    await say(ada, shopper, "Hello.")
    await shopper.ask("My zip broke.")
    await shopper.ask("Call me on +1 415 555 2671.")
    await do(ada, shopper, "note", text="Private: a serial returner")
    await say(ada, shopper, "We'll fix it for $17.25. I'll write to pat@example.com.")
    await shopper.ask("Great.")
    await do(ada, shopper, "hand-back", notes="Private: quoted a repair")
    assert llm.requests == []

    llm.queue({"text": "Ada said that the repair is $17.25."})
    run = await shopper.ask("What is your warranty on repairs?")
    assert run.text == "Ada said that the repair is $17.25."
    messages = llm.requests[0]["messages"]
    spoken = [m for m in messages if m["role"] in ("user", "assistant") and m.get("content")]
    assert [m["role"] for m in spoken] == ["user", "assistant"] * 3 + ["user"]
    assert spoken[2]["content"] == "My zip broke.\n\nCall me on [PHONE_1]."
    assert "(Ada, a person on the staff, wrote:) We'll fix it" in spoken[3]["content"]
    assert not any(word in json.dumps(messages) for word in ("Private", "pat@", "2671"))


@pytest.mark.parametrize(
    "promise",
    [
        "I'm transferring you to a human agent now.",
        "I'll connect you with our team.",
        "I have escalated this to a colleague.",
        "Vou transferir você para um atendente.",
    ],
)
async def test_a_model_cannot_promise_a_person(llm, with_model, promise):
    llm.queue({"text": promise})
    run = await (await with_model.visitor()).ask("How do returns work?")
    assert promise not in run.text
    assert (run.state["owner"], run.verdicts[0][2]) == ("bot", "blocked")


async def test_doubt_that_outlasts_the_models_question_calls_a_person(llm, with_model):
    llm.queue({"text": "Which do you mean?"}, {"text": "I am not sure what that is."})
    shopper = await with_model.visitor()
    assert (await shopper.ask("status")).state["owner"] == "bot"
    assert (await shopper.ask("the thing from before")).state["owner"] == "waiting"
