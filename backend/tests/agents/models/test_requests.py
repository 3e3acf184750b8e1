"""What an OpenAI-compatible server is sent."""

import pytest
from pydantic_ai.messages import (
    ModelRequest,
    ModelResponse,
    SystemPromptPart,
    ToolCallPart,
    ToolReturnPart,
    UserPromptPart,
)

from deskhand.agents.models import ModelFailure
from tests.support.model_server import serve_model


@pytest.fixture
def provider():
    return None


def looked_up_ahead():
    return [
        ModelRequest([SystemPromptPart("You work for Acme."), UserPromptPart("Any tents?")]),
        ModelResponse([ToolCallPart("look_up", {"query": "tents"}, "ahead")]),
        ModelRequest([ToolReturnPart("look_up", {"found": 2}, "ahead")]),
    ]


async def test_a_look_up_made_ahead_takes_one_plain_request(chat, server):
    server.queue({"text": "Two."})
    await chat.ask(None, message_history=looked_up_ahead(), instructions="Cite sources.")
    [request] = server.requests
    function = {"name": "look_up", "arguments": '{"query":"tents"}'}
    assert request["messages"] == [
        {"role": "system", "content": "You work for Acme.\n\nBe brief.\n\nCite sources."},
        {"role": "user", "content": "Any tents?"},
        {
            "role": "assistant",
            "content": "",
            "tool_calls": [{"id": "ahead", "type": "function", "function": function}],
        },
        {"role": "tool", "tool_call_id": "ahead", "content": '{"found":2}'},
    ]
    assert request["tools"][0]["function"]["description"] == "Find a product."
    assert request["stream_options"] == {"include_usage": True}


async def test_gemini_is_told_that_a_call_made_ahead_has_no_signature(open_chat, server):
    server.queue({"text": "Two."})
    await open_chat(model="gemini-3-flash").ask(None, message_history=looked_up_ahead())
    [call] = server.requests[0]["messages"][2]["tool_calls"]
    assert call["extra_content"]["google"]["thought_signature"].startswith("skip_")


async def test_a_setting_that_the_model_requires_is_sent(chat, server):
    server.queue({"text": "Two."})
    await chat.ask(settings={"extra_body": {"reasoning_effort": "none"}})
    assert server.requests[0]["reasoning_effort"] == "none"


async def test_a_lone_surrogate_in_the_question_is_not_sent(chat, server):
    server.queue({"text": "Two."})
    await chat.ask("Tents\ud83d")
    assert server.requests[0]["messages"][-1]["content"] == "Tents?"


async def test_a_local_server_needs_no_key(open_chat, server):
    server.queue({"text": "Two."})
    assert (await open_chat(openai_api_key=None).ask()).output == "Two."
    assert "authorization" not in server.headers[0]


async def test_a_password_in_the_address_takes_the_place_of_the_key(open_chat, server):
    server.queue({"text": "Two."})
    await open_chat(openai_base_url=server.base_url.replace("//", "//me:secret@") + "/").ask()
    assert server.headers[0]["authorization"] == "Basic bWU6c2VjcmV0"


@pytest.mark.parametrize("is_exempt", [False, True])
async def test_the_environments_proxy_is_used(open_chat, server, monkeypatch, is_exempt):
    async with serve_model() as proxy:
        monkeypatch.setenv("http_proxy", proxy.base_url.removesuffix("/v1"))
        monkeypatch.setenv("no_proxy", "127.0.0.1" if is_exempt else "")
        server.queue({"text": "Direct."})
        proxy.queue({"text": "Proxied."})
        assert (await open_chat().ask()).output == ("Direct." if is_exempt else "Proxied.")


@pytest.mark.parametrize(
    ("start", "shown"), [("http://", None), ("", None), ("http://me:secret@", "Basic bWU6c2VjcmV0")]
)
async def test_a_proxy_is_not_offered_the_models_key(open_chat, monkeypatch, start, shown):
    async with serve_model() as proxy:
        monkeypatch.setenv("http_proxy", start + proxy.base_url.split("/")[2])
        monkeypatch.setenv("no_proxy", "")
        proxy.queue({"text": "Proxied."})
        await open_chat().ask()
    assert proxy.headers[0].get("proxy-authorization") == shown


async def test_a_proxys_refusal_does_not_quote_its_password(open_chat, server, monkeypatch):
    monkeypatch.setenv("https_proxy", "http://me:hunter2@" + server.base_url.split("/")[2])
    monkeypatch.setenv("no_proxy", "")
    with pytest.raises(ModelFailure, match="404") as raised:
        await open_chat(openai_base_url=server.base_url.replace("http", "https")).ask()
    assert "hunter2" not in str(raised.value)
