"""Opening a file that a business supplied."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TypeVar

from deskhand.kit.imports import Imported, UnreadableFileError

T = TypeVar("T")

MAX_FILE_BYTES = 100_000_000

# Tried in order. Statistical detectors take sound UTF-8 with a few ® and ™ for a code page.
_ENCODINGS = ["utf-8", "windows-1252"]
_ENCODINGS_WITH_A_MARK = ["utf-16le", "utf-16be"]
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f\u200b\ufeff\ud800-\udfff]")


def read_by_suffix(path: Path, readers: Mapping[str, Callable[[Path], Imported[T]]]) -> Imported[T]:
    reader = readers.get(path.suffix.lower())
    if reader is None:
        kind = f"{path.suffix} files are" if path.suffix else "a file with no suffix is"
        raise UnreadableFileError(f"{kind} not supported; use one of {', '.join(readers)}")
    return reader(path)


def read_text(path: Path, limit: int = MAX_FILE_BYTES) -> str:
    from bs4.dammit import UnicodeDammit

    decoded = UnicodeDammit(read_bytes(path, limit), user_encodings=_ENCODINGS)
    text = tidy(decoded.unicode_markup or "")
    if not text.strip():
        raise UnreadableFileError("the file is empty")
    is_known = decoded.original_encoding in _ENCODINGS + _ENCODINGS_WITH_A_MARK
    if decoded.contains_replacement_characters or not is_known:
        raise UnreadableFileError("the file is not text in a known encoding; save it as UTF-8")
    return text


def tidy(text: str) -> str:
    """Makes texts that look the same equal: one form of accent, space and line end."""
    if text.isascii() and text.isprintable():
        return text
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", text))


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    try:
        if path.stat().st_size > limit:
            raise UnreadableFileError(
                f"the file is over the limit of {limit // 1_000_000} MB; split it"
            )
        data = path.read_bytes()
    except OSError as error:
        raise UnreadableFileError(f"the file cannot be opened: {error.strerror}") from error
    if not data:
        raise UnreadableFileError("the file is empty")
    return data
