"""Answers from the web, in one page's own sentences."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from deskhand.agents.answer import Answer
from deskhand.agents.extractive.articles import answer_from_articles
from deskhand.agents.extractive.desk import Desk
from deskhand.agents.extractive.extracts import extract_from
from deskhand.agents.reading.question import Question
from deskhand.agents.specialists import GENERAL, HELP, Specialist
from deskhand.agents.tools.help import SearchKnowledgeBase
from deskhand.agents.tools.web import SearchWeb
from deskhand.agents.web.citing import as_passage, web_source
from deskhand.agents.web.pages import Page
from deskhand.agents.web.search import WebSearch
from deskhand.guardrails.cues import cue
from deskhand.kit.markdown import escape


async def answer_from_web(desk: Desk, specialist: Specialist, question: Question) -> Answer:
    """For a question like the search's own examples. The articles come second."""
    answer = await _by_search(desk, specialist.search, question)
    if answer.found or SearchKnowledgeBase.name not in specialist.tools:
        return answer
    from_articles = await answer_from_articles(desk, question)
    return from_articles if from_articles.found else answer


async def _by_search(desk: Desk, search: WebSearch | None, question: Question) -> Answer:
    nothing = Answer(desk.say("team.nothing"), found=False)
    if search is None or _is_for_the_shop(desk, question):
        return nothing
    found = await desk.lookups.make(SearchWeb(search, question.text))
    if found.failure:
        return Answer(desk.say("team.down"), found=False)
    # No page can be expected to hold what was kept out of the query.
    sent = desk.shop.vocabulary.terms(found.query)
    asked = replace(question, words=tuple(w for w in question.words if w.term in sent))
    for page, chosen in _best_first(desk, asked, found.findings.pages):
        if answer := _quote(desk, page, chosen):
            return answer
    return nothing


async def last_resort(desk: Desk, question: Question, second_opinion: str | None) -> Answer | None:
    """For a question that the records have failed on, but never one of prices, stock or orders."""
    team, route = desk.shop.team, question.route
    is_help = route.specialist == GENERAL.name and second_opinion == HELP.intents[0]
    specialist = team[HELP.name if is_help else route.specialist]
    is_general = specialist.name == HELP.name or route.intent in (specialist.name, "product_fact")
    if not is_general or route.intent in specialist.tool_intents:
        return None
    answer = await _by_search(desk, specialist.search, question)
    return answer if answer.found else None


def _is_for_the_shop(desk: Desk, question: Question) -> bool:
    """Another site's "our gift cards never expire" is no answer to "do yours?"."""
    names_it = desk.shop.business.name.casefold() in question.text.casefold()
    return names_it or cue("asks_the_shop").search(question.text) is not None


def _best_first(
    desk: Desk, question: Question, pages: Sequence[Page]
) -> Iterator[tuple[Page, Sequence[str]]]:
    extracts = [
        (page, extract)
        for page in pages
        if (passage := as_passage(page)).sentences
        and (extract := extract_from(desk.shop, question, passage, set(), continues=False))
    ]
    for page, extract in sorted(extracts, key=lambda pair: -pair[1].merit):
        yield page, extract.sentences


def _quote(desk: Desk, page: Page, sentences: Sequence[str]) -> Answer | None:
    """None if the gate would stop it, as it would a price. Half a quotation could mislead."""
    excerpt = " ".join(sentences)
    text = desk.say("web.quote", link=f"[{page.host}]({page.url})", excerpt=escape(excerpt))
    if not excerpt or desk.lookups.fault_in(text):
        return None
    return Answer(text, articles=[web_source(page, excerpt)])
