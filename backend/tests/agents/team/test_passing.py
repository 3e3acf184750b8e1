"""A specialist passes the conversation on, and gets it back."""

from tests.support.order_shop import sign_in

SHARPEN = "When can you sharpen my blade?"


def at_work(run):
    return [event["name"] for event in run.of("SUBAGENT_STARTED")]


async def test_it_comes_back_when_the_others_action_is_done(club):
    shopper = await sign_in(club, "newcomer")
    passed = await shopper.ask(SHARPEN)
    assert at_work(passed) == ["workshop", "club"]
    assert passed.text.startswith("Sharpening is for members.\n\n")
    assert passed.state["specialist"] == "club"
    back = await shopper.approve(passed.action)
    assert back.text == "Welcome to the club.\n\nThe next free slot is on Tuesday."
    assert back.state["specialist"] == "workshop"
    assert back.last["outcome"] == {"type": "success"}


async def test_it_comes_back_after_other_questions_too_but_only_once(club):
    shopper = await sign_in(club, "ditherer")
    await shopper.ask(SHARPEN)
    await shopper.ask("How many points do I have?")
    back = await shopper.approve((await shopper.ask("I want to join the club")).action)
    assert back.text.endswith("on Tuesday.")
    again = await shopper.approve((await shopper.ask("I want to join the club")).action)
    assert again.text == "Welcome to the club."


async def test_declining_gives_up_the_first_question(club):
    shopper = await sign_in(club, "decliner")
    await shopper.send(shopper.answer_body((await shopper.ask(SHARPEN)).action, approved=False))
    joined = await shopper.approve((await shopper.ask("I want to join the club")).action)
    assert joined.text == "Welcome to the club."


async def test_a_model_passes_it_on_and_another_passes_it_back(modelled):
    llm, shopper = modelled.llm, await sign_in(modelled, "member")

    def passing(to, text):
        return {"text": text, "tool_calls": [{"name": "pass_to", "arguments": {"specialist": to}}]}

    llm.queue(passing("club", "The club will check."), {"text": "Which tier are you in?"})
    passed = await shopper.ask(SHARPEN)
    assert passed.text == "The club will check.\n\nWhich tier are you in?"
    assert [request["model"] for request in llm.requests] == ["large", "small"]
    assert llm.requests[1]["messages"][-1]["role"] != "assistant"

    llm.queue(passing("workshop", "That is fine."), {"text": "Come by on Tuesday."})
    back = await shopper.ask("How does membership work?")
    assert at_work(back) == ["club", "workshop"]
    assert back.text == "That is fine.\n\nCome by on Tuesday."


async def test_two_models_cannot_pass_it_to_and_fro(modelled):
    calls = (
        [{"name": "pass_to", "arguments": {"specialist": to}}] for to in ["club", "workshop"] * 5
    )
    modelled.llm.queue(*({"tool_calls": each} for each in calls))
    run = await (await sign_in(modelled, "member")).ask(SHARPEN)
    assert at_work(run) == ["workshop", "club", "workshop"]
    assert run.text == "The next free slot is on Tuesday."


async def test_only_one_action_is_offered_at_a_time(club):
    shopper = await sign_in(club, "hasty")
    run = await shopper.ask("Can you sign me up as a member? When can you sharpen my blade?")
    assert len(run.activities("action")) == 1
    assert "Sharpening is for members." in run.text
