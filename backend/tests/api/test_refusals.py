import json

import pytest

from tests.support.deskhand import refusal, serving
from tests.support.shops import write_shop

JSON = {"Content-Type": "application/json"}


def cause(response):
    return response.json()["error"]["message"]


@pytest.mark.parametrize("path", ["/api/agent", "/api/chat", "/api/visitors"])
async def test_malformed_json(shopper, path):
    response = await shopper.http.post(path, content='{"a": ', headers=shopper.headers | JSON)
    assert refusal(response) == (400, "malformed_json")
    assert "character 6" in cause(response)


@pytest.mark.parametrize("content", [b"\xff\xfe{", b"[" * 100_000], ids=["bytes", "depth"])
async def test_json_that_cannot_be_decoded(shopper, content):
    response = await shopper.http.post("/api/chat", content=content, headers=shopper.headers | JSON)
    assert refusal(response) == (400, "malformed_json")


async def test_a_body_that_is_not_declared_as_json(shopper):
    response = await shopper.http.post("/api/chat", data={"message": "hi"}, headers=shopper.headers)
    assert refusal(response) == (415, "not_json")


async def test_a_missing_field_is_named(shopper):
    response = await shopper.post("/api/agent", {"threadId": "t", "messages": []})
    assert refusal(response) == (422, "invalid_request")
    assert "runId" in cause(response)


@pytest.mark.parametrize("text", ["", " \n\t", "\u200b", "\x00"])
async def test_an_empty_message(shopper, text):
    assert refusal(await shopper.post("/api/agent", shopper.body(text))) == (422, "empty_message")
    assert refusal(await shopper.post("/api/chat", {"message": text})) == (422, "empty_message")
    assert (await shopper.get("/api/threads")).json() == {"threads": []}


async def test_an_oversized_message_or_body(shopper):
    response = await shopper.post("/api/agent", shopper.body("a" * 2001))
    assert refusal(response) == (413, "message_too_long")
    assert "2,000" in cause(response)
    response = await shopper.post("/api/chat", {"message": "a" * 2_000_001})
    assert refusal(response) == (413, "body_too_large")
    assert (await shopper.ask("a" * 2000)).last["type"] == "RUN_FINISHED"


async def test_a_body_of_undeclared_size_is_limited_too(shopper):
    async def pieces():
        for _ in range(21):
            yield b" " * 100_000

    response = await shopper.http.post(
        "/api/chat", content=pieces(), headers=shopper.headers | JSON
    )
    assert refusal(response) == (413, "body_too_large")
    assert "2,000,000" in cause(response)


async def test_half_an_emoji_does_not_fail_the_turn(shopper):
    content = json.dumps({"message": "got tents? \ud83c"})
    response = await shopper.http.post("/api/chat", content=content, headers=shopper.headers | JSON)
    assert "Alpine" in response.json()["reply"]


@pytest.mark.parametrize("thread", ["", "a/b", "..", "x" * 129])
async def test_an_unusable_id(shopper, thread):
    response = await shopper.post("/api/agent", shopper.body("hi") | {"threadId": thread})
    assert refusal(response) == (422, "bad_id")


async def test_attachments_and_stray_resumes(shopper):
    image = {"type": "image", "source": {"type": "url", "value": "https://example.com/a.png"}}
    response = await shopper.post("/api/agent", shopper.body([image]))
    assert refusal(response) == (422, "unsupported_content")
    resume = {"resume": [{"interruptId": "i", "status": "resolved"}]}
    response = await shopper.post("/api/agent", shopper.body("hi") | resume)
    assert refusal(response) == (422, "nothing_to_resume")


@pytest.mark.parametrize(
    ("headers", "code"), [({}, "missing_token"), ({"Authorization": "Bearer no"}, "bad_token")]
)
@pytest.mark.parametrize(
    "route",
    [
        "POST /api/agent",
        "POST /api/chat",
        "GET /api/threads",
        "GET /api/threads/t/events",
        "POST /api/threads/t/cancel",
        "GET /api/articles/KB001",
        "GET /api/visitors/me",
    ],
)
async def test_a_missing_or_bad_token(demo, route, headers, code):
    response = await demo.http.request(*route.split(), json={}, headers=headers)
    assert refusal(response) == (401, code)


async def test_someone_elses_thread(demo, shopper):
    await shopper.ask("Got any tents?", run="theirs")
    stranger = await demo.visitor()
    stranger.thread = shopper.thread
    for response in [
        await stranger.post("/api/agent", stranger.body("hi")),
        await stranger.post("/api/agent", stranger.body("hi", run="theirs")),
        await stranger.post("/api/chat", {"message": "hi", "thread_id": shopper.thread}),
        await stranger.get(f"/api/threads/{shopper.thread}/events"),
        await stranger.cancel(),
    ]:
        assert refusal(response) == (404, "thread_not_found")
    assert (await stranger.get("/api/threads")).json() == {"threads": []}


async def test_rate_limits_say_when_to_retry_and_spare_replays(tmp_path):
    site = write_shop(tmp_path, "[limits]\nmessages_per_minute = 1\nnew_visitors_per_minute = 1")
    async with serving(site) as host:
        shopper = await host.visitor()
        first = await shopper.ask("hi", run="first")
        assert await shopper.ask("hi", run="first") == first
        for response in [
            await shopper.post("/api/agent", shopper.body("hi")),
            await host.http.post("/api/visitors", json={}),
        ]:
            assert refusal(response) == (429, "rate_limited")
            assert 1 <= int(response.headers["Retry-After"]) <= 60
