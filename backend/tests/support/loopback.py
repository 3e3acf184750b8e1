"""Runs a stand-in's server on a loopback port that the system picks."""

import asyncio
from contextlib import asynccontextmanager, contextmanager
from http.server import ThreadingHTTPServer
from threading import Thread

import uvicorn

from deskhand.app.server import reserve


class _Server(ThreadingHTTPServer):
    request_queue_size = 64


@contextmanager
def in_threads(handler, port=0):
    """So that blocking clients can call it too. Yields the server, with its `url`."""

    class Quiet(handler):
        def log_message(self, *_):
            pass

    with _Server(("127.0.0.1", port), Quiet) as server:
        server.url = f"http://127.0.0.1:{server.server_port}"
        Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield server
        finally:
            server.shutdown()


@asynccontextmanager
async def on_this_loop(application, **options):
    """Options are uvicorn's. Yields the URL."""
    server = uvicorn.Server(uvicorn.Config(application, log_config=None, **options))
    with reserve("127.0.0.1", 0) as listener:
        listener.listen()
        serving = asyncio.create_task(server.serve([listener]))
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            await serving
