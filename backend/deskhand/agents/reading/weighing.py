"""Weighs the router's votes with all else that is known. A clue multiplies a specialist's odds."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from deskhand.agents.purchases.inquiry import is_about_purchases
from deskhand.agents.reading.coverage import Coverage
from deskhand.agents.reading.leads import follows
from deskhand.agents.reading.question import Slots
from deskhand.agents.routing.router import Route, Router
from deskhand.agents.shop import Shop
from deskhand.agents.specialists import GENERAL, HELP, HUMAN, OFF_TOPIC, ORDERS, PRODUCTS, PURCHASES
from deskhand.business.vocabulary import Word

Clue = tuple[str, float]

_DECISIVE, _STRONG, _FAIR, _SLIGHT = 100_000.0, 100.0, 8.0, 2.5
# A message this short leans on what came before, and a product in it can only be its subject.
_TERSE = 3
# An article's match counts from here, and is decisive when it is perfect.
_LEAST_MATCH = 0.2
# Not the business's threshold, so that changing that changes no confidence.
_CLEAR = 0.7
_FEW_PRODUCTS = 4
_SMALL_TALK = set(GENERAL.intents) - {OFF_TOPIC, HUMAN}


class Scales:
    def __init__(self, shop: Shop, router: Router) -> None:
        self._shop = shop
        self._router = router
        self._coverage = Coverage(shop)
        vocabulary = shop.vocabulary
        self._topics = vocabulary.topics - vocabulary.labels - {vocabulary.on_sale}
        self._shoppers_terms = vocabulary.terms(
            "\n".join(e.text for e in router.examples if e.intent not in GENERAL.intents)
        )
        self._small_talk_terms = vocabulary.terms(
            "\n".join(e.text for e in router.examples if e.intent in _SMALL_TALK)
        )

    def weigh(self, votes: Mapping[str, float], slots: Slots, last: str | None) -> list[Route]:
        """A route for each specialist, likeliest first. `last` took the question before."""
        clues = [*self._from_orders(slots, last), *self._from_catalog(slots)]
        clues += self._from_purchases(slots, last)
        clues += self._from_services(slots)
        clues += _from_last_turn(slots, last)
        clues += self._from_strange_words(slots, is_later=last is not None)
        routes = self._ranked(votes, clues)
        is_settled = self._is_beyond_articles(routes[0]) or self._is_small_talk(routes[0], slots)
        if routes[0].confidence >= _CLEAR and is_settled:
            return routes
        informed = self._ranked(votes, [*clues, *self._from_articles(slots)])
        # An article can settle a doubt or overturn a reading, but is no cause to ask.
        return informed if informed[0].confidence >= min(_CLEAR, routes[0].confidence) else routes

    def _ranked(self, votes: Mapping[str, float], clues: Sequence[Clue]) -> list[Route]:
        evidence = {name: math.prod(w for n, w in clues if n == name) for name, _ in clues}
        routes = self._router.rank(votes, evidence)
        # What is like no example, and like nothing in the shop, is off topic too.
        unclaimed = max(0, 1 - sum(route.confidence for route in routes))
        routes = [
            replace(r, confidence=round(r.confidence + unclaimed * (r.intent == OFF_TOPIC), 3))
            for r in routes
        ]
        return sorted(routes, key=lambda route: -route.confidence)

    def _is_beyond_articles(self, route: Route) -> bool:
        """One called "Where is my order?" cannot say where this shopper's is."""
        has_orders = self._shop.orders.has_any
        is_own = route.specialist in (ORDERS.name, PURCHASES.name)
        specialist = self._shop.team[route.specialist]
        is_declared = not specialist.is_built_in or route.intent in specialist.tool_intents
        return route.intent == HUMAN or (is_own and has_orders) or is_declared

    def _is_small_talk(self, route: Route, slots: Slots) -> bool:
        """Its everyday words are in many articles, and none of them is about it."""
        said = {word.term for word in slots.words if word.matters}
        return route.intent in _SMALL_TALK and said <= self._small_talk_terms

    def _from_orders(self, slots: Slots, last: str | None) -> Iterator[Clue]:
        vocabulary = self._shop.vocabulary
        is_cited = slots.cites_order or (slots.email and last == ORDERS.name)
        speaks_of_one = last == ORDERS.name or vocabulary.order in slots.shape.lower()
        if slots.email and not (speaks_of_one or self._shop.orders.has_any):
            # The email is for something else, and a number beside it may as well be a postcode.
            yield ORDERS.name, 1 / _FAIR
        elif is_cited:
            yield ORDERS.name, _DECISIVE * _STRONG
        places = (word.start for word in slots.words if word.folded == vocabulary.order)
        # "The order" is one that exists, as "an order" need not be.
        if any(follows(vocabulary.cue("definite"), slots.text, place) for place in places):
            yield ORDERS.name, _SLIGHT

    def _from_purchases(self, slots: Slots, last: str | None) -> Iterator[Clue]:
        """To the router, "my orders since May" is much like "where are my orders?"."""
        if not self._shop.orders.has_any:
            yield PURCHASES.name, 1 / _DECISIVE
        elif last == PURCHASES.name or is_about_purchases(slots.text, self._shop.business.language):
            yield PURCHASES.name, _STRONG * _FAIR
        else:
            yield PURCHASES.name, 1 / _FAIR

    def _from_catalog(self, slots: Slots) -> Iterator[Clue]:
        if self._shop.help.articles and not self._shop.catalog.products:
            yield from [(PRODUCTS.name, 1 / _FAIR), (HELP.name, _SLIGHT)]
        if self._shop.vocabulary.cue("sells").search(slots.text):
            yield PRODUCTS.name, _FAIR
        # A product shows that the message is about the shop, but a policy can apply to one.
        is_subject = slots.named or (slots.mentions and len(slots.words) <= _TERSE)
        if slots.mentions:
            others = (s.name for s in self._shop.team if s.name != GENERAL.name)
            yield from ((name, _STRONG if is_subject else _FAIR) for name in others)
        if self._topics.isdisjoint(word.term for word in slots.words):
            signs = (slots.filters.on_price, self._is_described(slots))
            yield PRODUCTS.name, _FAIR ** sum(signs) * (_SLIGHT if is_subject else 1)
        if slots.mentions and self._is_owned(slots):
            yield PRODUCTS.name, 1 / _SLIGHT

    def _from_services(self, slots: Slots) -> Iterator[Clue]:
        """In "how much is assembly for the desk?", it is not the desk whose price is asked."""
        vocabulary = self._shop.vocabulary
        if not (slots.mentions and any(word.term == vocabulary.cost for word in slots.words)):
            return
        product, link = slots.mentions[0].start, vocabulary.cue("service_link")
        linked = (word for word in slots.words if link.fullmatch(slots.text, word.end, product))
        is_another_thing = follows(vocabulary.cue("priced_for"), slots.text, product)
        if is_another_thing or any(map(self._is_a_service, linked)):
            yield HELP.name, _DECISIVE

    def _is_a_service(self, word: Word) -> bool:
        vocabulary = self._shop.vocabulary
        if not word.matters or word.term in vocabulary.aspects | vocabulary.labels:
            return False
        is_of_goods = word.term == vocabulary.on_sale or word.term in vocabulary.option_words
        return word.term in vocabulary.policies or (not is_of_goods and self._coverage.prices(word))

    def _is_owned(self, slots: Slots) -> bool:
        possessive = self._shop.vocabulary.cue("possessive")
        return all(follows(possessive, slots.text, mention.start) for mention in slots.mentions)

    def _is_described(self, slots: Slots) -> bool:
        """Whether a description of the product meant has a word of what is asked about it."""
        catalog, vocabulary = self._shop.catalog, self._shop.vocabulary
        keys = {
            key for m in slots.mentions if len(m.products) <= _FEW_PRODUCTS for key in m.products
        }
        facts = " ".join(fact for key in keys for fact in catalog.facts(catalog.products[key]))
        asked = (w.term for w in slots.words if w.matters and not slots.mentions_cover(w))
        return not vocabulary.terms(facts).isdisjoint(asked)

    def _from_strange_words(self, slots: Slots, *, is_later: bool) -> Iterator[Clue]:
        """Words that neither this shop nor shoppers in general use point off topic."""
        said = [word for word in slots.words if word.matters]
        strange = sum(not self._is_familiar(word) for word in said)
        # After a question on shipping, "Canada?" is not strange at all.
        leans_back = is_later and (slots.pointer or len(said) == 1)
        if not (slots.mentions or leans_back) and 2 * strange >= len(said):
            yield GENERAL.name, _SLIGHT ** min(strange, _TERSE)

    def _is_familiar(self, word: Word) -> bool:
        in_shop = self._coverage.has(word) or self._shop.lexicon.bearers(word)
        return bool(in_shop) or word.term in self._shoppers_terms

    def _from_articles(self, slots: Slots) -> Iterator[Clue]:
        # A guide to tents is no reason to think that "any tents?" is a question for it.
        if slots.mentions and all(slots.mentions_cover(w) for w in slots.words if w.matters):
            return
        match = self._coverage.of(slots.text, slots.words)
        yield HELP.name, _DECISIVE ** (max(0, match - _LEAST_MATCH) / (1 - _LEAST_MATCH))


def _from_last_turn(slots: Slots, last: str | None) -> Iterator[Clue]:
    said = sum(word.matters for word in slots.words)
    if last and not slots.mentions and (slots.pointer or said < _TERSE):
        yield last, _FAIR if slots.pointer or said == 1 else _SLIGHT
