import asyncio

import pytest

from deskhand.agents.models.batching import TextBatcher
from deskhand.agents.models.ticker import Ticker


async def after_a_tick(ticker):
    ticked = asyncio.Event()
    ticker.call_on_tick(ticked.set)
    await ticked.wait()


async def test_the_first_whole_word_goes_at_once_and_the_rest_on_one_shared_tick():
    ticker, heard = Ticker(), []
    one, other = (TextBatcher(heard.append, pytest.fail, ticker) for _ in range(2))
    for batcher, tokens in ((one, ["A", " b", "c", "d"]), (other, ["X ", "y", "z"])):
        for token in tokens:
            batcher.add(token)
    assert heard == ["A", " b", "X "]
    await after_a_tick(ticker)
    assert heard == ["A", " b", "X ", "cd", "yz"]


async def test_what_is_read_just_after_a_tick_goes_out_at_once():
    ticker, heard = Ticker(), []
    batcher = TextBatcher(heard.append, pytest.fail, ticker)
    batcher.add("a ")
    await after_a_tick(ticker)
    batcher.add("b")
    batcher.add("c")
    assert heard == ["a ", "b"]


async def test_nothing_is_heard_after_closing():
    ticker, heard = Ticker(), []
    batcher = TextBatcher(heard.append, pytest.fail, ticker)
    batcher.add("a ")
    batcher.add("b")
    batcher.close()
    await after_a_tick(ticker)
    assert heard == ["a "]
