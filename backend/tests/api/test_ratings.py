import json

import pytest

from tests.support.deskhand import Shopper


@pytest.fixture
async def answered(shopper):
    await shopper.ask("Got any tents?", run="r1")
    return shopper


async def send(shopper, method, run="r1", **body):
    path = f"/api/threads/{shopper.thread}/ratings/{run}"
    headers = shopper.headers | {"Content-Type": "application/json"}
    return await shopper.http.request(method, path, content=json.dumps(body), headers=headers)


async def listed(shopper):
    return (await shopper.get(f"/api/threads/{shopper.thread}/ratings")).json()


async def test_a_rating_can_be_changed_and_taken_back(answered):
    await send(answered, "PUT", isHelpful=False, comment=" Too few. ")
    rating = {"runId": "r1", "isHelpful": False, "comment": "Too few."}
    assert await listed(answered) == {"ratings": [rating]}

    await send(answered, "PUT", isHelpful=True)
    assert await listed(answered) == {"ratings": [rating | {"isHelpful": True, "comment": ""}]}

    assert (await send(answered, "DELETE")).status_code == 204
    assert await listed(answered) == {"ratings": []}


async def test_only_the_owner_reaches_a_threads_ratings(demo, answered):
    await send(answered, "PUT", isHelpful=True)
    stranger = await demo.visitor()
    stranger.thread = answered.thread
    refusals = [
        (await send(stranger, "PUT", isHelpful=False)).json(),
        (await send(stranger, "DELETE")).json(),
        await listed(stranger),
    ]
    assert {refusal["error"]["code"] for refusal in refusals} == {"thread_not_found"}
    assert (await send(Shopper(demo.http, "made-up", answered.thread), "DELETE")).status_code == 401
    assert [rating["isHelpful"] for rating in (await listed(answered))["ratings"]] == [True]


async def test_a_run_id_belongs_to_its_thread(demo, answered):
    other = await demo.visitor()
    await other.ask("Hello", run="r1")
    await send(answered, "PUT", isHelpful=True)
    await send(other, "DELETE")
    assert await listed(other) == {"ratings": []}
    assert len((await listed(answered))["ratings"]) == 1


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("You charged 4111 1111 1111 1111 twice", "You charged [CARD] twice"),
        ("Card 4111 11\x0011 1111 1111\ud800", "Card [CARD]"),
        ("Write to ana@example.com about ORD-1001", "Write to [EMAIL] about ORD-1001"),
    ],
)
async def test_personal_data_is_masked_before_it_is_stored(answered, typed, stored):
    response = await send(answered, "PUT", isHelpful=False, comment=typed)
    assert response.json()["comment"] == stored
    assert (await listed(answered))["ratings"] == [response.json()]


@pytest.mark.parametrize(
    ("run", "body", "status", "code"),
    [
        ("r2", {"isHelpful": True}, 404, "run_not_found"),
        ("r1", {"isHelpful": "no"}, 422, "invalid_request"),
        ("r1", {"isHelpful": True, "comment": "a" * 1001}, 413, "comment_too_long"),
    ],
)
async def test_a_refusal_leaves_the_earlier_rating(answered, run, body, status, code):
    earlier = await send(answered, "PUT", isHelpful=False, comment="é" * 1000)
    response = await send(answered, "PUT", run, **body)
    assert (response.status_code, response.json()["error"]["code"]) == (status, code)
    assert (await listed(answered))["ratings"] == [earlier.json()]
