import jwt
import pytest
from a2a.helpers import new_text_message
from starlette.responses import RedirectResponse, Response

from tests.support.plain_agent import REPAIR, asks, hangs, parts, says

DOWN = "I can't reach that service right now. Please try again in a few minutes."


async def test_it_is_routed_by_its_card_and_may_answer_with_a_bare_message(ana, agent):
    agent.plays(new_text_message("Bring it in."))
    events = await ana.ask("my bike needs a repair, the tyre is flatt")
    assert (events.text, events.state["specialist"]) == ("Bring it in.", "workshop")
    assert agent.heard[0].get_user_input() == "my bike needs a repair, the tyre is flatt"


async def test_artifacts_are_joined_and_their_data_bears_out_the_prose(ana, agent):
    async def play(task):
        await task.add_artifact(parts("A mistake."), "reply")
        await task.add_artifact(parts("Booking RB-2041 costs "), "reply")
        await task.add_artifact(parts("$42.50 and takes 3 days."), "reply", append=True)
        await task.add_artifact(parts({"id": "RB-2041", "price": 42.5, "takes": "3 days"}))
        await task.complete()

    agent.plays(play)
    events = await ana.ask(REPAIR)
    assert (events.text, events.verdicts) == ("Booking RB-2041 costs $42.50 and takes 3 days.", [])


async def test_an_artifact_is_told_once_though_its_chunks_come_back_joined(ana, agent):
    async def ask_in_chunks(task):
        await task.add_artifact(parts("Which "), "question")
        await task.add_artifact(parts("colour?"), "question", append=True)
        await task.requires_input()

    async def end(task):
        await task.add_artifact(parts("Which colour?"), "question")
        await says("Red it is.")(task)

    agent.plays(ask_in_chunks, end)
    assert (await ana.ask(REPAIR)).text == "Which colour?"
    assert (await ana.ask("red")).text == "Red it is."


@pytest.mark.parametrize(
    ("said", "guard"),
    [
        (["It costs $42."], "amount"),
        (["It costs $42.", {"spokes": 42}], "amount"),
        (["Pay at https://pay.example/now"], "link"),
    ],
)
async def test_its_prose_is_no_source_for_itself_now_or_later(ana, agent, said, guard):
    agent.plays(says(*said), says(*said))
    for _ in range(2):
        events = await ana.ask(REPAIR)
        assert events.verdicts == [("output", guard, "blocked")]
        assert events.text.startswith("I got an answer that I couldn't verify")
        assert said[0] not in events.raw


async def test_it_gets_masked_text_and_the_identity_from_the_server(host, ana, agent):
    agent.plays(says("Yes."), says("Yes."))
    await ana.ask(f"{REPAIR} I am bo@example.com")
    await (await host.visitor()).ask(REPAIR)
    customer, guest = agent.heard
    assert customer.get_user_input() == f"{REPAIR} I am [EMAIL_1]"
    assert customer.headers["authorization"] == "Bearer the-token"
    assert jwt.decode(customer.headers["x-deskhand-identity"], "s" * 32, ["HS256"])["sub"] == "ana"
    assert "x-deskhand-identity" not in guest.headers
    assert customer.context_id != guest.context_id


async def test_a_question_is_answered_in_its_task_and_the_thread_keeps_its_context(ana, agent):
    async def first(task):
        await task.add_artifact(parts("We have room."))
        await asks("What is it for?")(task)

    agent.plays(first, asks("Is it urgent?"), says("Booked."), says("Again."))
    texts = [(await ana.ask(text)).text for text in (REPAIR, "Desk Lamp", "no", REPAIR)]
    assert texts == ["We have room.\n\nWhat is it for?", "Is it urgent?", "Booked.", "Again."]
    assert len({heard.context_id for heard in agent.heard}) == 1
    assert [heard.task_id == agent.heard[0].task_id for heard in agent.heard] == [1, 1, 1, 0]


async def test_a_waiting_agent_does_not_take_a_question_on_another_subject(ana, agent):
    agent.plays(asks("Which day?"))
    await ana.ask(REPAIR)
    assert "$30" in (await ana.ask("How much is the Desk Lamp?")).text


async def test_a_task_that_it_has_forgotten_begins_again(ana, agent):
    agent.plays(asks("Which day?"))
    await ana.ask(REPAIR)
    agent.reset()
    agent.plays(says("Monday for what?"))
    assert (await ana.ask("Monday")).text == "Monday for what?"


async def test_a_stopped_run_cancels_the_task(ana, agent):
    agent.plays(asks("Which day?"), hangs)
    await ana.ask(REPAIR)
    agent.working.clear()
    async with ana.start("Monday"):
        await agent.working.wait()
        await ana.cancel()
    assert await agent.cancelled.get() == agent.heard[0].task_id


async def test_it_passes_only_to_those_that_it_may(ana, agent):
    request = {"passTo": "help", "request": "What is the return policy?"}
    agent.plays(says("One moment.", request), says({"passTo": "orders"}))
    assert (await ana.ask(REPAIR)).text == "One moment.\n\nYou can return items within 30 days."
    events = await ana.ask(REPAIR)
    assert (events.calls, events.text[:15]) == ([("ask_agent", {})], "I got no answer")


async def raises(_task):
    raise RuntimeError("the secret cause")


@pytest.mark.parametrize(
    "play",
    [
        raises,
        lambda task: task.failed(task.new_agent_message(parts("the secret cause"))),
        lambda task: task.requires_auth(),
        says("word " * 2000),
        says("Yes.", {"padding": "x" * 1_100_000}),
        asks({"schema": {"properties": {"days": {"type": "array"}}, "required": ["days"]}}),
    ],
    ids=["raises", "fails", "wants auth", "long text", "large", "unusable form"],
)
async def test_a_failure_gets_a_clear_message(ana, agent, play):
    agent.plays(play)
    events = await ana.ask(REPAIR)
    assert (events.text, events.last["type"]) == (DOWN, "RUN_FINISHED")
    assert "secret cause" not in events.raw


@pytest.mark.parametrize(
    "response",
    [
        Response(status_code=500),
        Response("<html>"),
        Response('{"result": 1}'),
        RedirectResponse("/"),
    ],
)
async def test_so_does_what_is_not_a2a(ana, agent, response):
    agent.instead = response
    assert (await ana.ask(REPAIR)).text == DOWN
