"""Text that a model can read and a person cannot."""

import html
import re
from base64 import urlsafe_b64decode
from collections.abc import Callable, Iterator
from contextlib import suppress
from urllib.parse import unquote

# Unicode's invisible copy of ASCII. A regional flag uses up to seven of them.
_TAG = re.compile("[\U000e0020-\U000e007e]")
_FLAG = re.compile("\U0001f3f4[\U000e0030-\U000e007a]{3,7}\U000e007f")

_ENCODINGS: dict[re.Pattern[str], Callable[[str], bytes]] = {
    re.compile(r"[A-Za-z0-9+/_-]{16,}"): lambda run: urlsafe_b64decode(f"{run}=="),
    re.compile(r"(?:(?:\\x)?[0-9A-Fa-f]{2} ?){8,}"): lambda run: bytes.fromhex(
        run.replace(r"\x", "")
    ),
    re.compile(r"(?:[01]{8} ?){8,}"): lambda run: bytes(
        int(b, 2) for b in re.findall("[01]{8}", run)
    ),
}


def has_invisible_text(text: str) -> bool:
    return _TAG.search(_FLAG.sub("", text)) is not None


def decoded(text: str) -> str:
    """With its escapes undone, and followed by whatever it holds in base64, hex or binary."""
    return "\n".join([html.unescape(unquote(text)), *_payloads(text)])


def _payloads(text: str) -> Iterator[str]:
    for pattern, decode in _ENCODINGS.items():
        for run in pattern.findall(text):
            with suppress(ValueError):
                yield decode(run).decode()
