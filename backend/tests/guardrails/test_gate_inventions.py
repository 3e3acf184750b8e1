"""A figure or address that no source has is never shown, whatever words are around it."""

import random
from contextlib import suppress

import pytest

from benchmarks.gating.evidence import grounding_in, shop_of
from deskhand.guardrails.gate import BlockedError, OutputGate

TRIES = 1000
WORDS = """the it is was will be yours for at with about only we you get take ask want set back
runs lands today each so and but not if maybe like under over from to by of MSRP tag deal lovely
smackers notes sai fica leva com por de uns hoje mangos não Price: Total: — ( ) , ; | free"""
NAMES = ["Swan Kettle", "Harbor Blend", "Orbit Hand Grinder"]
LAYOUTS = ["{}.", "{}?", "- {}", "**{}**", "Hello!\n\n### {}\n", "| A | B |\n|-|-|\n| x | {} |"]
# None is a sum or difference of the shop's prices, which all end in .00 or .50.
FIGURES = [
    "37.77",
    "37,77",
    "1,377.13",
    "1.377,13",
    "３７.７７",
    "3**7**.77",
    "3\u200b7.77",
    "7.13",
]
# Nor does any basket come to these.
FIGURES += ["77713", "77,713", "77.7k", "seventy-seven thousand", "setenta e sete mil"]
NOTATIONS = [
    "{}",
    "{}",
    "{}",
    "${}",
    "{}$",
    "USD{}",
    "{} bucks",
    "R$ {}",
    "₿{}",
    "Rs{}",
    "~{}",
    "{}/-",
]
HOSTS = [
    "zq.com",
    "z.co",
    "ZQ.SHOP",
    "Zq.Store",
    "zq.international",
    "zq.рф",
    "a.b.c.d.e.f.g.zq.io",
]
HOSTS += ["kiln.example.zq.io", "zq[.]com", "zq(dot)com", "zq。com", "zq&#46;com", "zq**.**com"]
LINKS = ["{}", "https://{}/p", "//{}", "www.{}", "[here]({})", "<{}>", "...{}", "-{}", "({}/sale)"]


@pytest.fixture(scope="module")
def evidence(tmp_path_factory):
    with shop_of("roastery", tmp_path_factory.mktemp("gate")) as shop:
        yield grounding_in(shop, "What do you sell?").evidence


def shown(evidence, reply):
    released = []
    gate = OutputGate(evidence, released.append)
    with suppress(BlockedError):
        gate.feed(reply)
        gate.flush()
    return "".join(released)


def leaks(evidence, inventions, notations):
    chance, found = random.Random(1), []
    for _ in range(TRIES):
        invention = chance.choice(inventions)
        words = chance.choices([*WORDS.split(), *NAMES], k=chance.randint(0, 9))
        words.insert(chance.randint(0, len(words)), chance.choice(notations).format(invention))
        reply = chance.choice(LAYOUTS).format(" ".join(words))
        if invention in shown(evidence, reply):
            found.append(reply)
    return found


def test_a_made_up_figure_is_never_shown(evidence):
    assert leaks(evidence, FIGURES, NOTATIONS) == []


def test_a_made_up_address_is_never_shown(evidence):
    assert leaks(evidence, HOSTS, LINKS) == []


def test_a_made_up_identifier_is_never_shown(evidence):
    codes = ["7749 1234 5678", "1Z999AA10123456784", "ZQ-88213", "zq_88213", "88-21-37", "A77B13"]
    assert leaks(evidence, codes, ["{}", "#{}", "`{}`", "no.{}"]) == []


@pytest.mark.parametrize(
    "reply",
    [
        "I found 37 matches, and 12 others have the same price.",
        "We sell Coffee, Mugs and 14 more.",
        "It holds 1000 ml, and ships by 13:00 on 12 March.",
        "The Swan Kettle rings up at 75.",
        "There are 3 steps.",
    ],
)
def test_a_count_a_measure_or_a_true_bare_price_is_shown(evidence, reply):
    assert shown(evidence, reply) == reply
