"""Lets tokens pile up in a socket, where each would wake the process and be shown no sooner.

Pausing the transport, or the reader, would not do. If the server then hung up, uvloop or aiohttp
would drop what had arrived.
"""

import socket
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import aiohttp


@contextmanager
def letting_pile_up(
    response: aiohttp.ClientResponse, most_bytes: int
) -> Iterator[Callable[[], None]]:
    """Until the block ends, or the function that it is given is called.

    Linux reports what is waiting as soon as the mark is lowered. Not every system does.
    """
    transport = response.connection.transport if response.connection else None
    mark = 1

    def wake_at(waiting: int = 1) -> None:
        nonlocal mark
        if sys.platform == "linux" and waiting != mark and transport and not transport.is_closing():
            connected = transport.get_extra_info("socket")
            connected.setsockopt(socket.SOL_SOCKET, socket.SO_RCVLOWAT, mark := waiting)

    wake_at(most_bytes)
    try:
        yield wake_at
    finally:
        wake_at()
