"""Judges whether a passage answers a question, and with which of its sentences."""

from collections.abc import Sequence, Set
from dataclasses import dataclass
from itertools import pairwise

from deskhand.agents.extractive.departments import Rules, is_headed_for, rules_in
from deskhand.agents.extractive.selection import Selection, select
from deskhand.agents.reading.question import Question
from deskhand.agents.shop import Shop
from deskhand.business.vocabulary import Word
from deskhand.knowledge.passages import Passage

_MOST_SENTENCES = 3
# How close in meaning a passage must be. The less its words bear out, the closer.
_SAME_WORDS, _RELATED_WORDS, _PART_OF_A_STORY, _PARAPHRASE = 0.2, 0.3, 0.4, 0.55
_ASIDE_PENALTY = 0.15
_CIRCUMSTANCE = 0.2
_OWN_DEPARTMENT = 0.6
# Where the embedder cannot read the language, a heading has to show what a passage is about.
_ON_TOPIC, _ECHO = 0.4, 0.25


@dataclass(frozen=True)
class Extract:
    passage: Passage
    sentences: Sequence[str]
    merit: float


def extract_from(
    shop: Shop, question: Question, passage: Passage, products: Set[str], *, continues: bool
) -> Extract | None:
    """`products` are those asked about. `continues` means a follow-up on this passage's article."""
    rules = rules_in(shop, passage, products)
    heading = shop.vocabulary.terms(passage.heading)
    said = [word for word in question.words if word.matters]
    # A policy holds for every product without naming it.
    telling = [word for word in said if not _names_product(shop, question, word)]
    asked = [word for word in telling if word in question.core] or telling
    circumstances = _circumstances(shop, passage, telling, asked)
    asked += circumstances
    selection = select(
        shop,
        question.text,
        asked,
        [sentence for sentence in passage.sentences if sentence not in rules.foreign],
        background=said,
        given=heading,
        most=_MOST_SENTENCES,
    )
    vector = shop.embedder.vector
    closeness = max(selection.closeness, float(vector(question.text) @ vector(passage.heading)))
    needed = _closeness_needed(shop, question, asked, selection, heading, continues=continues)
    if needed is None or closeness < needed:
        return None
    # A later section is for a special case, unless the question names it.
    own_heading = shop.vocabulary.terms(passage.section) - shop.vocabulary.aspects
    is_aside = passage.number > 0 and not any(word.term in own_heading for word in telling)
    merit = selection.support + closeness - _ASIDE_PENALTY * is_aside
    merit += _CIRCUMSTANCE * bool(circumstances)
    if not shop.vocabulary.is_known_to_embedder:
        merit += _ON_TOPIC * _is_on_topic(shop, subject_of(shop, telling), heading)
        merit += _ECHO * any(word.weak and word.term in own_heading for word in question.words)
    is_whole = all(word.term in heading for word in telling)
    own = [sentence for sentence in rules.own if all(_says(shop, sentence, w) for w in asked)]
    is_for_them = products and is_headed_for(shop, passage, products) and not selection.unanswered
    if asked and (own or (is_for_them and _is_on_topic(shop, subject_of(shop, asked), heading))):
        merit += _OWN_DEPARTMENT
    if is_whole:
        chosen = passage.sentences_of_opening(_MOST_SENTENCES)
    else:
        chosen = _in_context(shop, passage, own[:_MOST_SENTENCES] or selection.sentences)
    return Extract(passage, _for_department(shop, passage, chosen, rules, asked), merit)


def _for_department(
    shop: Shop, passage: Passage, chosen: Sequence[str], rules: Rules, asked: Sequence[Word]
) -> Sequence[str]:
    """A general rule is not quoted without the exception that holds for the product."""
    exceptions = [s for s in rules.naming if any(_says(shop, s, word) for word in asked)]
    kept = {*chosen, *exceptions[:_MOST_SENTENCES]}.difference(rules.foreign)
    return [sentence for sentence in dict.fromkeys(passage.sentences) if sentence in kept] or chosen


def _says(shop: Shop, sentence: str, word: Word) -> bool:
    return _is_on_topic(shop, [word], shop.vocabulary.terms(sentence))


def _circumstances(
    shop: Shop, passage: Passage, telling: Sequence[Word], asked: Sequence[Word]
) -> list[Word]:
    """In "I'm a student, can I join?", under "Joining", only the student picks a sentence."""
    heading = shop.vocabulary.terms(passage.heading)
    if any(word.term not in heading for word in asked):
        return []
    in_text = shop.vocabulary.terms(passage.text) - heading
    return [word for word in subject_of(shop, telling) if word.term in in_text]


def _closeness_needed(
    shop: Shop,
    question: Question,
    asked: Sequence[Word],
    selection: Selection,
    heading: frozenset[str],
    *,
    continues: bool,
) -> float | None:
    """None where no closeness would do."""
    vocabulary, unanswered = shop.vocabulary, selection.unanswered
    # To an embedder that cannot read a language, any two sentences in it are close.
    paraphrase = _PARAPHRASE if vocabulary.is_known_to_embedder else None
    answered = [word for word in asked if word not in unanswered]
    subject = subject_of(shop, answered)
    on_topic = _is_on_topic(shop, subject, heading)
    if not unanswered:
        words_must_do = bool(subject) and not vocabulary.is_known_to_embedder
        if on_topic or words_must_do or (continues and not subject):
            return -1
        if not subject:
            return _PART_OF_A_STORY if question.mentions and asked else paraphrase
        is_plain = selection.support == 1 and question.route.is_confident
        return _SAME_WORDS if is_plain else _RELATED_WORDS
    # A name or a figure that was asked for cannot be paraphrased away.
    if not subject or any(not w.text.islower() or w.term in vocabulary.figures for w in unanswered):
        return None
    # Someone telling what happened says more than any article will repeat.
    if not vocabulary.cue("request").match(question.text[slice(*question.clause)]):
        needed = _SAME_WORDS if on_topic else _PART_OF_A_STORY
        return needed if len(unanswered) <= len(answered) else None
    return paraphrase if len(unanswered) == 1 and len(answered) > 1 else None


def subject_of(shop: Shop, words: Sequence[Word]) -> list[Word]:
    """Any number of days or dollars would answer "how long" or "how much", on any subject."""
    return [w for w in words if w.term not in shop.vocabulary.aspects | shop.vocabulary.incidental]


def _is_on_topic(shop: Shop, subject: Sequence[Word], heading: frozenset[str]) -> bool:
    return any(heading & {word.term, *shop.vocabulary.related(word.term)} for word in subject)


def _in_context(shop: Shop, passage: Passage, chosen: Sequence[str]) -> list[str]:
    """A sentence such as "It is free" needs the one before it."""
    leans_back = shop.vocabulary.cue("leans_back")
    needed = {
        earlier
        for paragraph in passage.paragraphs
        for earlier, sentence in pairwise(paragraph)
        if sentence in chosen and leans_back.match(sentence)
    }
    return [s for s in dict.fromkeys(passage.sentences) if s in chosen or s in needed]


def _names_product(shop: Shop, question: Question, word: Word) -> bool:
    if word.term in shop.vocabulary.topics:
        return any(mention.covers(word) for mention in question.named)
    bearers = shop.lexicon.bearers(word)
    return shop.lexicon.kinds.is_category(word) or any(
        m.covers(word) or not m.products.isdisjoint(bearers) for m in question.mentions
    )
