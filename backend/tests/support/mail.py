"""A real SMTP server on loopback, which keeps what it is sent.

As a process, `python backend/tests/support/mail.py --port N` prints each message as a JSON line.
"""

import asyncio
import json
import re
import sys
from contextlib import asynccontextmanager, suppress
from email import message_from_bytes, policy

from aiosmtpd.smtp import SMTP
from pydantic import AnyUrl


class Inbox:
    def __init__(self):
        self.messages = []
        self.refusal = None
        self._news = asyncio.Event()

    async def handle_DATA(self, _server, _session, envelope):  # noqa: N802
        if not self.refusal:
            message = message_from_bytes(envelope.content, policy=policy.default)
            self.messages.append((envelope.rcpt_tos, message))
            self._news.set()
        return self.refusal or "250 OK"

    def to(self, address):
        return [message for recipients, message in self.messages if address in recipients]

    async def until(self, is_met):
        async with asyncio.timeout(30):
            while not (found := is_met()):
                self._news.clear()
                await self._news.wait()
        return found

    @property
    def code(self):
        """That of the latest message."""
        bodies = " ".join(message.get_content() for _, message in self.messages)
        return next(reversed(re.findall(r"\b\d{6}\b", bodies)), None)


@asynccontextmanager
async def mail_server(port=0):
    inbox = Inbox()
    loop = asyncio.get_running_loop()
    async with await loop.create_server(
        lambda: SMTP(inbox, hostname="test", loop=loop), "127.0.0.1", port
    ) as server:
        url = AnyUrl(f"smtp://127.0.0.1:{server.sockets[0].getsockname()[1]}")
        inbox.settings = {"smtp_url": url, "mail_from": "help@shop.example"}
        yield inbox


async def _print_all(port):
    async with mail_server(port) as inbox:
        while True:
            with suppress(TimeoutError):
                await inbox.until(lambda: inbox.messages)
                [to], message = inbox.messages.pop(0)
                print(json.dumps({"to": to, "text": message.get_content()}), flush=True)


if __name__ == "__main__":
    asyncio.run(_print_all(int(sys.argv[-1])))
