"""What a shopper's page calls."""

from collections.abc import Callable
from typing import NamedTuple

from benchmarks.serving.caller import Caller, Headers, unique
from benchmarks.wide.business import articles, products
from benchmarks.wide.server import identity_of
from benchmarks.wide.table import expect
from deskhand.conversations.links import issue_link
from deskhand.handoff.records import handoffs

ASKING_FOR_A_PERSON = "I want to talk to a person"
_THREAD = "/api/threads/{thread_id}"
_TRIES = 6


class Question(NamedTuple):
    text: str
    headers: Headers
    sign: str
    """What a right answer holds."""


Asking = Callable[[Caller], Question]


def _product(call: Caller) -> Question:
    return Question(call.writer.product_question(), call.served.as_shopper(), '"kind":"product"')


def _policy(call: Caller) -> Question:
    return Question(call.writer.policy_question(), call.served.as_shopper(), '"kind":"article"')


def _order(call: Caller) -> Question:
    order = call.order("shipped")
    text = call.writer.ask(f"where is my order {order.id}", f"has {order.id} shipped yet")
    return Question(text, call.served.as_shopper(order.customer), f"1Z999AA10{order.id[4:]}")


def _purchases(call: Caller) -> Question:
    order = call.order("delivered")
    text = call.writer.ask(f"when did I buy the {order.items[0].name}")
    return Question(text, call.served.as_shopper(order.customer), "Your latest purchase")


def _change(call: Caller) -> Question:
    order = call.order("processing")
    text = call.writer.ask(f"can you cancel order {order.id}", f"I want to cancel {order.id}")
    return Question(text, call.served.as_shopper(order.customer), '"status":"pending"')


def _handoff(call: Caller) -> Question:
    return Question(ASKING_FOR_A_PERSON, call.served.as_shopper(), '"waiting"')


TURNS: dict[str, Asking] = {
    "a product": _product,
    "a policy": _policy,
    "an order": _order,
    "past purchases": _purchases,
    "an order change": _change,
    "a handoff": _handoff,
}


def take_turns(asking: Asking, call: Caller) -> None:
    """Not every made-up question has an answer, so one that gets none is followed by another."""
    for send in _by_json, _by_stream:
        questions = (asking(call) for _ in range(_TRIES))
        expect(any(q.sign in send(call, q) for q in questions), f"no answer in {call.group}")


def _by_json(call: Caller, question: Question) -> str:
    return call.send("POST /api/chat", question.headers, {"message": question.text}).text


def _by_stream(call: Caller, question: Question) -> str:
    told = call.send("POST /api/agent", question.headers, _run_input(unique(), question.text)).text
    expect("RUN_FINISHED" in told, told)
    return told


def _run_input(thread_id: str, text: str) -> dict[str, object]:
    message = {"id": unique(), "role": "user", "content": text}
    return {"threadId": thread_id, "runId": "r1", "messages": [message]}


def arrive(call: Caller) -> None:
    size, customer = call.installation.size, call.order("delivered").customer
    for route in "GET /healthz", "GET /readyz":
        call.send(route, {})
    expect(call.send("GET /api/business", {}).json()["name"], "no name")
    call.send("POST /api/visitors", {}, {}, "guest")
    made = call.send("POST /api/visitors", {}, {"identity": identity_of(customer)}, "customer")
    own = {"Authorization": f"Bearer {made.json()['token']}"}
    expect(str(customer.email) in (me := call.send("GET /api/visitors/me", own).text), me)
    product, article = call.writer.choice(products(size)), call.writer.choice(articles(size))
    shown = call.send("GET /api/products/{product_id}", own, product_id=product.id).json()
    expect(shown["name"] == product.name, shown)
    shown = call.send("GET /api/articles/{article_id}", own, article_id=article["id"]).json()
    expect(shown["title"] == article["title"], shown)
    call.send("DELETE /api/visitors/me", own)


def look_back(call: Caller) -> None:
    own, thread = call.served.as_shopper(), {"thread_id": unique()}
    run = _run_input(thread["thread_id"], call.writer.policy_question())
    call.served.http.post("/api/agent", json=run, headers=own).raise_for_status()
    expect(thread["thread_id"] in (told := call.send("GET /api/threads", own).text), told)
    call.follow(f"{_THREAD}/events", own, "RUN_FINISHED", **thread)
    opinion = {"isHelpful": False, "comment": "That was not what I asked."}
    call.send(f"PUT {_THREAD}/ratings/{{run_id}}", own, opinion, run_id="r1", **thread)
    expect(
        "what I asked" in (told := call.send(f"GET {_THREAD}/ratings", own, **thread).text), told
    )
    call.send(f"DELETE {_THREAD}/ratings/{{run_id}}", own, run_id="r1", **thread)
    call.send(f"POST {_THREAD}/cancel", own, **thread)


def wait_for_staff(call: Caller) -> None:
    own = call.served.as_shopper()
    thread = {"thread_id": call.chat(own, message=ASKING_FOR_A_PERSON)["thread_id"]}
    # Replies by email are offered once the wait has grown long.
    late = handoffs.update().filter_by(**thread).values(is_late=True)
    call.database.run_now(lambda db: db.execute(late))
    call.send(f"PUT {_THREAD}/email", own, {"email": f"{unique()}@example.com"}, **thread)
    call.send(f"POST {_THREAD}/email/confirm", own, {"code": call.mail.code}, **thread)
    call.send(f"POST {_THREAD}/seen", own, {"eventId": 1}, **thread)
    link = {"token": call.database.run_now(issue_link, thread["thread_id"])}
    opened = call.send("POST /api/links", call.served.as_shopper(), link).json()
    expect(opened["threadId"] == thread["thread_id"], opened)
    call.send(f"DELETE {_THREAD}/email", own, **thread)
    call.send(f"DELETE {_THREAD}/handoff", own, **thread)
