"""Answers from the help articles, in their own sentences."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from deskhand.agents.answer import Answer
from deskhand.agents.cards import article_source
from deskhand.agents.extractive.desk import Desk
from deskhand.agents.extractive.selection import select
from deskhand.agents.reading.question import Question
from deskhand.agents.tools.help import SearchKnowledgeBase
from deskhand.business.vocabulary import Word
from deskhand.kit.markdown import escape
from deskhand.knowledge.passages import Passage

_MOST_SENTENCES = 3
# A sentence this close in meaning answers the question even if it lacks one of its plain words.
_PARAPHRASE = 0.55
_RELATED, _RELATED_STORY = 0.3, 0.4
_ASIDE_PENALTY = 0.15
_QUERY_LENGTH = 500


@dataclass(frozen=True)
class _Extract:
    passage: Passage
    sentences: Sequence[str]
    merit: float


async def answer_from_articles(desk: Desk, question: Question) -> Answer:
    earlier = _continued(desk, question)
    topic = f" ({earlier.heading})" if earlier else ""
    call = SearchKnowledgeBase(query=(question.text + topic)[-_QUERY_LENGTH:])
    passages = (await desk.lookups.make(call)).passages
    extracts = [
        extract
        for passage in passages
        if _fits_subject(desk, question, passage) and (extract := _extract(desk, question, passage))
    ]
    if not extracts:
        return Answer(desk.say("help.nothing"), found=False)
    best = max(extracts, key=lambda extract: extract.merit)
    return _quote(desk, best.passage, best.sentences)


async def contact_details(desk: Desk) -> list[Answer]:
    """How to reach the staff, if an article says so."""
    query = desk.say("help.contact_query")
    asked = [word for word in desk.shop.vocabulary.words(query) if word.matters]
    for passage in (await desk.lookups.make(SearchKnowledgeBase(query=query))).passages:
        given = desk.shop.vocabulary.terms(passage.heading)
        selection = select(desk.shop, query, asked, passage.sentences, given=given, most=1)
        if not selection.unanswered:
            return [_quote(desk, passage, selection.sentences)]
    return []


def _continued(desk: Desk, question: Question) -> Passage | None:
    """The passage last quoted, if this question leans on it."""
    leans = question.follows_up or question.pointer or not question.core
    was_help = desk.focus.intent == "help"
    return desk.shop.help.passages.get(desk.focus.passage or "") if leans and was_help else None


def _quote(desk: Desk, passage: Passage, sentences: Sequence[str]) -> Answer:
    desk.focus.passage = passage.key
    whole = all(sentence.rstrip('*_)”"')[-1:] in ".!?" for sentence in sentences)
    text = " ".join(sentences) if whole or len(sentences) == 1 else "- " + "\n- ".join(sentences)
    if desk.shop.vocabulary.cue("yes_or_no").match(text):
        # It answers the article's own question, which may be the opposite of the shopper's.
        text = f"*{escape(passage.section or passage.article.title)}* {text}"
    return Answer(text, articles=[article_source(passage.article, " ".join(sentences))])


def _fits_subject(desk: Desk, question: Question, passage: Passage) -> bool:
    """A guide to tents does not tell how to wash a jacket."""
    kinds = desk.shop.lexicon.kinds
    heading = desk.shop.vocabulary.words(passage.heading)
    about = {key for word in heading if not kinds.is_only_a_tag(word) for key in kinds.of(word)}
    asked = {key for mention in question.mentions for key in mention.products}
    if not asked and question.pointer and desk.focus.product:
        asked = {desk.focus.product}
    return not (about and asked and about.isdisjoint(asked))


def _extract(desk: Desk, question: Question, passage: Passage) -> _Extract | None:
    shop, given = desk.shop, desk.shop.vocabulary.terms(passage.heading)
    # A policy holds for every product without naming it.
    telling = [w for w in question.words if w.matters and not _names_product(desk, question, w)]
    asked = [word for word in telling if word in question.core] or telling
    selection = select(
        shop,
        question.text,
        asked,
        passage.sentences,
        background=[word for word in question.words if word.matters],
        given=given,
        most=_MOST_SENTENCES,
    )
    heading_closeness = float(
        shop.embedder.vector(question.text) @ shop.embedder.vector(passage.heading)
    )
    closeness = max(selection.closeness, heading_closeness)
    if passage is _continued(desk, question) and all(
        w.term in shop.vocabulary.aspects for w in asked
    ):
        closeness = max(closeness, _PARAPHRASE)
    if not _answers(desk, question, asked, selection.unanswered, closeness, given):
        return None
    own_heading = shop.vocabulary.terms(passage.section) - shop.vocabulary.aspects
    # A later section is for a special case, unless the question names it.
    is_aside = passage.number > 0 and not any(word.term in own_heading for word in telling)
    merit = selection.support + closeness - _ASIDE_PENALTY * is_aside
    is_general = all(word.term in given for word in telling)
    opening = passage.sentences_of_opening(_MOST_SENTENCES)
    return _Extract(
        passage, opening if is_general else _in_context(desk, passage, selection.sentences), merit
    )


def _in_context(desk: Desk, passage: Passage, chosen: Sequence[str]) -> list[str]:
    """A sentence such as "It is free" needs the one before it."""
    leans_back = desk.shop.vocabulary.cue("leans_back")
    needed = {
        earlier
        for paragraph in passage.paragraphs
        for earlier, sentence in pairwise(paragraph)
        if sentence in chosen and leans_back.match(sentence)
    }
    return [s for s in dict.fromkeys(passage.sentences) if s in chosen or s in needed]


def _answers(
    desk: Desk,
    question: Question,
    asked: Sequence[Word],
    unanswered: Sequence[Word],
    closeness: float,
    heading: frozenset[str],
) -> bool:
    vocabulary = desk.shop.vocabulary
    answered = [word for word in asked if word not in unanswered]
    # Any number of days or dollars would answer "how long" or "how much", on any subject.
    subject = [
        word for word in answered if word.term not in vocabulary.aspects | vocabulary.incidental
    ]
    if not unanswered:
        on_topic = any(_is_about(desk, word, heading) for word in subject)
        return on_topic or closeness >= (_RELATED if subject else _PARAPHRASE)
    # A name or a figure that was asked for cannot be paraphrased away.
    if not subject or any(not w.text.islower() or w.term in vocabulary.figures for w in unanswered):
        return False
    # Someone telling what happened says more than any article will repeat.
    if not vocabulary.cue("request").match(question.text[slice(*question.clause)]):
        return closeness >= _RELATED_STORY and len(unanswered) <= len(answered)
    return closeness >= _PARAPHRASE and len(unanswered) == 1 and len(answered) > 1


def _names_product(desk: Desk, question: Question, word: Word) -> bool:
    lexicon = desk.shop.lexicon
    bearers = lexicon.bearers(word)
    return lexicon.kinds.is_category(word) or any(
        m.covers(word) or not m.products.isdisjoint(bearers) for m in question.mentions
    )


def _is_about(desk: Desk, word: Word, heading: frozenset[str]) -> bool:
    return word.term in heading or not desk.shop.vocabulary.related(word.term).isdisjoint(heading)
