"""Divides an article's Markdown into sections, each under all of the headings above it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import zip_longest

from deskhand.kit.markdown import escape
from deskhand.knowledge.blocks import Block, blocks
from deskhand.knowledge.headings import IMPLIED, Heading


@dataclass
class Section:
    headings: tuple[str, ...]
    """Outermost first."""
    paragraphs: list[list[str]] = field(default_factory=list)


def outline(markdown: str) -> list[Section]:
    sections = [Section(())]
    above: list[Heading] = []
    for block in _settled(blocks(markdown)):
        if isinstance(block, Heading):
            above = [*(heading for heading in above if heading.level < block.level), block]
            sections.append(Section(tuple(heading.text for heading in above if heading.text)))
        else:
            sections[-1].paragraphs.append(block)
    return [section for section in sections if section.paragraphs]


def _settled(found: Sequence[Block]) -> Iterator[Block]:
    """Gives implied headings two levels, and turns those that head nothing back into text."""
    uses = Counter(block.text for block in found if isinstance(block, Heading))
    opens_a_group = False
    for block, following in zip_longest(found, found[1:]):
        is_first_of_a_group, opens_a_group = opens_a_group, False
        if isinstance(block, list):
            yield block
        elif block.level < IMPLIED:
            yield from [block, [escape(block.text)]] if _is_a_banner(block, following) else [block]
        elif isinstance(following, list):
            # A heading that recurs, such as "Costs", needs the one above to tell it apart.
            is_inner = is_first_of_a_group or uses[block.text] > 1 or block.is_a_question
            yield block if is_inner else replace(block, level=IMPLIED - 1)
        elif following and following.level == IMPLIED and not block.is_a_question:
            opens_a_group = True
            yield replace(block, level=IMPLIED - 1)
        elif block.text:
            yield [escape(block.text)]


def _is_a_banner(heading: Heading, following: Block | None) -> bool:
    """A fact such as "Free delivery over $50" is often set as a heading with nothing under it."""
    is_bare = following is None or (
        isinstance(following, Heading) and following.level <= heading.level
    )
    return is_bare and (heading.text.endswith((".", "!")) or any(map(str.isdigit, heading.text)))
