"""A model server behind TLS, on the event loop that `deskhand serve` uses."""

import asyncio
import json
import ssl
from contextlib import aclosing

import pytest
from pydantic_ai.messages import ModelRequest

from deskhand.agents.models import ModelFailure, connect_model
from deskhand.business.environment import Environment
from tests.support.certificates import write_certificate
from tests.support.model_server import HOST, chunk

uvloop = pytest.importorskip("uvloop")


def event(text, finish_reason=None):
    return f"data: {json.dumps(chunk({'content': text}, finish_reason))}\n\n".encode()


async def ask_one_that_hangs_up(certificate, is_chunked=False):
    """It ends its reply and its connection together, between ticks, and with no closing chunk."""
    heard = asyncio.Event()

    async def answer(reader, writer):
        def send(data):
            writer.write(b"%x\r\n%s\r\n" % (len(data), data) if is_chunked else data)

        await reader.readuntil(b"include_usage")
        framing = b"Transfer-Encoding: chunked" if is_chunked else b"Connection: close"
        writer.write(b"HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\n%s\r\n\r\n" % framing)
        send(event("We have "))
        await heard.wait()
        send(event("two.", "stop") + b"data: [DONE]\n\n")
        await asyncio.sleep(0.01)
        writer.transport.abort()

    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(*certificate)
    async with await asyncio.start_server(answer, HOST, 0, ssl=context) as server:
        url = f"https://{HOST}:{server.sockets[0].getsockname()[1]}/v1"
        async with aclosing(connect_model(Environment(model="m", openai_base_url=url))) as model:
            question = [ModelRequest.user_text_prompt("Any tents?")]
            return await model.ask("Be brief.", question, on_text=lambda _: heard.set())


@pytest.fixture
def certificate(tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", HOST)
    return write_certificate(tmp_path)


@pytest.mark.parametrize("is_chunked", [False, True])
def test_the_last_words_before_a_hang_up_are_not_lost(certificate, monkeypatch, is_chunked):
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate[0]))
    assert uvloop.run(ask_one_that_hangs_up(certificate, is_chunked)).text == "We have two."


def test_an_unknown_certificate_is_refused(certificate):
    with pytest.raises(ModelFailure, match="certificate"):
        uvloop.run(ask_one_that_hangs_up(certificate))
