"""Builds the model that the environment names, or says what is missing."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Literal

from pydantic_ai.messages import InstructionPart, ModelMessage, ModelResponse
from pydantic_ai.models import Model, ModelRequestParameters, infer_model
from pydantic_ai.providers import infer_provider_class
from pydantic_ai.tools import ToolDefinition
from yarl import URL

from deskhand.agents.models.batching import OnText
from deskhand.agents.models.chat.model import ChatCompletionsModel
from deskhand.agents.models.relay import Relay, RelaySettings
from deskhand.agents.models.watchdog import ReplyLimits
from deskhand.business.environment import OPENAI_URL, Environment
from deskhand.kit.errors import SetupError

if TYPE_CHECKING:
    from deskhand.agents.models.provider_model import ProviderModel

_CHAT_COMPLETIONS_PROVIDERS = (None, "openai", "openai-chat")
_KEY_SUFFIXES = ("_KEY", "_TOKEN", "_SECRET")


@dataclass(frozen=True)
class ModelConnection:
    model: "ChatCompletionsModel | ProviderModel"
    description: str
    """For the start-up banner. It holds no secret."""
    others: Mapping[str, "ModelConnection"] = field(default_factory=dict)

    def to(self, model: str | None) -> "ModelConnection":
        """Another model of the same provider, or by default this one."""
        return self.others.get(model or "", self)

    async def ask(
        self,
        instructions: str,
        messages: list[ModelMessage],
        tools: Iterable[ToolDefinition] = (),
        on_text: OnText | None = None,
    ) -> ModelResponse:
        """The reply's visible text streams to `on_text`, which raises to end the request."""
        parameters = ModelRequestParameters(
            function_tools=list(tools), instruction_parts=[InstructionPart(instructions.strip())]
        )
        settings = RelaySettings(deskhand_on_text=on_text) if on_text else None
        # This fits them to the provider, and disarms text that looks like its control tokens.
        prepared = self.model.prepare_messages(messages, parameters)
        return await self.model.request(prepared, settings, parameters)

    async def aclose(self) -> None:
        for connection in (self, *self.others.values()):
            await connection.model.aclose()


def connect_model(
    environment: Environment,
    setting: Literal["model", "reviewer_model"] = "model",
    others: Iterable[str] = (),
) -> ModelConnection:
    """Makes no request, so a server that is down does not keep the shop from starting."""
    name, variable = getattr(environment, setting), f"DESKHAND_{setting.upper()}"
    if not name:
        raise SetupError(f"Set {variable} to the name of a language model.")
    connections = {other: _connect(other, variable, environment) for other in {*others} - {name}}
    return replace(_connect(name, variable, environment), others=connections)


def _connect(name: str, variable: str, environment: Environment) -> ModelConnection:
    if environment.provider in _CHAT_COMPLETIONS_PROVIDERS:
        return _connect_chat_completions(name, variable, environment)
    return _connect_provider(name, str(environment.provider), environment)


def _connect_chat_completions(
    name: str, variable: str, environment: Environment
) -> ModelConnection:
    key = _openai_key(environment)
    if not key and not environment.openai_base_url:
        raise SetupError(
            f"{variable} is set, but no model server is. Set OPENAI_API_KEY for OpenAI, "
            "OPENAI_BASE_URL for a compatible server, or DESKHAND_PROVIDER for another provider."
        )
    url = _server_url(environment.openai_base_url or OPENAI_URL)
    relay = _relay(environment, [key, url.password or ""])
    model = ChatCompletionsModel(name, url, key, relay)
    return ModelConnection(model, f"{name} at {url.origin()}")


def _openai_key(environment: Environment) -> str:
    key = environment.openai_api_key
    return key.get_secret_value().strip() if key else ""


def _server_url(text: str) -> URL:
    advice = SetupError("OPENAI_BASE_URL must be a full URL, such as http://localhost:11434/v1.")
    try:
        url = URL(text.strip())
    except ValueError:
        raise advice from None
    if url.scheme not in ("http", "https") or not url.host:
        raise advice
    return url


def _connect_provider(name: str, provider: str, environment: Environment) -> ModelConnection:
    # It brings all of the OpenAI SDK's types, which the raw stream does without.
    from deskhand.agents.models.provider_model import ProviderModel

    wrapped = _provider_model(name, provider)
    # Only the provider knows which of these it uses, so all are kept out of failures.
    keys = [value for variable, value in os.environ.items() if variable.endswith(_KEY_SUFFIXES)]
    model = ProviderModel(wrapped, _relay(environment, keys))
    return ModelConnection(model, f"{name} through {provider}")


def _provider_model(name: str, provider: str) -> Model:
    try:
        _require_known(provider)
        model = infer_model(f"{provider}:{name}")
    except SetupError:
        raise
    except ImportError as error:
        raise SetupError(f"DESKHAND_PROVIDER={provider} needs a package. {error}") from error
    except Exception as error:  # Each provider's SDK has its own error for a missing key.
        raise SetupError(f"DESKHAND_PROVIDER={provider} is not set up. {error}") from error
    if type(model).request_stream is Model.request_stream:
        raise SetupError(f"DESKHAND_PROVIDER={provider} cannot stream replies. Choose another.")
    return model


def _require_known(provider: str) -> None:
    try:
        infer_provider_class(provider)
    except ValueError:
        raise SetupError(
            f"DESKHAND_PROVIDER={provider} is not a pydantic-ai provider. Use a name such as "
            "anthropic, google or groq, or unset it and give OPENAI_BASE_URL."
        ) from None


def _relay(environment: Environment, secrets: list[str]) -> Relay:
    silence = environment.model_timeout
    # A longer time-out means a slow model, whose whole reply needs longer too.
    limits = ReplyLimits(silence_seconds=silence, total_seconds=max(120, 6 * silence))
    return Relay(limits, secrets)
