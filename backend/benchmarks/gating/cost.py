"""The gate's CPU time for short and long answers, both ordinary and awkward."""

import re
import time
from contextlib import suppress
from pathlib import Path

from benchmarks.gating.evidence import grounding_in, shop_of
from benchmarks.gating.trial import SHOPS
from deskhand.agents.shop import Shop
from deskhand.guardrails.gate import BlockedError, OutputGate

_LENGTHS = (1_000, 100_000)
_ANSWERS = {
    "Plain prose": "Let it dry before you put it away, and keep it out of the sun. ",
    "A claim in every sentence": "The Alpine Explorer Tent is $349.99 and in stock. ",
    "A description in every sentence": "The cheaper tent is $349.99 and in stock. ",
    "A table": "| Alpine Explorer Tent | $349.99 | In stock |\n",
    "Sentences of 100 prices": "The Alpine Explorer Tent is $349.99, " * 50
    + "$349.99, " * 50
    + "ok. ",
    "Sentences of 100 stock claims": "Alpine Explorer Tent in stock, " * 90
    + "in stock " * 10
    + "ok. ",
    "No sentence ever ends": "and so on ",
    "Number words": "twenty " * 100 + "times. ",
    "One word": "a.",
    "One word of brackets": "[(_",
    "Blank lines": "\n",
}


def cost_table(data: Path) -> str:
    heading = "| Answer | µs a character, at 1,000 | at 100,000 |\n| --- | --- | --- |"
    with shop_of(SHOPS[0], data) as shop:
        rows = [
            " | ".join([name, *(f"{_cost(shop, unit, length):.1f}" for length in _LENGTHS)])
            for name, unit in _ANSWERS.items()
        ]
    return "\n".join([heading, *(f"| {row} |" for row in rows)])


def _cost(shop: Shop, unit: str, length: int) -> float:
    text = unit * max(1, length // len(unit))
    tokens = re.findall(r" ?\w{1,8}|.", text, re.DOTALL)
    return min(_seconds(shop, tokens) for _ in range(2)) / len(text) * 1e6


def _seconds(shop: Shop, tokens: list[str]) -> float:
    started = time.thread_time()
    gate = OutputGate(grounding_in(shop, "Got any tents?").evidence, lambda _: None)
    with suppress(BlockedError):
        for token in tokens:
            gate.feed(token)
        gate.flush()
    return time.thread_time() - started
