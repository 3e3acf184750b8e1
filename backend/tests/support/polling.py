"""Waits for what no event announces."""

import asyncio
from inspect import isawaitable

_SECONDS_UNTIL_IT_FAILS = 120


async def eventually(look, holds=bool):
    """Gives the first answer of `look`, which may be async, that `holds`."""
    async with asyncio.timeout(_SECONDS_UNTIL_IT_FAILS):
        while True:
            answer = look()
            if holds(answer := await answer if isawaitable(answer) else answer):
                return answer
            await asyncio.sleep(0.05)
