"""Answers from the help articles, in their own sentences."""

from collections.abc import Sequence
from dataclasses import replace

from deskhand.agents.answer import Answer, combine
from deskhand.agents.cards import article_source
from deskhand.agents.extractive.departments import missed_department
from deskhand.agents.extractive.desk import Desk, paragraph
from deskhand.agents.extractive.destinations import about_destination
from deskhand.agents.extractive.extracts import Extract, extract_from, subject_of
from deskhand.agents.extractive.selection import select
from deskhand.agents.reading.question import Question
from deskhand.agents.tools.help import SearchKnowledgeBase
from deskhand.agents.tools.tool import LONGEST_QUERY
from deskhand.kit.markdown import escape
from deskhand.knowledge.articles import Article
from deskhand.knowledge.passages import Passage
from deskhand.knowledge.taught import Match

_OPENING = 1000


async def answer_from_articles(desk: Desk, question: Question) -> Answer:
    taught = desk.shop.taught.match(question.text)
    if taught and taught.is_same and (answer := await _as_taught(desk, question, taught)):
        return answer
    answer = await _by_search(desk, question)
    if taught and not taught.is_same and not answer.found:
        return await _as_taught(desk, question, taught) or answer
    return answer


async def _as_taught(desk: Desk, question: Question, taught: Match) -> Answer | None:
    """Staff have judged that it answers, so none of the question's words need be in it."""
    article, call = taught.article, SearchKnowledgeBase(query=question.text[:LONGEST_QUERY])
    own = [p for p in (await desk.lookups.make(call)).passages if p.article.id == article.id]
    if not own or _is_about_another_product(desk, question, article):
        return None
    desk.focus.asked = question.text
    return _quote(desk, own[0], own[0].sentences, is_direct=taught.is_same)


def _is_about_another_product(desk: Desk, question: Question, article: Article) -> bool:
    """What was written for one product's "is it waterproof?" does not hold for the next."""
    mentions = desk.shop.lexicon.find(f"{article.title}\n{article.content[:_OPENING]}")
    about = {key for mention in mentions if mention.named for key in mention.products}
    return bool(about and (asked := _subjects(desk, question)) and about.isdisjoint(asked))


async def _by_search(desk: Desk, question: Question) -> Answer:
    leans_back = _leans_back(desk, question)
    earlier = desk.shop.help.passages.get(desk.focus.passage or "") if leans_back else None
    completed = _with_last_subject(desk, question) if leans_back else None
    if not question.follows_up:
        desk.focus.asked = question.text
    query = f"{question.text} ({earlier.heading})" if earlier else (completed or question).text
    passages = await _search(desk, query)
    if department := missed_department(desk.shop, passages, _subjects(desk, question)):
        more = await _search(desk, f"{query} ({department})")
        passages = list(dict.fromkeys([*passages, *more]))
    for reading in filter(None, [completed, question]):
        if best := _best_extract(desk, reading, passages, earlier):
            return _quote(desk, best.passage, best.sentences)
    return _destinations(desk, passages) or Answer(desk.say("help.nothing"), found=False)


async def _search(desk: Desk, query: str) -> list[Passage]:
    return (await desk.lookups.make(SearchKnowledgeBase(query=query[-LONGEST_QUERY:]))).passages


def _best_extract(
    desk: Desk, question: Question, passages: Sequence[Passage], earlier: Passage | None
) -> Extract | None:
    article, products = earlier.article if earlier else None, _subjects(desk, question)
    extracts = (
        extract_from(desk.shop, question, passage, products, continues=passage.article is article)
        for passage in passages
        if _fits_subject(desk, question, passage)
    )
    return max(filter(None, extracts), key=lambda extract: extract.merit, default=None)


def _with_last_subject(desk: Desk, question: Question) -> Question | None:
    """After "how fast is express?", "what does it cost?" is about express."""
    shop = desk.shop
    before = subject_of(shop, [w for w in shop.vocabulary.words(desk.focus.asked) if w.matters])
    if not (before and question.core) or subject_of(shop, question.core):
        return None
    text = f"{question.text} ({' '.join(word.text for word in before)})"
    return question.reworded(text, shop.vocabulary)


async def contact_details(desk: Desk) -> list[Answer]:
    """How to reach the staff, if an article says so."""
    query = desk.say("help.contact_query")
    asked = [word for word in desk.shop.vocabulary.words(query) if word.matters]
    for passage in await _search(desk, query):
        given = desk.shop.vocabulary.terms(passage.heading)
        selection = select(desk.shop, query, asked, passage.sentences, given=given, most=1)
        # "Contact us" may give only a phone number. "Contact lenses" is about something else.
        is_for_contact = bool(given) and given <= {word.term for word in asked}
        if selection.sentences and (is_for_contact or len(selection.unanswered) < len(asked) - 1):
            return [_quote(desk, passage, selection.sentences)]
    return []


def _leans_back(desk: Desk, question: Question) -> bool:
    """On the last question, if that too was for the articles."""
    leans = question.follows_up or question.pointer or not question.core
    last = desk.focus.intent
    was_help = last == "help" or (last and not desk.shop.team.for_intent(last).is_built_in)
    return bool(leans and was_help)


def _destinations(desk: Desk, passages: Sequence[Passage]) -> Answer | None:
    if not (found := about_destination(desk.shop.vocabulary, desk.focus.asked, passages)):
        return None
    quoted = combine([_quote(desk, *quote) for quote in found.quotes], " ")
    caveat = None if found.is_named else desk.say("help.place_not_named")
    return replace(quoted, text=paragraph(caveat, quoted.text))


def _quote(
    desk: Desk, passage: Passage, sentences: Sequence[str], *, is_direct: bool = False
) -> Answer:
    """`is_direct` means that the passage was written for this very question."""
    desk.focus.passage = passage.key
    whole = all(sentence.rstrip('*_)”"')[-1:] in ".!?" for sentence in sentences)
    text = " ".join(sentences) if whole or len(sentences) == 1 else "- " + "\n- ".join(sentences)
    heading = (passage.article.title, *passage.headings)[-1]
    is_for_another = heading.endswith("?") or not is_direct
    if is_for_another and desk.shop.vocabulary.cue("yes_or_no").match(text):
        # It answers the article's own question, which may be the opposite of the shopper's.
        text = f"*{escape(heading)}* {text}"
    return Answer(text, articles=[article_source(passage, " ".join(sentences))])


def _fits_subject(desk: Desk, question: Question, passage: Passage) -> bool:
    """A guide to tents does not tell how to wash a jacket."""
    kinds = desk.shop.lexicon.kinds
    heading = desk.shop.vocabulary.words(passage.heading)
    about = {key for word in heading if not kinds.is_only_a_tag(word) for key in kinds.of(word)}
    asked = _subjects(desk, question)
    return not (about and asked and about.isdisjoint(asked))


def _subjects(desk: Desk, question: Question) -> set[str]:
    mentioned = {key for mention in question.mentions for key in mention.products}
    is_pointed_at = question.pointer and not mentioned
    return {desk.focus.product} if is_pointed_at and desk.focus.product else mentioned
