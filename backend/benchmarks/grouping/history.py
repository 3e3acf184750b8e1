"""A long history of turns, a tenth of them unanswered."""

import random
import time

from sqlalchemy import Connection

from benchmarks.grouping.quality import labelled
from benchmarks.seeding.chats import YEAR, commonest_words
from deskhand.conversations.tables import threads
from deskhand.quality.facts import TurnFacts, turn_facts


def write_history(db: Connection, conversations: int) -> None:
    """Of the unanswered questions, two thirds are common ones and the rest are asked once."""
    chance, words, start = random.Random(1), commonest_words(), time.time() - YEAR
    common = list(labelled("en", "tuning"))
    weights = [1 / rank for rank in range(1, len(common) + 1)]
    facts = [TurnFacts(str(n), "r", start + YEAR * n / conversations) for n in range(conversations)]
    for number, turn in enumerate(facts[::10]):
        rare = f"Do you have {' '.join(chance.sample(words, 2))}?"
        turn.question = chance.choices(common, weights)[0] if number % 3 else rare
        turn.outcome, turn.specialist, turn.intent = "unanswered", "help", "help"
    blank = {"owner": "", "title": "", "placeholders": {}}
    db.execute(
        threads.insert(), [{"id": f.thread_id, "updated_at": f.started_at, **blank} for f in facts]
    )
    db.execute(turn_facts.insert(), [vars(turn) for turn in facts])
