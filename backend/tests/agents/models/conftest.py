import asyncio

import pytest
from pydantic_ai import Agent

from deskhand.agents.models import connect_model
from deskhand.business.environment import Environment
from tests.support.model_server import WAIT_LIMIT, serve_model

KEY = "sk-test-0123456789"


class Chat:
    """A real agent with one tool, and a record of what its listener and its tool were given."""

    key = KEY

    def __init__(self, connection):
        self.connection = connection
        self.batches = []
        self.looked_up = []
        self.agent = Agent(instructions="Be brief.", tools=[self.look_up])
        self._heard = asyncio.Event()

    @property
    def text(self):
        return "".join(self.batches)

    async def look_up(self, query: str = "anything") -> str:
        """Find a product."""
        self.looked_up.append(query)
        return f"Found {query}."

    async def ask(self, question="Any tents?", on_text=None, settings=None, **options):
        settings = {"deskhand_on_text": on_text or self._listen} | (settings or {})
        model = self.connection.model
        return await self.agent.run(question, model=model, model_settings=settings, **options)

    async def heard(self, text):
        async with asyncio.timeout(WAIT_LIMIT):
            while self.text != text:
                self._heard.clear()
                await self._heard.wait()

    def _listen(self, batch):
        self.batches.append(batch)
        self._heard.set()


@pytest.fixture(autouse=True)
def no_outside_settings(monkeypatch):
    for name in (
        "OPENAI_API_KEY",
        "OPENAI_BASE_URL",
        "DESKHAND_PROVIDER",
        "DESKHAND_MODEL_TIMEOUT",
    ):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr("deskhand.agents.models.relay.FIRST_PAUSE_SECONDS", 0)


@pytest.fixture
async def server():
    async with serve_model() as server:
        yield server


@pytest.fixture(params=[None, "vllm"], ids=["chat-completions", "provider"])
def provider(request):
    """Both paths, unless a test file says otherwise."""
    return request.param


@pytest.fixture
async def open_chat(server, provider, monkeypatch):
    monkeypatch.setenv("VLLM_BASE_URL", server.base_url)
    monkeypatch.setenv("VLLM_API_KEY", KEY)
    chats = []

    def open_chat(**settings):
        usual = {"model": "scripted", "openai_base_url": server.base_url, "openai_api_key": KEY}
        environment = Environment(provider=provider, **usual | settings)
        chats.append(Chat(connect_model(environment)))
        return chats[-1]

    yield open_chat
    for chat in chats:
        await chat.connection.aclose()


@pytest.fixture
def chat(open_chat):
    return open_chat()
