"""Hands each question to the handler for its intent."""

from deskhand.agents.answer import Answer, combine
from deskhand.agents.extractive import particulars, searching
from deskhand.agents.extractive.arrival import before_buying
from deskhand.agents.extractive.articles import answer_from_articles, contact_details
from deskhand.agents.extractive.cart import answer_about_cart
from deskhand.agents.extractive.changes import order_change
from deskhand.agents.extractive.desk import Desk
from deskhand.agents.extractive.orders import order_status
from deskhand.agents.extractive.own_specialists import answer_as
from deskhand.agents.extractive.own_tools import answer_with_tool
from deskhand.agents.extractive.particulars import Handler, about_products
from deskhand.agents.extractive.proving import continue_proof, offer_proof
from deskhand.agents.extractive.purchases import order_history
from deskhand.agents.extractive.references import picks_from_shown
from deskhand.agents.extractive.remote import answer_remotely
from deskhand.agents.extractive.web import answer_from_web, last_resort
from deskhand.agents.reading.follow_ups import follow
from deskhand.agents.reading.question import Question
from deskhand.agents.routing.router import Route
from deskhand.agents.specialists import GENERAL, HELP, ORDERS
from deskhand.agents.web.search import SEARCH_WEB
from deskhand.commerce.live.errors import ShopError
from deskhand.handoff.cues import says_unhelped


def _saying(key: str, *, found: bool = True) -> Handler:
    async def handle(desk: Desk, question: Question) -> Answer:
        if not question.route.is_confident and question.core:
            return Answer(desk.say("chat.off_topic"), found=False)
        return Answer(desk.say(key), found=found)

    return handle


async def _thanks(desk: Desk, question: Question) -> Answer:
    """To the router, "that didn't help" is much like "that helps"."""
    key = "chat.unhelped" if says_unhelped(question.text) else "chat.thanks"
    return await _saying(key)(desk, question)


async def _human(desk: Desk, _question: Question) -> Answer:
    return combine([Answer(desk.say("chat.human")), *await contact_details(desk)], " ")


async def _search(desk: Desk, question: Question) -> Answer:
    """Asking whether the shop has a product, by its name, is asking about its stock."""
    if question.named and not desk.shop.vocabulary.cue("alternative").search(question.text):
        return await _HANDLERS["product_stock"](desk, question)
    if picks_from_shown(desk, question):
        return await _HANDLERS["product_overview"](desk, question)
    return await searching.search(desk, question)


_HANDLERS: dict[str, Handler] = {
    "product_search": _search,
    "product_price": about_products(particulars.tell_price),
    "product_stock": about_products(particulars.tell_stock),
    "product_fact": about_products(particulars.tell_facts),
    "product_overview": about_products(particulars.tell_facts),
    "product_compare": about_products(particulars.tell_comparison),
    "cart": answer_about_cart,
    "categories": searching.categories,
    "brands": searching.brands,
    "help": answer_from_articles,
    "order_status": order_status,
    "order_change": order_change,
    "order_history": order_history,
    "human": _human,
    "greeting": _saying("chat.hello"),
    "thanks": _thanks,
    "goodbye": _saying("chat.goodbye"),
    "capabilities": _saying("chat.capabilities"),
    "off_topic": _saying("chat.off_topic", found=False),
}


async def answer(desk: Desk, question: Question) -> tuple[Answer, Route]:
    """Also gives the route that answered, which may be a second opinion's."""
    if instead := await _of_a_future_order(desk, question):
        return instead
    was_help = desk.focus.intent == "help"
    first = await _handle(desk, question)
    follow(desk.focus, question.route, desk.shop.team)
    other = None if first.found else _second_opinion(desk, question, was_help)
    if other and other in desk.shop.team.intents:
        rerouted = question.read_as(other)
        if (second := await _handle(desk, rerouted)).found:
            follow(desk.focus, rerouted.route, desk.shop.team)
            return second, rerouted.route.shown
    if not (first.found or first.is_final):
        first = await last_resort(desk, question, other) or first
    return first, question.route.shown


async def _of_a_future_order(desk: Desk, question: Question) -> tuple[Answer, Route] | None:
    meant = await before_buying(desk, question)
    if not meant or not (told := await _handle(desk, meant)).found:
        return None
    follow(desk.focus, meant.route, desk.shop.team)
    offer = [Answer(desk.say("order.if_placed"))] if desk.shop.orders.has_any else []
    return combine([told, *offer]), meant.route.shown


async def _handle(desk: Desk, question: Question) -> Answer:
    try:
        return await _hand_on(desk, question)
    except ShopError:
        return Answer(desk.say("shop.orders_down"))


async def _hand_on(desk: Desk, question: Question) -> Answer:
    if proving := await continue_proof(desk, question):
        return proving
    specialist = desk.shop.team[question.route.specialist]
    if specialist.remote:
        return await answer_remotely(desk, specialist.name, specialist.remote, question.text)
    if tool := specialist.tool_intents.get(question.route.intent):
        if tool == SEARCH_WEB:
            return await answer_from_web(desk, specialist, question)
        return await answer_with_tool(desk, tool)
    if not specialist.is_built_in:
        return await answer_as(specialist, desk, question)
    answer = await _HANDLERS.get(question.route.intent, answer_from_articles)(desk, question)
    return (answer.needs_owner and await offer_proof(desk, question)) or answer


def _second_opinion(desk: Desk, question: Question, was_help: bool) -> str | None:
    """Where else the answer may be: a warranty can be in an article or in a description."""
    if not desk.shop.team[question.route.specialist].is_built_in:
        return None
    about_a_product = bool(question.mentions or (question.pointer and desk.focus.product))
    if question.route.specialist == HELP.name:
        is_how_to = desk.shop.vocabulary.cue("how_to").search(question.text)
        return "product_fact" if about_a_product and not is_how_to else None
    if question.route.specialist != ORDERS.name and desk.shop.taught.match(question.text):
        return "help"
    if question.route.specialist == GENERAL.name and question.route.is_confident:
        return None
    if question.route.specialist == GENERAL.name and question.mentions:
        return "product_search"
    if desk.focus.product and {w.term for w in question.core} <= desk.shop.vocabulary.option_names:
        return None
    about_policy = (
        was_help
        or not question.route.is_confident
        or any(word.term in desk.shop.vocabulary.policies for word in question.core)
    )
    if (about_policy or not about_a_product) and question.core:
        return "help"
    return None
