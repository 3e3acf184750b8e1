"""Settings that come from the environment, because they are secret or differ between machines."""

import os
from ipaddress import ip_network
from typing import Annotated

from pydantic import (
    AnyUrl,
    Field,
    HttpUrl,
    IPvAnyNetwork,
    SecretStr,
    UrlConstraints,
    ValidationError,
    field_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from deskhand.kit.errors import SetupError
from deskhand.kit.telemetry.settings import traces_endpoint

SmtpUrl = Annotated[AnyUrl, UrlConstraints(allowed_schemes=["smtp", "smtps"], host_required=True)]

OPENAI_URL = "https://api.openai.com/v1"
_SHORTEST_TOKEN = 16
_LOOPBACK = ip_network("127.0.0.0/8"), ip_network("::1")


class Environment(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="DESKHAND_", env_ignore_empty=True, populate_by_name=True
    )

    model: str | None = None
    reviewer_model: str | None = None
    """Reviews answers. It is reached as `model` is."""
    provider: str | None = None
    model_timeout: float = Field(20, gt=0)
    """Seconds of silence after which a model request is given up."""
    openai_api_key: SecretStr | None = Field(None, validation_alias="OPENAI_API_KEY")
    openai_base_url: str | None = Field(None, validation_alias="OPENAI_BASE_URL")
    database_url: str | None = None
    replica_timeout: float = Field(8, ge=1, le=600)
    """Seconds of silence after which other replicas take this one for dead."""
    drain_seconds: float | None = Field(None, ge=0, le=600)
    """How long live answers may go on after SIGTERM."""
    qdrant_url: HttpUrl | None = None
    qdrant_api_key: SecretStr | None = None
    embedder_api_key: SecretStr | None = None
    identity_secret: SecretStr | None = None
    smtp_url: SmtpUrl | None = Field(None, repr=False)
    mail_from: str | None = None
    public_url: HttpUrl | None = None
    webhook_url: HttpUrl | None = Field(None, repr=False)
    webhook_secret: SecretStr | None = None
    shop_key: SecretStr | None = None
    shop_secret: SecretStr | None = None
    shop_token: SecretStr | None = None
    shop_webhook_secret: SecretStr | None = None
    trusted_proxies: Annotated[tuple[IPvAnyNetwork, ...], NoDecode] = _LOOPBACK
    """Whose word is taken for the client's address, and for the scheme."""
    log_runs: bool = False
    metrics_token: SecretStr | None = None
    traces_endpoint: str | None = Field(None, repr=False)
    """Worked out from the standard OTEL_ variables."""

    @property
    def public_origin(self) -> str | None:
        """What links begin with. It has no closing slash."""
        return str(self.public_url).rstrip("/") if self.public_url else None

    @field_validator("public_url")
    @classmethod
    def _is_an_origin(cls, url: HttpUrl | None) -> HttpUrl | None:
        if url and (url.path != "/" or url.query or url.fragment or url.username):
            raise ValueError("give only a scheme and a host, as in https://help.example.com")
        return url

    @field_validator("metrics_token")
    @classmethod
    def _is_hard_to_guess(cls, token: SecretStr | None) -> SecretStr | None:
        if token is not None and len(token) < _SHORTEST_TOKEN:
            raise ValueError(f"give at least {_SHORTEST_TOKEN} characters")
        return token

    @field_validator("trusted_proxies", mode="before")
    @classmethod
    def _lists_networks(cls, given: object) -> object:
        if not isinstance(given, str):
            return given
        networks = [] if given == "none" else list(map(ip_network, given.replace(",", " ").split()))
        if any(network.prefixlen == 0 for network in networks):
            raise ValueError("with every address trusted, any client could choose its own")
        return networks


def revealed(secret: SecretStr | None) -> str | None:
    return secret.get_secret_value() if secret else None


def read_environment() -> Environment:
    try:
        return Environment(traces_endpoint=traces_endpoint(os.environ))
    except ValidationError as error:
        first = error.errors()[0]
        cause = first["msg"].removeprefix("Value error, ")
        raise SetupError(f"DESKHAND_{str(first['loc'][0]).upper()}: {cause}.") from error
