"""Reads a search query as a kind of product and the qualities asked of it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from deskhand.business.bounds import Bound, bounds_in
from deskhand.business.vocabulary import Vocabulary, Word
from deskhand.commerce.mentions import Lexicon, Mention


@dataclass(frozen=True)
class Quality:
    word: Word
    unwanted: bool = False
    measures: Word | None = None
    """For a number, what it counts: "4 people" is not "4 seasons"."""
    bound: Bound | None = None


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
    bounds = list(bounds_in(text, words, vocabulary))
    spans: list[Mention | Bound] = [*bounds, subject] if subject else [*bounds]
    rest = [word for word in words if not any(span.covers(word) for span in spans)]
    if subject and not subject.named:
        # In a ski shop every helmet is a ski helmet, but not all boots are ski boots.
        for theme in [word for word in rest if lexicon.kinds.is_theme(word)]:
            shelved = subject.products & lexicon.shelved_under(theme)
            subject = replace(subject, products=shelved or subject.products)
            rest.remove(theme)
    label = text[subject.start : subject.end] if subject else ""
    head = vocabulary.from_head(list(takewhile(lambda word: word.matters, words)))[:1]
    wants_a_kind = any(word.plural and word.term not in vocabulary.vague for word in head)
    qualities = (*_qualities(rest, vocabulary), *(_within(b, text, words) for b in bounds))
    return ProductQuery(subject, label, qualities, wants_a_kind)


def _within(bound: Bound, text: str, words: Sequence[Word]) -> Quality:
    first = next(word for word in words if word.end > bound.start)
    return Quality(first._replace(text=text[bound.start : bound.end]), bound=bound)


def _subject(
    text: str,
    words: Sequence[Word],
    mentions: Sequence[Mention],
    vocabulary: Vocabulary,
    lexicon: Lexicon,
) -> Mention | None:
    def is_head(mention: Mention) -> bool:
        modifies = _modifies_a_noun(text, words, mention, vocabulary)
        return mention.named or not (modifies or _is_a_purpose(words, mention, vocabulary))

    def rank(mention: Mention) -> tuple[bool, bool, bool]:
        is_a_tag = lexicon.kinds.is_only_a_tag(mention.head(words))
        return not mention.named, is_a_tag, mention.brand_only

    return min(filter(is_head, mentions), key=rank, default=None)


def _modifies_a_noun(
    text: str, words: Sequence[Word], mention: Mention, vocabulary: Vocabulary
) -> bool:
    """A tent is not what is wanted in "tent stakes", nor in "estacas de barraca"."""
    ordered = vocabulary.from_head([word for word in words if not word.stop])
    beside = list(takewhile(lambda word: not mention.covers(word), ordered))
    if mention.brand_only or not beside:
        return False
    noun = beside[-1]
    gap = text[min(noun.end, mention.end) : max(noun.start, mention.start)]
    # A plural describes another noun only through a link, as in "escorredor de pratos".
    is_linked = gap.strip() or not mention.head(words).plural
    is_value = not noun.text.isalpha() or noun.term in vocabulary.name_suffixes
    is_aside = _is_a_label(noun, vocabulary) or noun.term == vocabulary.on_sale
    is_joined = is_linked and vocabulary.cue("compound").fullmatch(gap)
    return bool(is_joined) and noun.matters and not (is_value or is_aside)


def _is_a_purpose(words: Sequence[Word], mention: Mention, vocabulary: Vocabulary) -> bool:
    """A tent is not what is wanted in "a bag for a tent"."""
    before = [word for word in words if word.start < mention.start]
    links = [word for word in before if vocabulary.cue("purpose").fullmatch(word.folded)]
    wanted = (word for word in before if word.matters or word.term in vocabulary.vague)
    return bool(links) and any(word.start < links[-1].start for word in wanted)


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
