"""How Deskhand proves to a business's server who it is, and whom it calls for."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field

from deskhand.agents.team.toolsets import Caller
from deskhand.business.settings import setting_error
from deskhand.business.team import RemoteSettings
from deskhand.identity.customers import ALGORITHM, SHORTEST_SECRET
from deskhand.identity.headers import IDENTITY_HEADER

# A call may last two minutes, and one of its later requests must still be believed.
_SECONDS = 180


@dataclass(frozen=True)
class Credentials:
    token: str | None = field(repr=False)
    secret: str | None = field(repr=False)

    def headers(self, caller: Caller | None, audience: str | None = None) -> dict[str, str]:
        """A guest has no identity to send."""
        import jwt

        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        if self.secret and caller and caller.customer_id is not None:
            headers[IDENTITY_HEADER] = jwt.encode(_claims(caller, audience), self.secret, ALGORITHM)
        return headers


def credentials_for(
    settings: RemoteSettings, table: str, read_secret: Callable[[str], str | None]
) -> Credentials:
    """`table` is where the settings stand, as in `toolsets.bank`. Raises SetupError."""

    def read(setting: str, variable: str | None) -> str | None:
        value = read_secret(variable) if variable else None
        if variable and not value:
            raise setting_error(f"{table}.{setting}", f"{variable} is not set")
        return value

    token = read("token_env", settings.token_env)
    secret = read("identity_secret_env", settings.identity_secret_env)
    if token and not (token.isascii() and token.isprintable() and token == token.strip()):
        cause = f"{settings.token_env} holds a character that a header cannot"
        raise setting_error(f"{table}.token_env", cause)
    if secret and len(secret.encode()) < SHORTEST_SECRET:
        cause = f"{settings.identity_secret_env} needs at least {SHORTEST_SECRET} characters"
        raise setting_error(f"{table}.identity_secret_env", cause)
    return Credentials(token, secret)


def _claims(caller: Caller, audience: str | None) -> dict[str, object]:
    claims = {
        "sub": caller.customer_id,
        "email": caller.email,
        "name": caller.name,
        "aud": audience,
        "exp": int(time.time()) + _SECONDS,
    }
    return {name: value for name, value in claims.items() if value is not None}
