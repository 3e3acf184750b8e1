"""What the insights count of each conversation. The server reviews and counts it when it starts."""

import random
from collections.abc import Iterator, Sequence

from sqlalchemy import Connection

from benchmarks.seeding.chats import Chat
from deskhand.agents.specialists import INTENTS
from deskhand.quality.facts import TurnFacts, turn_facts
from deskhand.quality.ratings import ratings

_ARTICLES = 50
_RATED, _LIKED = 0.2, 0.8


def write_facts(db: Connection, chats: Sequence[Chat]) -> None:
    chance = random.Random(chats[0].id)
    turns = [facts for chat in chats for facts in _facts(chat, chance)]
    db.execute(turn_facts.insert(), [vars(facts) for facts in turns])
    rated = [
        {"thread_id": facts.thread_id, "run_id": facts.run_id, "rated_at": facts.started_at}
        | {"is_helpful": chance.random() < _LIKED, "comment": ""}
        for facts in turns
        if chance.random() < _RATED
    ]
    db.execute(ratings.insert(), rated)


def _facts(chat: Chat, chance: random.Random) -> Iterator[TurnFacts]:
    for number, (question, _) in enumerate(chat.turns):
        first_word_ms = round(chance.lognormvariate(6.4, 0.6))
        yield TurnFacts(
            chat.id,
            f"r{number}",
            started_at=chat.at + 30 * (number - len(chat.turns)),
            question=question,
            intent=chance.choice(list(INTENTS)),
            article=f"Article {chance.randrange(_ARTICLES)}" if chance.random() < 0.4 else None,
            model="paced",
            input_tokens=chance.randint(700, 2200),
            output_tokens=chance.randint(30, 200),
            first_word_ms=first_word_ms,
            total_ms=first_word_ms + round(chance.lognormvariate(7.4, 0.7)),
        )
