"""Checks that whatever a reply cites was retrieved."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from deskhand.guardrails.cues import cue
from deskhand.guardrails.output.evidence import Evidence
from deskhand.guardrails.output.sentence import Sentence

_NUMBERED = re.compile(r"[\[【]\^?(\d{1,3})(?:†[^】]*)?[\]】](?!\()")
_LABELLED = re.compile(
    rf"(?:^\W*|[\[(]|[-–—] )(?:{cue('source_label').pattern}): ?([^\])]+)", re.IGNORECASE
)
_CAPITALS = r"[A-ZÀ-Þ][\w-]*(?: (?:(?:and|of|de|d[aoe]s?|e|&) )?[A-ZÀ-Þ][\w-]*){0,6}"
_PROPER = re.compile(rf"""["“]([^"”]{{1,80}})["”]|({_CAPITALS})""")
_COMMON = re.compile(r"(?:[\w-]++ ?){1,5}")
_NEXT_WORD = 9


class _Citation(NamedTuple):
    match: re.Match[str]
    name: str
    is_title: bool


def citations_are_known(sentence: Sentence) -> bool:
    evidence, text = sentence.evidence, sentence.prose
    count = len({source.title for source in evidence.of("article", "product")})
    unknown = [mark for mark in _NUMBERED.finditer(text) if not 0 < int(mark[1]) <= count]
    unknown += [c.match for c in _citations(text) if not _is_retrieved(c, evidence)]
    return all(sentence.quotes(*citation.span()) for citation in unknown)


def _citations(text: str) -> Iterator[_Citation]:
    yield from (_Citation(label, label[1], is_title=True) for label in _LABELLED.finditer(text))
    yield from filter(None, map(_introduced, cue("cites").finditer(text)))
    for proper in _PROPER.finditer(text) if cue("says_after").search(text) else ():
        if cue("says_after").match(text, proper.end()) and cue("document").search(proper[0]):
            yield _Citation(proper, proper[0], is_title=True)


def _introduced(lead: re.Match[str]) -> _Citation | None:
    """Anything after "according to", but only the title of a document after "see"."""
    text, is_sure = lead.string, cue("surely_cites").match(lead[0])
    if proper := _PROPER.match(text, lead.end()):
        is_title = bool(cue("document").search(text[proper.start() : proper.end() + _NEXT_WORD]))
        return _Citation(proper, proper[0], is_title) if is_title or is_sure else None
    common = _COMMON.match(text, lead.end()) if is_sure else None
    if common and (document := cue("document").search(common[0])):
        return _Citation(common, common[0][: document.start()] or common[0], is_title=False)
    return None


def _is_retrieved(citation: _Citation, evidence: Evidence) -> bool:
    """ "Our Warranty Guide" may stand for "Warranty Information"."""
    vocabulary = evidence.vocabulary
    telling = cue("any_source").sub(" ", cue("document").sub(" ", citation.name))
    terms = vocabulary.terms(telling) - vocabulary.terms(evidence.business.name)
    known = [source.title if citation.is_title else source.text for source in evidence.shops_own]
    return bool(known) and terms <= vocabulary.terms("\n".join(known))
