import pytest

from deskhand.agents.tools.products import SearchProducts
from deskhand.app.site import business_site
from deskhand.handoff.records import open_handoff
from tests.support.deskhand import serving
from tests.support.handoffs import do, owners, say, waiting, whole
from tests.support.order_shop import order_shop, order_site, sign_in
from tests.support.shops import KITCHEN
from tests.support.staff import first_admin

UNANSWERABLE = ["Do you offer gift wrapping?", "Can I pay with Bitcoin?", "Do you price match?"]


def request_of(host, shopper):
    return host.deskhand.turns._database.run_now(open_handoff, shopper.thread)


async def owners_after(shopper, *messages):
    return [(await shopper.ask(message)).state["owner"] for message in messages]


@pytest.mark.parametrize(
    "message",
    [
        "I want to talk to a human",
        "agent",
        "I don't need this nonsense I want to talk to a human",
        "I don't want a bot, get me a real person please",
    ],
)
async def test_asking_gives_one_notice_and_no_other_words(shopper, message):
    run = await shopper.ask(message)
    [notice] = run.activities("handoff")
    assert (notice["status"], run.state["owner"], run.text) == ("waiting", "waiting", "")
    assert "reply in this chat" in notice["text"]
    assert run.types[-2:] == ["ACTIVITY_SNAPSHOT", "RUN_FINISHED"]


async def test_a_button_asks_whatever_its_words(shopper):
    run = await shopper.send(shopper.body("Tents") | {"forwardedProps": {"handoff": True}})
    assert (run.state["owner"], run.state["intent"], run.text) == ("waiting", "human", "")


async def test_it_is_asked_and_told_in_portuguese(tmp_path):
    async with serving(business_site(KITCHEN.with_name("trilha"), tmp_path)) as host:
        await first_admin(host)
        for message in ["quero falar com um atendente", "que palhaçada, vou no Procon"]:
            run = await (await host.visitor()).ask(message)
            assert "uma pessoa da nossa equipe" in run.activities("handoff")[0]["text"]


async def test_a_plain_caller_reads_the_notice_in_the_reply(shopper):
    reply = (await shopper.post("/api/chat", {"message": "Can I speak to a person?"})).json()
    assert reply["reply"].startswith("I've asked a person from our team to join.")
    assert reply["owner"] == "waiting"


@pytest.mark.parametrize(
    "message",
    [
        "Got any tents? Also, I want to talk to a human.",
        "I'd like to speak to a person and do you sell tents?",
        "show me your tents, and let me talk to someone",
    ],
)
async def test_a_question_beside_the_request_is_answered(shopper, message):
    run = await shopper.ask(message)
    assert "Alpine" in run.text
    assert len(run.activities("handoff")) == 1


@pytest.mark.parametrize(
    "message",
    [
        "Are you a real person?",
        "Am I talking to a human?",
        "am I speaking with a person",
        "I don't need to talk to a human",
        "Thanks for getting me a human",
        "não quero falar com atendente",
        "Is the tent big enough for a person?",
        "this broke, I'm annoyed",
    ],
)
async def test_a_mention_or_a_complaint_calls_no_one(shopper, message):
    run = await shopper.ask(message)
    assert (run.state["owner"], run.activities("handoff")) == ("bot", [])
    assert "can't transfer" not in run.text


async def test_anger_calls_a_person_and_its_question_is_answered(demo):
    john = await demo.john()
    run = await john.ask("This is fucking ridiculous. Where is order ORD-1001?")
    assert run.activities("order")
    assert run.activities("handoff")[0]["text"].startswith("I'm sorry about this.")
    assert request_of(demo, john).intent == "order_status"


async def test_the_answer_that_did_not_help_is_not_given_again(demo):
    john = await demo.john()
    await john.ask("Where is ORD-1001?")
    run = await john.ask("Tracking hasn't moved in a week. Can I talk to a person?")
    assert (run.text, run.state["owner"]) == ("", "waiting")


async def test_three_failures_in_a_row_call_a_person_who_is_told_of_them(shop):
    shopper = await shop.visitor()
    assert await owners_after(shopper, *UNANSWERABLE) == ["bot", "bot", "waiting"]
    request = request_of(shop, shopper)
    assert (request.reason, request.attempts, request.intent) == ("failed", 3, "help")
    assert all(question in request.summary for question in UNANSWERABLE)


async def test_wrong_order_numbers_and_saying_that_it_did_not_help_count(shop):
    tries = ["Where is order 7771? x@example.com", "Where is order 7772?", "That doesn't help"]
    assert await owners_after(await shop.visitor(), *tries) == ["bot", "bot", "waiting"]


@pytest.mark.parametrize("message", ["that didn't help", "not helpful", "that wasn't helpful"])
async def test_saying_that_it_did_not_help_is_not_taken_for_thanks(shop, message):
    assert "I'm sorry" in (await (await shop.visitor()).ask(message)).text


async def test_staff_are_told_of_the_orders_that_came_up_last(shop):
    shopper = await sign_in(shop)
    for number in ("1001", "1002", "1003", "7771", "1001"):
        await shopper.ask(f"Where is order {number}?")
    await shopper.ask("I want a human")
    assert "Orders mentioned: 1003, 7771, 1001." in request_of(shop, shopper).summary


@pytest.mark.parametrize(
    "messages",
    [
        ["Do you sell kayaks?", "Do you sell canoes?", "Are surfboards in stock?", "Any pianos?"],
        ["Tell me a joke", "Who won the world cup?", "What's the capital of Peru?", "Sing a song"],
        [*UNANSWERABLE[:2], "How much is the Desk Lamp?", UNANSWERABLE[2]],
    ],
)
async def test_a_plain_no_small_talk_and_failures_apart_do_not(shop, messages):
    assert await owners_after(await shop.visitor(), *messages) == ["bot"] * 4


async def test_three_faults_call_a_person(demo, shopper, monkeypatch):
    monkeypatch.setattr(SearchProducts, "search", lambda *_: {}["fault"])
    assert await owners_after(shopper, *["Got any tents?"] * 3) == ["bot", "bot", "waiting"]
    assert request_of(demo, shopper).errors == ["internal"]


async def test_doubt_that_outlasts_a_clarifying_question_calls_a_person(demo, shopper):
    assert "Just so I get this right" in (await shopper.ask("status")).text
    run = await shopper.ask("wrong one")
    assert (run.state["owner"], run.text) == ("waiting", "")
    assert request_of(demo, shopper).reason == "unsure"


async def test_with_no_staff_no_one_is_promised(tmp_path):
    contact = '[{"id": "c", "title": "Contact support", "content": "Email help@acme.example."}]'
    async with order_shop(order_site(tmp_path, articles=contact)) as host:
        shopper = await host.visitor()
        run = await shopper.ask("I want to talk to a human")
        assert "help@acme.example" in run.text
        await owners_after(shopper, "You useless bot", *UNANSWERABLE)
        log = await whole(shopper.follow())
        assert (set(owners(log)), log.activities("handoff")) == ({"bot"}, [])


async def test_each_trigger_can_be_switched_off(tmp_path):
    async with order_shop(order_site(tmp_path, top='[handoff]\nwhen = ["angry"]')) as host:
        await first_admin(host)
        said = ["I want to talk to a human", *UNANSWERABLE, "You useless bot"]
        assert await owners_after(await host.visitor(), *said) == ["bot"] * 4 + ["waiting"]
        assert not (await host.http.get("/api/business")).json()["offersPerson"]


async def test_while_waiting_it_answers_what_it_is_sure_of_and_calls_no_one_again(shop):
    shopper = await waiting(shop)
    assert "$30" in (await shopper.ask("How much is the Desk Lamp?")).text
    for message in ["I want a human", "never mind", "You useless bot", *UNANSWERABLE]:
        run = await shopper.ask(message)
        assert (run.text, owners(run)) == ("Noted. Our team will see this too.", ["waiting"])
    assert len((await whole(shopper.follow())).activities("handoff")) == 1


async def test_a_withdrawn_request_leaves_an_open_card_open(shop):
    ana = await waiting(shop, await sign_in(shop))
    action = (await ana.ask("Cancel order 1001")).action
    path = f"/api/threads/{ana.thread}/handoff"
    stranger = await shop.visitor()
    assert (await ana.http.delete(path, headers=stranger.headers)).status_code == 404
    for _ in range(2):
        assert (await ana.http.delete(path, headers=ana.headers)).status_code == 204
    log = await whole(ana.follow())
    assert [notice["status"] for notice in log.activities("handoff")] == ["waiting", "withdrawn"]
    assert log.last["outcome"]["interrupts"][0]["id"] == action["id"]
    declined = await ana.send(ana.answer_body(action, approved=False))
    assert (declined.action["status"], owners(declined)) == ("declined", ["bot"])


@pytest.mark.parametrize("ending", ["hand-back", "resolve"])
async def test_a_chat_that_is_given_back_does_not_go_round_again(shop, dana, ending):
    shopper = await shop.visitor()
    await owners_after(shopper, *UNANSWERABLE)
    await say(dana, shopper, "We do none of those, sorry.")
    await do(dana, shopper, ending)
    said = [
        "Thanks for getting me a person",
        UNANSWERABLE[0],
        "Still a useless bot",
        "get me a human",
    ]
    assert await owners_after(shopper, *said) == ["bot", "bot", "bot", "waiting"]
    assert len({n["id"] for n in (await whole(shopper.follow())).activities("handoff")}) == 4


async def test_a_yes_calls_a_person_only_straight_after_the_offer(demo):
    offer = "I don't need to talk to a human"
    assert await owners_after(await demo.visitor(), offer, "Yes") == ["bot", "waiting"]
    assert await owners_after(await demo.visitor(), offer, "Got any tents?", "Yes") == ["bot"] * 3
