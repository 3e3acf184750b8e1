"""Reads a search query as a kind of product and the qualities asked of it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from deskhand.business.vocabulary import Vocabulary, Word
from deskhand.commerce.mentions import Lexicon, Mention


@dataclass(frozen=True)
class Quality:
    word: Word
    unwanted: bool = False
    measures: Word | None = None
    """For a number, what it counts: "4 people" is not "4 seasons"."""


@dataclass(frozen=True)
class ProductQuery:
    subject: Mention | None
    label: str
    """The subject, in the query's own words."""
    qualities: tuple[Quality, ...]
    wants_a_kind: bool
    """It names things ("kayaks"), so a product that only mentions them will not do."""


def parse_query(text: str, vocabulary: Vocabulary, lexicon: Lexicon) -> ProductQuery:
    words = vocabulary.words(text)
    mentions = lexicon.find(text)
    subject = _subject(text, words, mentions, vocabulary, lexicon)
    rest = [word for word in words if not (subject and subject.covers(word))]
    if subject and not subject.named:
        # In a ski shop every helmet is a ski helmet, but not all boots are ski boots.
        for theme in [word for word in rest if lexicon.kinds.is_theme(word)]:
            shelved = subject.products & lexicon.shelved_under(theme)
            subject = replace(subject, products=shelved or subject.products)
            rest.remove(theme)
    label = text[subject.start : subject.end] if subject else ""
    head = list(takewhile(lambda word: word.matters, words))[-1:]
    wants_a_kind = any(word.plural and word.term not in vocabulary.vague for word in head)
    return ProductQuery(subject, label, tuple(_qualities(rest, vocabulary)), wants_a_kind)


def _subject(
    text: str,
    words: Sequence[Word],
    mentions: Sequence[Mention],
    vocabulary: Vocabulary,
    lexicon: Lexicon,
) -> Mention | None:
    def is_wanted(word: Word) -> bool:
        return word.matters or word.term in vocabulary.vague

    def is_head(mention: Mention) -> bool:
        """A tent is not what is wanted in "tent stakes", nor in "a bag for a tent"."""
        own = [word for word in words if mention.covers(word)]
        after = next((word for word in words if word.start >= mention.end), None)
        before = [word for word in words if word.start < mention.start]
        if after and not own[-1].plural and not text[mention.end : after.start].strip():
            is_value = (
                after.term in vocabulary.option_words
                or not after.text.isalpha()
                or after.term in vocabulary.name_suffixes
            )
            if (
                after.matters
                and not (is_value or _is_a_label(after, vocabulary))
                and not mention.brand_only
            ):
                return False
        purpose = [w for w in before if vocabulary.cue("purpose").fullmatch(w.folded)]
        return not (purpose and any(is_wanted(w) and w.start < purpose[-1].start for w in before))

    def rank(mention: Mention) -> tuple[bool, bool, bool]:
        last = [word for word in words if mention.covers(word)][-1]
        return not mention.named, lexicon.kinds.is_only_a_tag(last), mention.brand_only

    return min((m for m in mentions if m.named or is_head(m)), key=rank, default=None)


def _qualities(words: Sequence[Word], vocabulary: Vocabulary) -> list[Quality]:
    qualities: list[Quality] = []
    unwanted, counted = False, None
    for word, following in zip(words, [*words[1:], None], strict=False):
        if vocabulary.cue("negation").fullmatch(word.folded):
            unwanted = True
        elif word.matters and word is not counted and not _is_a_label(word, vocabulary):
            is_unit = following is not None and following.term in vocabulary.units
            counted = following if word.term[0].isdigit() and is_unit else None
            qualities.append(Quality(word, unwanted, counted))
            unwanted = False
    return qualities


def _is_a_label(word: Word, vocabulary: Vocabulary) -> bool:
    """Words that narrow nothing, such as the "size" of "size 9"."""
    return word.term in vocabulary.labels | vocabulary.vague
