"""Whatever a shopper types, the extractive engine gives a reply that passes the gate."""

import random

import pytest

from deskhand.agents.routing.examples import built_in_examples

PHRASES = [example.text for example in built_in_examples("en")]
ODDITIES = [
    *("the Bread Knife", "K-100", "frying pans", "Ferro", "#1001", "a@example.com", "[EMAIL_1]"),
    *("under £", "£20", "20 bucks", "9" * 30, "1,,2", "the other one", "not", "and", "İß½٣", "😀"),
    *"?,;.*[<\n",
]


@pytest.mark.parametrize("seed", range(20))
async def test_jumbled_conversations(kitchen, seed):
    chance, shopper = random.Random(seed), await kitchen.visitor()
    for _ in range(10):
        words = chance.choice(PHRASES).replace("NAME", "Gooseneck Kettle").split()
        for oddity in chance.sample(ODDITIES, chance.randrange(4)):
            words.insert(chance.randint(0, len(words)), oddity)
        run = await shopper.ask(" ".join(words))
        assert run.last["type"] == "RUN_FINISHED", words
        assert run.text, words
        assert [verdict for verdict in run.verdicts if verdict[0] == "output"] == [], words
