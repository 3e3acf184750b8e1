"""Answers from the help articles, in their own sentences."""

from collections.abc import Sequence
from dataclasses import dataclass

from deskhand.agents.answer import Answer
from deskhand.agents.cards import article_source
from deskhand.agents.extractive.desk import Desk
from deskhand.agents.extractive.selection import select
from deskhand.agents.reading.question import Question
from deskhand.agents.tools.help import SearchKnowledgeBase
from deskhand.business.vocabulary import Word
from deskhand.knowledge.passages import Passage

_MOST_SENTENCES = 3
# A sentence this close in meaning answers the question even if it lacks one of its plain words.
_PARAPHRASE = 0.55
_QUERY_LENGTH = 500


@dataclass(frozen=True)
class _Extract:
    passage: Passage
    sentences: Sequence[str]
    unanswered: int


async def answer_from_articles(desk: Desk, question: Question) -> Answer:
    earlier = desk.shop.help.articles.get(desk.focus.article or "")
    continues = question.follows_up or question.pointer or not question.core
    topic = f" ({earlier.title})" if earlier and continues else ""
    call = SearchKnowledgeBase(query=(question.text + topic)[-_QUERY_LENGTH:])
    passages = (await desk.lookups.make(call)).passages
    extracts = [
        extract
        for passage in passages
        if _fits_subject(desk, question, passage) and (extract := _extract(desk, question, passage))
    ]
    if not extracts:
        return Answer(desk.say("help.nothing"), found=False)
    best = min(extracts, key=lambda extract: extract.unanswered)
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


def _quote(desk: Desk, passage: Passage, sentences: Sequence[str]) -> Answer:
    desk.focus.article = passage.article.id
    whole = all(sentence.rstrip('*_)”"')[-1:] in ".!?" for sentence in sentences)
    text = " ".join(sentences) if whole or len(sentences) == 1 else "- " + "\n- ".join(sentences)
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
    vocabulary = desk.shop.vocabulary
    given = vocabulary.terms(passage.heading)
    # A policy holds for every product without naming it.
    asked = [word for word in question.core if not question.mentions_cover(word)]
    background = [word for word in question.words if word.matters and word not in asked]
    hinted = [word for word in background if not question.mentions_cover(word)]
    on_topic = any(_is_about(desk, word, given) for word in asked + hinted)
    if on_topic and all(word.term in given for word in asked + hinted):
        return _Extract(passage, passage.sentences_of_opening(_MOST_SENTENCES), 0)
    selection = select(
        desk.shop,
        question.text,
        asked or hinted,
        passage.sentences,
        background=background,
        given=given,
        most=_MOST_SENTENCES,
    )
    unanswered = selection.unanswered
    answered = [word for word in asked or hinted if word not in unanswered]
    paraphrases = selection.closeness >= _PARAPHRASE and len(unanswered) <= 1
    if unanswered and not (paraphrases and unanswered[0].text.islower()):
        return None
    # "How long" and "how much" are answered by any number of days or dollars, on any subject.
    if not (on_topic or paraphrases or any(w.term not in vocabulary.aspects for w in answered)):
        return None
    return _Extract(passage, selection.sentences, len(unanswered))


def _is_about(desk: Desk, word: Word, heading: frozenset[str]) -> bool:
    return word.term in heading or not desk.shop.vocabulary.related(word.term).isdisjoint(heading)
