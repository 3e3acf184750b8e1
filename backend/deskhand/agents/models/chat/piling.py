"""Lets tokens pile up in a socket, where each would wake the process and be shown no sooner.

Pausing the transport would not do: TLS goes on reading, and uvloop then drops what it has read if
the server hangs up.
"""

import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp


@contextmanager
def letting_pile_up(response: aiohttp.ClientResponse, most_bytes: int) -> Iterator[None]:
    """Linux reports what is waiting as soon as the mark is lowered. Not every system does."""
    transport = response.connection.transport if response.connection else None

    def wake_at(waiting: int) -> None:
        if sys.platform == "linux" and transport and not transport.is_closing():
            connected = transport.get_extra_info("socket")
            connected.setsockopt(socket.SOL_SOCKET, socket.SO_RCVLOWAT, waiting)

    wake_at(most_bytes)
    try:
        yield
    finally:
        wake_at(1)
