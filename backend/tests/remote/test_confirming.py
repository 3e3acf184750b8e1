from deskhand.app.guards import input_guards
from deskhand.conversations.runs import recall
from deskhand.turns.rehearsal import Rehearsals
from tests.support.plain_agent import REPAIR, asks, parts, says

SCHEMA = {
    "title": "Book a repair",
    "description": "You pay at the workshop.",
    "properties": {
        "day": {"title": "Day", "enum": ["Monday", "Friday"]},
        "phone": {"title": "Phone", "type": "string", "format": "phone"},
    },
    "required": ["phone", "day"],
}
FORM = asks("Nearly there.", {"schema": SCHEMA, "values": {"day": "Friday"}})
PHONE = {"phone": "+1 415 555 2671"}


async def offered(shopper, agent, *then):
    agent.plays(FORM, *then)
    return (await shopper.ask(REPAIR)).action


async def test_a_schema_becomes_a_form_whose_values_go_to_the_same_task(host, ana, agent):
    card = await offered(ana, agent, says("Booked. We will call +14155552671."))
    assert (card["title"], card["consequence"]) == ("Book a repair", "You pay at the workshop.")
    assert [(f["name"], f.get("default")) for f in card["fields"]] == [
        ("phone", None),
        ("day", "Friday"),
    ]
    events = await ana.approve(card, values=PHONE)
    asked, confirmed = agent.heard
    assert confirmed.data == [
        {"approved": True, "values": {"day": "Friday", "phone": "+14155552671"}}
    ]
    assert (confirmed.task_id, confirmed.message.message_id) == (asked.task_id, card["id"])
    assert (events.text, events.action["status"]) == ("Booked. We will call •••• 2671.", "done")
    remembered = await host.deskhand.database.run(recall, ana.thread, 5)
    assert "5552671" not in events.raw + str(remembered)


async def test_a_typed_yes_shows_the_form_again_and_approves_nothing(ana, agent):
    first = await offered(ana, agent, says("Booked."))
    await ana.ask("yes")
    again = (await ana.ask("ok, go ahead")).action
    assert (again, len(agent.heard)) == (first | {"id": again["id"]}, 1)
    assert (await ana.approve(again, values=PHONE)).text == "Booked."
    assert agent.heard[1].task_id == agent.heard[0].task_id


async def test_a_second_form_keeps_no_personal_value_of_the_first(host, ana, agent):
    number = "+14155552671"
    schema = {"description": f"We will call {number}.", "properties": {"note": {"type": "string"}}}
    card = await offered(ana, agent, asks({"schema": schema, "values": {"note": number}}))
    events = await ana.approve(card, values=PHONE)
    assert events.action["consequence"] == "We will call •••• 2671."
    remembered = await host.deskhand.database.run(recall, ana.thread, 5)
    assert "5552671" not in events.raw + str(remembered)


async def test_an_agent_may_tell_of_its_deed_only_after_an_approval(ana, agent):
    deed = "I've cancelled your repair."
    agent.plays(says(deed))
    assert deed not in (await ana.ask(REPAIR)).text
    agent.reset()
    assert (await ana.approve(await offered(ana, agent, says(deed)), values=PHONE)).text == deed


async def test_declining_cancels_the_task(ana, agent):
    card = await offered(ana, agent)
    await ana.send(ana.answer_body(card, approved=False))
    assert (await agent.cancelled.get(), len(agent.heard)) == (agent.heard[0].task_id, 1)


async def test_one_form_may_lead_to_another(ana, agent):
    card = await offered(ana, agent, asks({"schema": {"title": "Pay now"}}), says("Paid."))
    second = (await ana.approve(card, values=PHONE)).action
    assert (second["title"], second["status"]) == ("Pay now", "pending")
    assert (await ana.approve(second)).text == "Paid."


async def test_a_rejected_task_is_a_refusal(ana, agent):
    card = await offered(ana, agent, lambda t: t.reject(t.new_agent_message(parts("We are full."))))
    events = await ana.approve(card, values=PHONE)
    assert (events.text, events.action["status"]) == ("We are full.", "refused")


async def test_blocked_words_do_not_hide_that_it_was_done(ana, agent):
    events = await ana.approve(await offered(ana, agent, says("That is $99.")), values=PHONE)
    assert (events.action["status"], events.verdicts) == ("done", [("output", "amount", "blocked")])
    assert "done" in events.text.lower() and "$99" not in events.raw


async def test_a_failure_after_approval_is_an_unknown_outcome(ana, agent):
    card = await offered(ana, agent, lambda task: task.failed())
    assert (await ana.approve(card, values=PHONE)).action["status"] == "unknown"


async def test_a_forgotten_task_is_not_begun_again_with_an_approval(ana, agent):
    card = await offered(ana, agent)
    agent.reset()
    assert ((await ana.approve(card, values=PHONE)).action["status"], agent.heard) == ("failed", [])


async def test_a_rehearsal_leaves_the_shoppers_task_alone(host, ana, agent):
    await offered(ana, agent, FORM)
    database, turns = host.deskhand.database, host.deskhand.turns
    dispatch = turns._admission._dispatch
    rehearsals = Rehearsals(database, input_guards(host.site), dispatch, lambda: turns._current)
    rehearsal = await rehearsals.rehearse(REPAIR, await database.run(recall, ana.thread, 5))
    real, rehearsed = agent.heard
    assert rehearsal.offers_action and real.context_id != rehearsed.context_id
