"""A pydantic-ai model over the raw stream, with no object built for a token."""

import asyncio
from contextlib import suppress
from functools import partial

import aiohttp
from pydantic_ai.messages import ModelMessage, ModelResponse
from pydantic_ai.models import Model, ModelRequestParameters
from pydantic_ai.settings import ModelSettings
from yarl import URL

from deskhand.agents.models.chat.completion import Completion
from deskhand.agents.models.chat.endpoint import Endpoint
from deskhand.agents.models.chat.piling import letting_pile_up
from deskhand.agents.models.chat.request_body import request_body
from deskhand.agents.models.chat.sse import EventDecoder
from deskhand.agents.models.relay import Relay
from deskhand.agents.models.reply import Reply
from deskhand.agents.models.tracing import traced

DRAIN_SECONDS = 0.1
READ_BYTES = 16_384
BACKLOG_BYTES = READ_BYTES // 2
"""After a read this large more is probably waiting, so nothing is left to pile up."""


class ChatCompletionsModel(Model):
    def __init__(self, name: str, base_url: URL, api_key: str, relay: Relay) -> None:
        super().__init__(settings=_required_settings(name, base_url))
        self._name = name
        self._base_url = str(base_url)
        self._relay = relay
        self._endpoint = Endpoint(base_url, api_key)

    @property
    def model_name(self) -> str:
        return self._name

    @property
    def system(self) -> str:
        return "openai"

    @property
    def base_url(self) -> str:
        return self._base_url

    async def request(
        self,
        messages: list[ModelMessage],
        model_settings: ModelSettings | None,
        model_request_parameters: ModelRequestParameters,
    ) -> ModelResponse:
        settings, parameters = self.prepare_request(model_settings, model_request_parameters)
        body = request_body(self._name, messages, settings or {}, parameters)
        read = partial(self._read, body)
        return await traced(self, self._relay.request(read, messages, settings))

    async def aclose(self) -> None:
        await self._endpoint.aclose()

    async def _read(self, body: bytes, reply: Reply) -> ModelResponse:
        async with self._endpoint.stream(body) as response:
            completion = await _read_completion(response, reply)
        return completion.response(self._name, self.system)


def _required_settings(name: str, base_url: URL) -> ModelSettings | None:
    """OpenAI's newer models take tools over this protocol only with their reasoning off."""
    if not (base_url.host or "").endswith(".openai.com"):
        return None
    from pydantic_ai.providers.openai import OpenAIProvider  # It loads the whole SDK.

    profile = OpenAIProvider.model_profile(name) or {}
    if profile.get("openai_chat_function_tools_require_reasoning_off"):
        return {"extra_body": {"reasoning_effort": "none"}}
    return None


async def _read_completion(response: aiohttp.ClientResponse, reply: Reply) -> Completion:
    decoder, completion = EventDecoder(), Completion(reply)
    received = await response.content.read(READ_BYTES)
    while received:
        completion.read(decoder.feed(received))
        if completion.is_done:
            await _drain(response)
            return completion
        if reply.is_under_way and len(received) < BACKLOG_BYTES:
            with letting_pile_up(response, READ_BYTES) as release:
                reply.call_on_tick(release)
                received = await response.content.read(READ_BYTES)
        else:
            received = await response.content.read(READ_BYTES)
    completion.read(decoder.finish())
    return completion


async def _drain(response: aiohttp.ClientResponse) -> None:
    """A connection is used again only if its body was read to the end."""
    with suppress(TimeoutError, aiohttp.ClientError):
        async with asyncio.timeout(DRAIN_SECONDS):
            while await response.content.read(READ_BYTES):
                pass
