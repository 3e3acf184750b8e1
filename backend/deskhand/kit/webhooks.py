"""Posts events to the operator's endpoint, signed as Standard Webhooks prescribes."""

import asyncio
import base64
from datetime import UTC, datetime

import httpx2
from standardwebhooks import Webhook

from deskhand.kit.errors import SetupError

_TIMEOUT_SECONDS = 15
_SHORTEST_KEY = 24


class WebhookError(SetupError):
    """The message leaves out the URL, which is often a secret itself."""


class Endpoint:
    def __init__(self, url: str, secret: str | None) -> None:
        self._url = url
        self._signer = Webhook(_key(secret or ""))

    async def post(self, message_id: str, body: str) -> None:
        now = datetime.now(UTC)
        headers = {
            "content-type": "application/json",
            "webhook-id": message_id,
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": self._signer.sign(message_id, now, body),
        }
        try:
            status = await asyncio.wait_for(self._status(body, headers), _TIMEOUT_SECONDS)
        except (httpx2.HTTPError, TimeoutError) as error:
            raise WebhookError(f"The webhook failed ({type(error).__name__}).") from error
        if not httpx2.codes.is_success(status):
            raise WebhookError(f"The webhook answered with status {status}.")

    async def _status(self, body: str, headers: dict[str, str]) -> int:
        # Making a client reads every trusted certificate, which would hold up the chats.
        client = await asyncio.to_thread(httpx2.AsyncClient, timeout=None, follow_redirects=False)
        async with client, client.stream("POST", self._url, content=body, headers=headers) as reply:
            return reply.status_code


def _key(secret: str) -> bytes:
    try:
        key = base64.b64decode(secret.removeprefix("whsec_"), validate=True)
    except ValueError:
        key = b""
    if len(key) < _SHORTEST_KEY:
        raise SetupError(
            f"DESKHAND_WEBHOOK_SECRET must be at least {_SHORTEST_KEY} random bytes in base64. "
            "`echo whsec_$(openssl rand -base64 32)` makes one."
        )
    return key
