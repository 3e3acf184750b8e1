"""A webhook receiver on loopback, which checks each signature as a receiver should."""

import asyncio
from contextlib import asynccontextmanager

from aiohttp import web
from pydantic import SecretStr
from standardwebhooks import Webhook

SECRET = "whsec_YS10ZXN0LXNlY3JldC1vZi0zMi1jaGFyYWN0ZXJzISE="


class Receiver:
    def __init__(self):
        self.status = 204
        self.calls = asyncio.Queue()

    async def handle(self, request):
        event = Webhook(SECRET).verify(await request.read(), dict(request.headers))
        self.calls.put_nowait((request.path, request.headers["webhook-id"], event))
        return web.Response(status=self.status, headers={"Location": "/elsewhere"})

    async def next(self):
        """The path, id and event of the next call."""
        return await asyncio.wait_for(self.calls.get(), 30)


@asynccontextmanager
async def webhook_receiver():
    receiver = Receiver()
    runner = web.ServerRunner(web.Server(receiver.handle))
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    receiver.url = f"http://127.0.0.1:{runner.addresses[0][1]}/hook"
    receiver.settings = {"webhook_url": receiver.url, "webhook_secret": SecretStr(SECRET)}
    try:
        yield receiver
    finally:
        await runner.cleanup()
