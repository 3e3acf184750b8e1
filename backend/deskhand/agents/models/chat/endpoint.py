"""Posts to a Chat Completions server."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cached_property
from ssl import SSLContext
from urllib.request import getproxies, proxy_bypass

import aiohttp
import httpx2
from yarl import URL

from deskhand.agents.models.failure import ModelFailure, lost_connection, refusal
from deskhand.kit.errors import SetupError

CONNECT_SECONDS = 5
_KEEP_ALIVE_SECONDS = 30
_ERROR_BYTES = 4096


class Endpoint:
    def __init__(self, base: URL, api_key: str) -> None:
        self._url = (base / "chat/completions").with_query(base.query)
        self._headers = {"Content-Type": "application/json"}
        if api_key and base.user is None:
            self._headers["Authorization"] = f"Bearer {api_key}"
        self._proxy = _proxy_for(base)
        self._trust = _authorities() if base.scheme == "https" else True

    @asynccontextmanager
    async def stream(self, body: bytes) -> AsyncIterator[aiohttp.ClientResponse]:
        try:
            # As the session's own, these headers would go to a proxy too, with the key unencrypted.
            async with self._session.post(self._url, data=body, headers=self._headers) as response:
                await _require_event_stream(response)
                yield response
        except aiohttp.ClientHttpProxyError as error:  # Its own text holds the proxy's password.
            raise lost_connection(f"its proxy answered HTTP {error.status}.") from None
        except aiohttp.ClientError as error:
            raise lost_connection(error) from None

    async def aclose(self) -> None:
        await self._session.close()

    @cached_property
    def _session(self) -> aiohttp.ClientSession:
        """Made at the first request, since it belongs to the event loop."""
        # A limit of 0 is none. The default would queue every shopper after the hundredth.
        pool = aiohttp.TCPConnector(limit=0, keepalive_timeout=_KEEP_ALIVE_SECONDS, ssl=self._trust)
        return aiohttp.ClientSession(
            connector=pool,
            proxy=self._proxy,
            # The relay times everything after the connection.
            timeout=aiohttp.ClientTimeout(sock_connect=CONNECT_SECONDS),
        )


def _proxy_for(url: URL) -> str | None:
    """Looked up once: aiohttp's own way takes two trips to a thread for every request."""
    proxies = {} if proxy_bypass(url.host_port_subcomponent or "") else getproxies()
    proxy = proxies.get(url.scheme) or proxies.get("all")
    return f"http://{proxy}" if proxy and "://" not in proxy else proxy


def _authorities() -> SSLContext:
    try:
        return httpx2.create_ssl_context()
    except OSError as error:
        raise SetupError(
            f"SSL_CERT_FILE must name a file of PEM certificates: {error.strerror}."
        ) from error


async def _require_event_stream(response: aiohttp.ClientResponse) -> None:
    kind = response.content_type
    if response.ok and kind not in ("application/json", "text/html"):
        return
    start = (await response.content.read(_ERROR_BYTES)).decode(errors="replace")
    if not response.ok:
        raise refusal(response.status, start, response.headers.get("Retry-After"))
    raise ModelFailure(f"The model server answered with {kind} in place of a stream: {start}")
