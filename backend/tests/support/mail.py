"""A real SMTP server on loopback, which keeps what it is sent."""

import asyncio
import re
from contextlib import asynccontextmanager
from email import message_from_bytes, policy

from aiosmtpd.smtp import SMTP
from pydantic import AnyUrl


class Inbox:
    def __init__(self):
        self.messages = []
        self.refusal = None

    async def handle_DATA(self, _server, _session, envelope):  # noqa: N802
        if not self.refusal:
            message = message_from_bytes(envelope.content, policy=policy.default)
            self.messages.append((envelope.rcpt_tos, message))
        return self.refusal or "250 OK"

    @property
    def code(self):
        """That of the latest message."""
        bodies = " ".join(message.get_content() for _, message in self.messages)
        return next(reversed(re.findall(r"\b\d{6}\b", bodies)), None)


@asynccontextmanager
async def mail_server():
    inbox = Inbox()
    loop = asyncio.get_running_loop()
    async with await loop.create_server(
        lambda: SMTP(inbox, hostname="test", loop=loop), "127.0.0.1"
    ) as server:
        url = AnyUrl(f"smtp://127.0.0.1:{server.sockets[0].getsockname()[1]}")
        inbox.settings = {"smtp_url": url, "mail_from": "help@shop.example"}
        yield inbox
