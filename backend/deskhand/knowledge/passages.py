"""Cuts articles into passages along their own structure."""

import textwrap
from collections.abc import Iterator
from dataclasses import dataclass

from deskhand.knowledge.articles import Article
from deskhand.knowledge.outline import Section, outline

_LONGEST = 800
_SHORT = 100
_BRIEF = 340
_WITHIN = " › "


@dataclass(frozen=True)
class Passage:
    article: Article
    number: int
    headings: tuple[str, ...]
    """Those above it in the article, outermost first."""
    paragraphs: tuple[tuple[str, ...], ...]
    """Each is a run of sentences."""

    @property
    def key(self) -> str:
        return f"{self.article.id}#{self.number}"

    @property
    def section(self) -> str:
        return _WITHIN.join(self.headings)

    @property
    def heading(self) -> str:
        title = _WITHIN.join(filter(None, [self.article.category, self.article.title]))
        return f"{title}: {self.section}" if self.headings else title

    @property
    def sentences(self) -> list[str]:
        return [sentence for paragraph in self.paragraphs for sentence in paragraph]

    def sentences_of_opening(self, most: int) -> list[str]:
        """All of a brief passage; else its first paragraph, and what that leads in to."""
        if len(self.text) <= _BRIEF:
            return self.sentences
        first = self.paragraphs[0]
        leads_in = len(first) == 1 and (first[0].endswith(":") or len(first[0]) < _SHORT)
        return self.sentences[:most] if leads_in else list(first[:most])

    @property
    def text(self) -> str:
        return "\n".join(" ".join(paragraph) for paragraph in self.paragraphs)


def passages_of(article: Article) -> list[Passage]:
    pieces = [
        (_headings(section, article), paragraphs)
        for section in outline(article.content)
        for paragraphs in _pack([_within_length(each) for each in section.paragraphs])
    ]
    return [
        Passage(article, number, headings, paragraphs)
        for number, (headings, paragraphs) in enumerate(pieces)
    ]


def _headings(section: Section, article: Article) -> tuple[str, ...]:
    return tuple(heading for heading in section.headings if heading != article.title)


def _within_length(sentences: list[str]) -> list[str]:
    """Text without full stops would otherwise be one endless sentence."""
    return [
        piece
        for sentence in sentences
        for piece in (
            textwrap.wrap(sentence, _LONGEST, break_on_hyphens=False)
            if len(sentence) > _LONGEST
            else [sentence]
        )
    ]


def _pack(paragraphs: list[list[str]]) -> Iterator[tuple[tuple[str, ...], ...]]:
    packed: list[list[str]] = []
    length = 0
    for paragraph in paragraphs:
        for position, sentence in enumerate(paragraph):
            # A paragraph moves to the next passage whole, and is cut only if too long itself.
            if packed and length + len(sentence if position else " ".join(paragraph)) > _LONGEST:
                yield tuple(map(tuple, packed))
                packed, length = [], 0
            if position == 0 or not packed:
                packed.append([])
            packed[-1].append(sentence)
            length += len(sentence)
    if packed:
        yield tuple(map(tuple, packed))
