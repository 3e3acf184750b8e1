"""Staff at work in the inbox."""

from benchmarks.serving.caller import CONSOLE, Caller, unique
from benchmarks.serving.shoppers import ASKING_FOR_A_PERSON
from benchmarks.wide.table import expect

_THREAD = "/threads/{thread_id}"


def browse(call: Caller) -> None:
    for name in "waiting", "mine", "team", "closed", "bot":
        page = call.staff("GET /inbox", case=name, list=name)
        expect(page["conversations"], name)
    page = call.staff("GET /inbox", case="second page", list="bot", after=page["next"])
    expect(page["conversations"], page)
    expect((overview := call.staff("GET /inbox/overview"))["counts"]["waiting"], overview)
    call.follow(f"{CONSOLE}/inbox/changes", call.served.as_admin, "data:")


def search(call: Caller) -> None:
    about, number = (
        call.writer.subject(),
        call.writer.randrange(call.installation.size.conversations),
    )
    for case, words in {
        "a common word": "the",
        "two words": f"{about['material']} {about['kind']}",
        "the start of a word": about["city"][:4],
        "an email address": f"c{number - number % 3}@example.com",
        "an order number": f"ORD-{500_000 + number}",
    }.items():
        expect(call.staff("GET /inbox", case=case, q=words)["conversations"], words)
    expect(not call.staff("GET /inbox", case="no match", q="the qzqzq")["conversations"], "a match")


def read(call: Caller) -> None:
    customer = call.order("delivered").customer
    asked = call.chat(call.served.as_shopper(customer), message="Where is my order?")
    thread = {"thread_id": asked["thread_id"]}
    expect((details := call.staff(f"GET {_THREAD}", **thread))["orders"], details)
    call.follow(f"{CONSOLE}{_THREAD}/events", call.served.as_admin, "RUN_FINISHED", **thread)
    expect((offer := call.staff(f"POST {_THREAD}/suggestion", **thread))["text"], offer)


def reply(call: Caller) -> None:
    asked = call.chat(call.served.as_shopper(), message=ASKING_FOR_A_PERSON)
    thread, words = {"thread_id": asked["thread_id"]}, call.writer.fill("Hello, I'm {person}.")
    call.staff(f"POST {_THREAD}/claim", **thread)
    call.staff(f"POST {_THREAD}/reply", {"text": words, "lastEventId": 0, "force": True}, **thread)
    call.staff(f"POST {_THREAD}/note", {"text": "Ask the warehouse."}, **thread)
    call.staff(f"POST {_THREAD}/hand-back", **thread)
    colleague = next(one for one in call.peek("/team")["members"] if one["role"] == "agent")
    call.staff(f"POST {_THREAD}/assign", {"memberId": colleague["id"]}, **thread)
    call.staff(f"POST {_THREAD}/resolve", **thread)
    expect((details := call.peek(_THREAD.format(**thread)))["box"] == "closed", details)


def decide(call: Caller) -> None:
    order = call.order("processing")
    own = call.served.as_shopper(order.customer)
    asked = call.chat(own, message=f"Please cancel order {order.id}")
    approval = {"thread_id": asked["thread_id"], "approve": asked["action"]["id"]}
    told = call.send("POST /api/chat", own, approval, "approval").json()
    expect(told["action"]["status"] == "requested", told)
    expect(order.id in str(waiting := call.staff("GET /requests")), waiting)
    call.staff("POST /requests/{action_id}", {"status": "done"}, action_id=approval["approve"])


def save_replies(call: Caller) -> None:
    draft = {"title": unique(), "text": "Thanks for waiting."}
    saved = call.staff("POST /saved-replies", draft)
    expect(saved in call.staff("GET /saved-replies"), saved)
    call.staff("PUT /saved-replies/{reply_id}", draft | {"text": "Hello."}, reply_id=saved["id"])
    call.staff("DELETE /saved-replies/{reply_id}", reply_id=saved["id"])
