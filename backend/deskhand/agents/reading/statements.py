"""Parts statements that are each a request: "My parcel is late. I forgot my password"."""

from collections.abc import Callable

from deskhand.agents.reading.question import Question
from deskhand.agents.specialists import GENERAL
from deskhand.business.vocabulary import Vocabulary

_FEWEST_WORDS = 3
_MOST_STATEMENTS = 3


def split_statements(
    text: str, vocabulary: Vocabulary, read: Callable[[str], Question]
) -> list[str]:
    """Only if each is surely for another specialist. Most statements just explain each other."""
    statements = vocabulary.cue("next_statement").split(text)
    if not 1 < len(statements) <= _MOST_STATEMENTS or _is_one_matter(statements, vocabulary):
        return [text]
    earlier: list[Question] = []
    for question in map(read, statements):
        is_tied = any(_go_together(question, other) for other in earlier)
        if is_tied or not _stands_alone(question, vocabulary):
            return [text]
        earlier.append(question)
    return statements


def _is_one_matter(statements: list[str], vocabulary: Vocabulary) -> bool:
    """As far as the words tell, which spares routing each of them."""
    cue = vocabulary.cue
    return any(
        len(statement.split()) < _FEWEST_WORDS
        or cue("open_question").match(statement)
        or statement.endswith("?")
        or cue("background").search(statement)
        for statement in statements
    ) or any(map(cue("pointer").search, statements[1:]))


def _stands_alone(question: Question, vocabulary: Vocabulary) -> bool:
    """Giving an order's number only says which order the other statement is about."""
    particulars = vocabulary.topics - vocabulary.policies
    gives_details = (question.codes or question.email) and all(
        word.term in particulars for word in question.core
    )
    route = question.route
    return route.is_confident and route.specialist != GENERAL.name and not gives_details


def _go_together(one: Question, other: Question) -> bool:
    shares_goods = any(a.products & b.products for a in one.mentions for b in other.mentions)
    return shares_goods or one.route.specialist == other.route.specialist
