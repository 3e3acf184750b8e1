"""Sends plain-text email through the operator's SMTP server."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from email.errors import HeaderParseError
from email.headerregistry import Address
from email.message import EmailMessage
from email.utils import formatdate, make_msgid
from urllib.parse import unquote

import aiosmtplib
from pydantic import AnyUrl

from deskhand.kit.addresses import THIS_MACHINE
from deskhand.kit.errors import SetupError

_TIMEOUT_SECONDS = 10


class MailError(SetupError):
    """The message is for the operator, and names no recipient."""


class Mailer:
    def __init__(self, server: AnyUrl, sender_name: str, sender: str) -> None:
        self._server = server
        try:
            self._sender = Address(_header_text(sender_name), addr_spec=sender)
        except (ValueError, IndexError, HeaderParseError) as error:
            raise SetupError(
                "DESKHAND_MAIL_FROM must be the address that email is sent from, with no name."
            ) from error

    async def send(self, to: str, subject: str, text: str) -> None:
        async with self._session() as smtp:
            await smtp.send_message(self._message(to, subject, text))

    async def check(self) -> None:
        """Connects and signs in, and sends nothing."""
        async with self._session():
            pass

    def _message(self, to: str, subject: str, text: str) -> EmailMessage:
        message = EmailMessage()
        message["From"], message["To"] = self._sender, Address(addr_spec=to)
        message["Subject"], message["Date"] = _header_text(subject), formatdate()
        message["Message-ID"] = make_msgid(domain=self._sender.domain)
        message["Auto-Submitted"] = "auto-generated"
        message.set_content(text)
        return message

    @asynccontextmanager
    async def _session(self) -> AsyncIterator[aiosmtplib.SMTP]:
        server, is_implicit = self._server, self._server.scheme == "smtps"
        client = aiosmtplib.SMTP(
            hostname=(server.host or "").strip("[]"),
            port=server.port,
            username=server.username and unquote(server.username),
            password=server.password and unquote(server.password),
            use_tls=is_implicit,
            # A code or a password never crosses a network in the clear.
            start_tls=not is_implicit and server.host not in THIS_MACHINE,
            timeout=_TIMEOUT_SECONDS,
        )
        try:
            async with client:
                yield client
        except (aiosmtplib.SMTPRecipientsRefused, ValueError, HeaderParseError) as error:
            raise MailError("The recipient's address was refused.") from error
        except (aiosmtplib.SMTPException, OSError) as error:
            status = getattr(error, "code", "")
            cause = f"{type(error).__name__} {status}".strip()
            raise MailError(f"The mail server in DESKHAND_SMTP_URL failed ({cause}).") from error


class SilentMailer(Mailer):
    """Lets a trial behave as a server with email does."""

    async def send(self, to: str, subject: str, text: str) -> None:
        """Sends nothing."""


def _header_text(text: str) -> str:
    """Python decodes whatever looks like an encoded word, and with it any line break inside."""
    return " ".join(text.split()).replace("=?", "= ?")
