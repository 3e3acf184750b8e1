"""Finds the products that a sentence describes without naming: "our 4-season tent"."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain

from deskhand.guardrails.cues import cue
from deskhand.guardrails.output.evidence import Evidence, Facts, Subject, distinct, prices_of
from deskhand.guardrails.output.listings import PEOPLE, for_people, traits_in
from deskhand.guardrails.output.reading import in_digits
from deskhand.guardrails.output.variants import chosen_in

_PHRASE = re.compile(r"[\w'’-]+(?: [\w'’-]+){0,3}")
_WORD = re.compile(r"[^\W\d]{3,}")
_OPENING = re.compile(rf"{cue('determiner').pattern}|(?P<bare>{cue('before_kind').pattern})", re.I)
_LEAD = 20
_WEIGHT = ("g",)
_SIZE = (PEOPLE, "ml", "mm")
# The measures that each rank goes by, or else the price, and whether it means the lowest.
_RANKS: dict[str, tuple[tuple[str, ...], bool]] = {
    "cheaper": ((), True),
    "dearer": ((), False),
    "smaller": (_SIZE, True),
    "bigger": (_SIZE, False),
    "lighter": (_WEIGHT, True),
    "heavier": (_WEIGHT, False),
}


def described_in(
    text: str, names: Sequence[Subject], evidence: Evidence, earlier: Sequence[Facts]
) -> Iterator[Subject]:
    """`earlier` are the products named before this sentence."""
    if not (evidence.listings and all(evidence.listing_of(facts).name for facts in earlier)):
        return
    done = 0
    for opening in _OPENING.finditer(text):
        start = opening.end()
        until = next((name.start for name in names if name.end > start), len(text))
        if opening["bare"] is not None:
            subject = _only_of_its_kind(text[:until], start, evidence)
        elif _opens_a_subject(text, opening.start(), names):
            before = [*earlier, *(name.facts for name in names if name.end <= start)]
            subject = _longest(text[:until], start, evidence, distinct(before))
        else:
            continue
        if subject and start >= done and not _is_named_next(text, subject, until):
            done = subject.end
            yield subject


def hinted_at(words: str, named: Sequence[Subject], evidence: Evidence) -> list[Facts]:
    """The other products whose names have one of these words."""
    said = traits_in(words, evidence.vocabulary)
    for name in named:
        said -= evidence.listing_of(name.facts).name_traits
    return [facts for facts in evidence.retrieved if said & evidence.listing_of(facts).name_traits]


def _is_named_next(text: str, subject: Subject, until: int) -> bool:
    """As in "the cheapest is the Dome"."""
    return until < len(text) and bool(cue("names_it").fullmatch(text, subject.end, until))


def _only_of_its_kind(text: str, start: int, evidence: Evidence) -> Subject | None:
    """The "lanterns" of "we have lanterns in stock", if one lantern was looked up."""
    word = _WORD.match(text, start)
    if not (word and cue("after_subject").match(text, word.end())):
        return None
    nouns = {said.noun for said in evidence.vocabulary.words(word[0])}
    kinds = ((facts, evidence.listing_of(facts).kind) for facts in evidence.retrieved)
    alike = [facts for facts, kind in kinds if kind and kind.noun in nouns]
    return Subject(*word.span(), alike[0]) if len(alike) == 1 else None


def _opens_a_subject(text: str, start: int, names: Sequence[Subject]) -> bool:
    """Not "it fits the lamp", nor "the Dome, the roomy one"."""
    is_aside = any(name.end <= start <= name.end + len(" — ") for name in names)
    return not is_aside and bool(cue("before_subject").search(text, max(0, start - _LEAD), start))


def _longest(text: str, start: int, evidence: Evidence, earlier: Sequence[Facts]) -> Subject | None:
    words = phrase[0].split() if (phrase := _PHRASE.match(text, start)) else []
    for length in range(len(words), 0, -1):
        said = " ".join(words[:length])
        is_whole = cue("after_subject").match(text, start + len(said)) is not None
        meant = _meant(said, evidence, earlier) if is_whole else []
        # "The black one" may be a variant of another product.
        if meant and not any(chosen_in(said, f, evidence.vocabulary) for f in evidence.retrieved):
            return Subject(start, start + len(said), tuple(chain(*meant)))
    return None


def _meant(said: str, evidence: Evidence, earlier: Sequence[Facts]) -> list[Facts]:
    rank = next((rank for rank in _RANKS if cue(rank).search(said)), None)
    if rank is None:
        fitting = _fitting(said, evidence.retrieved, evidence)
        return fitting if len(fitting) == 1 and cue("stand_in").sub("", said).strip() else []
    # After one product's name, "the cheaper one" may be a variant of it.
    rivals = earlier if len(earlier) > 1 or len(prices_of(earlier)) > 1 else evidence.at_hand
    rest = cue(rank).sub("", said)
    ranked = _ranked(_fitting(rest, rivals, evidence), rank, evidence)
    is_of_a_kind = cue("stand_in").sub("", rest).strip()
    return ranked[:1] if is_of_a_kind and cue("superlative").search(said) else ranked[:-1]


def _fitting(said: str, products: Sequence[Facts], evidence: Evidence) -> list[Facts]:
    """Those whose record has all its words. With no noun, they must be words of the name."""
    vocabulary, telling = evidence.vocabulary, cue("stand_in").sub("", said)
    room = cue("for_people").search(in_digits(telling))
    phrase = room.string[: room.start()] if room else telling
    words = vocabulary.from_head(vocabulary.words(phrase))
    if any(word.stop and not cue("joins_traits").fullmatch(word.text) for word in words):
        return []
    traits = traits_in(phrase, vocabulary)
    traits |= for_people("".join(room.groups("")), vocabulary) if room else set()

    def fits(facts: Facts) -> bool:
        listing = evidence.listing_of(facts)
        kind = listing.kind
        if words and kind and words[0].noun == kind.noun:
            return words[0].plural == kind.plural and traits <= listing.traits
        if telling != said:
            return traits <= listing.traits
        return traits <= listing.name_traits or (len(words) > 1 and listing.calls_itself(said))

    return [facts for facts in products if fits(facts)]


def _ranked(products: list[Facts], rank: str, evidence: Evidence) -> list[Facts]:
    """In order, or none if the records cannot tell."""
    bases, is_lowest = _RANKS[rank]
    measures = [evidence.listing_of(facts).measures for facts in products]
    scales = [[own.get(base, 0) for own in measures] for base in bases]
    for values in scales or [[float(min(prices_of([f]), default=0)) for f in products]]:
        if all(values) and len(set(values)) == len(values) > 1:
            return [products[values.index(v)] for v in sorted(values, reverse=not is_lowest)]
    return []
