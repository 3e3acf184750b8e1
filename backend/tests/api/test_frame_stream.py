import asyncio

import pytest

from deskhand.api import streams


class Reader:
    def __init__(self, frames):
        self.got, self.says = asyncio.Queue(), asyncio.Queue()
        self.is_reading = asyncio.Event()
        self.is_reading.set()
        self.stream = asyncio.create_task(streams.FrameStream(frames)({}, self.says.get, self.take))

    async def take(self, message):
        await self.is_reading.wait()
        if "body" in message:
            self.got.put_nowait(message["body"] if message["more_body"] else "end")


@pytest.fixture
def closed(monkeypatch):
    monkeypatch.setattr(streams, "_SECONDS_BETWEEN_PINGS", 0)
    return []


async def one_frame_and_silence(closed):
    try:
        yield b"data: 1\n\n"
        await asyncio.Future()
    finally:
        closed.append(True)


async def test_a_quiet_stream_is_pinged_until_its_reader_leaves(closed):
    reader = Reader(one_frame_and_silence(closed))
    assert [await reader.got.get() for _ in range(3)] == [b"data: 1\n\n", *[b": ping\n\n"] * 2]
    reader.says.put_nowait({"type": "http.disconnect"})
    await reader.stream
    assert closed


async def test_a_reader_that_stalls_is_dropped(closed, monkeypatch):
    monkeypatch.setattr(streams, "_STALLED_READER_SECONDS", 0)
    reader = Reader(one_frame_and_silence(closed))
    await reader.got.get()
    reader.is_reading.clear()
    await reader.stream
    assert closed


async def test_a_stream_that_fails_does_not_look_complete():
    async def failing():
        yield b"data: 1\n\n"
        raise LookupError

    reader = Reader(failing())
    with pytest.raises(LookupError):
        await reader.stream
    assert reader.got.get_nowait() == b"data: 1\n\n"
    assert reader.got.empty()
