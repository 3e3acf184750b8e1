"""Splits a byte stream into server-sent events.

A standard decoder would drop the `error:` lines in which llama.cpp reports failure.
"""

from codecs import BOM_UTF8
from typing import NamedTuple

from deskhand.agents.models.failure import ModelFailure

MAX_EVENT_BYTES = 1_000_000


class Event(NamedTuple):
    data: bytes
    is_error: bool = False


class EventDecoder:
    def __init__(self) -> None:
        self._partial_line = b""
        self._ended_in_cr = False
        self._data = bytearray()
        self._is_error = False

    def feed(self, received: bytes) -> list[Event]:
        fresh = received.removeprefix(b"\n") if self._ended_in_cr else received
        if received:
            self._ended_in_cr = received.endswith(b"\r")
        if not fresh:
            return []
        # Bytes, unlike text, do not split at U+2028 or mind half a character.
        lines = (self._partial_line + fresh).splitlines()
        self._partial_line = b"" if fresh.endswith((b"\n", b"\r")) else lines.pop()
        events = self._read_lines(lines)
        if len(self._partial_line) + len(self._data) > MAX_EVENT_BYTES:
            raise ModelFailure(f"The model server sent an event over {MAX_EVENT_BYTES:,} bytes.")
        return events

    def finish(self) -> list[Event]:
        """The last event, where a server left out the blank line after it."""
        return self._read_lines([self._partial_line, b""])

    def _read_lines(self, lines: list[bytes]) -> list[Event]:
        events = []
        for line in lines:
            if line.startswith(b"data:"):
                self._data += line[5:] + b"\n"
            elif line:
                self._read_rare_line(line.removeprefix(BOM_UTF8))
            else:
                if data := bytes(self._data.strip()):
                    events.append(Event(data, self._is_error))
                self._data.clear()
                self._is_error = False
        return events

    def _read_rare_line(self, line: bytes) -> None:
        field, _, value = line.partition(b":")
        if field in (b"data", b"error"):
            self._data += value + b"\n"
        if field == b"error" or (field == b"event" and value.strip() == b"error"):
            self._is_error = True
