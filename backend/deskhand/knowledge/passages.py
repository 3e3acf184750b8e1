"""Cuts articles into passages along their own structure."""

from collections.abc import Iterator
from dataclasses import dataclass

from deskhand.knowledge.articles import Article
from deskhand.knowledge.outline import outline

_LONGEST = 800
_SHORT = 100
_BRIEF = 340


@dataclass(frozen=True)
class Passage:
    article: Article
    number: int
    section: str
    paragraphs: tuple[tuple[str, ...], ...]
    """Each is a run of sentences."""

    @property
    def key(self) -> str:
        return f"{self.article.id}#{self.number}"

    @property
    def heading(self) -> str:
        title = self.article.title
        return f"{title}: {self.section}" if self.section not in ("", title) else title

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
        (section.heading, paragraphs)
        for section in outline(article.content)
        for paragraphs in _pack(section.paragraphs)
    ]
    return [
        Passage(article, number, section, paragraphs)
        for number, (section, paragraphs) in enumerate(pieces)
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
