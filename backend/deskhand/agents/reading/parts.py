"""Splits a message into its questions, and finds the clause of each that does the asking."""

from collections.abc import Callable
from itertools import pairwise

from deskhand.business.vocabulary import Vocabulary

# The most words that can be left of a greeting such as "Hello there, my friend".
_FORM_OF_ADDRESS = 2


def split_questions(
    message: str, vocabulary: Vocabulary, is_command: Callable[[str], bool]
) -> list[str]:
    """A statement stays with the question that it explains, and a bare greeting is dropped."""
    pieces = (
        asked
        for piece in vocabulary.cue("next_question").split(message)
        for asked in _prices_apart(_without_pleasantries(piece, vocabulary), vocabulary)
    )
    questions: list[str] = []
    background: list[str] = []
    for piece in pieces:
        if not any(character.isalnum() for character in piece):
            continue
        background.append(piece)
        if piece.endswith("?") or vocabulary.cue("request").match(piece) or is_command(piece):
            questions.append(" ".join(background))
            background = []
    if not questions and len(" ".join(background).split()) <= _FORM_OF_ADDRESS:
        return [message]
    if background:
        questions[-1:] = [" ".join(questions[-1:] + background)]
    return questions


def asking_clause(text: str, vocabulary: Vocabulary) -> tuple[int, int]:
    """The span of "can I return them" in "They pinch, so can I return them if I wore them?"."""
    ends = [0, *(i for m in vocabulary.cue("clause_end").finditer(text) for i in m.span()), None]
    spans = [(start or 0, len(text) if end is None else end) for start, end in pairwise(ends)][::2]
    asking = [
        (start, end)
        for start, end in spans
        if vocabulary.cue("request").match(text[start:end])
        and any(word.matters for word in vocabulary.words(text[start:end]))
    ]
    return asking[-1] if asking else (0, len(text))


def _prices_apart(text: str, vocabulary: Vocabulary) -> list[str]:
    """The catalogue has the price of "a stove with shipping" only in part."""
    both = vocabulary.cue("with_delivery").fullmatch(text)
    return [f"{both[1]} {thing}?" for thing in both.group(2, 3)] if both else [text]


def _without_pleasantries(text: str, vocabulary: Vocabulary) -> str:
    text = text.strip()
    while opening := vocabulary.cue("pleasantry").match(text):
        text = text[opening.end() :]
    return text
