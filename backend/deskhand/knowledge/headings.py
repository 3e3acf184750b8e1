"""Finds the headings that a writer implied without marking them up."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from deskhand.kit.markdown import plain, without_emphasis

IMPLIED = 8
"""The level of an implied heading, which is below every marked one."""

QUESTION_MARK = re.compile(r"(?:Q|P|(?i:question|pergunta)) ?\d{0,3} ?[:.)] +")
_ANSWER_MARK = re.compile(r"(?:A|R|(?i:answer|resposta)) ?\d{0,3} ?[:.)](?: +|$)")
_MARKED_PAIR = re.compile(rf"({QUESTION_MARK.pattern}[^?]+\?) +({_ANSWER_MARK.pattern}.+)")
_BOLD_QUESTION_FIRST = re.compile(r"(\*\*[^*]{3,160}\?\*\*) +(.+)")
_BOLD = re.compile(r"\*\*[^*]{1,160}(?<![.!])\*\*:?")
_QUESTION = re.compile(r"[^.!?|]{8,120}\?")
_MOST_LINES_OF_A_QUESTION = 3


@dataclass(frozen=True)
class Heading:
    level: int
    text: str
    is_a_question: bool


def is_bold_heading(line: str) -> bool:
    return _BOLD.fullmatch(line) is not None


def heading_of(level: int, markdown: str) -> Heading:
    text = plain(markdown).removesuffix(":").strip()
    mark = QUESTION_MARK.match(text)
    return Heading(level, text[mark.end() :] if mark else text, bool(mark) or text.endswith("?"))


def without_answer_mark(text: str) -> str:
    mark = _ANSWER_MARK.match(text)
    return text[mark.end() :] if mark else text


def divide(paragraph: str) -> Iterator[Heading | str]:
    """A line that is all bold, or a question by itself, heads the lines after it."""
    lines = [part for line in paragraph.split("\n") for part in _question_apart(line.strip())]
    prose: list[str] = []
    position = 0
    while position < len(lines):
        ahead = lines[position : position + _MOST_LINES_OF_A_QUESTION + 1]
        mid_sentence = bool(prose) and not prose[-1].rstrip("*").endswith((*".!?",))
        if length := _heading_length(ahead, mid_sentence=mid_sentence):
            yield from ["\n".join(prose)] if prose else []
            yield heading_of(IMPLIED, " ".join(ahead[:length]))
            prose = []
        else:
            prose.append(ahead[0])
        position += length or 1
    yield from ["\n".join(prose)] if prose else []


def _question_apart(line: str) -> Sequence[str]:
    pair = _MARKED_PAIR.fullmatch(without_emphasis(line)) or _BOLD_QUESTION_FIRST.fullmatch(line)
    return pair.groups() if pair else [line]


def _heading_length(lines: Sequence[str], *, mid_sentence: bool) -> int:
    """How many of these lines make up a heading."""
    first = without_emphasis(lines[0])
    if QUESTION_MARK.match(first):
        # "P: 0117 496 0123" is a phone number: a question has an answer or a question mark.
        for length, line in enumerate(lines[1:], 1):
            if _ANSWER_MARK.match(without_emphasis(line)):
                return length
        if first.endswith("?") or first.startswith("Q"):
            return 1
    if is_bold_heading(lines[0]):
        return int(not mid_sentence or first.endswith("?"))
    return int(not mid_sentence and _QUESTION.fullmatch(first) is not None)
