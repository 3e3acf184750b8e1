"""Turns a message into routed questions."""

from dataclasses import replace

from deskhand.agents.reading.follow_ups import in_context
from deskhand.agents.reading.parts import asking_clause, split_questions
from deskhand.agents.reading.question import Question, Slots
from deskhand.agents.reading.slots import SlotReader
from deskhand.agents.routing.router import Route, Router
from deskhand.agents.shop import Shop
from deskhand.agents.specialists import HELP, ORDERS, PRODUCTS, SPECIALIST_OF, SPECIALISTS
from deskhand.conversations.memory import Focus

MOST_QUESTIONS = 4
# In a message this short, a kind of product can only be its subject.
_TERSE = 3


class Reader:
    def __init__(self, shop: Shop, router: Router) -> None:
        self._shop = shop
        self._vocabulary = shop.vocabulary
        self._router = router

    def read(self, message: str, focus: Focus) -> tuple[list[Question], int]:
        """The first few questions, and how many more there were."""
        parts = split_questions(self._shop.speller.mend(message), self._vocabulary)
        questions: list[Question] = []
        for part in parts[:MOST_QUESTIONS]:
            questions.append(self._question(part, focus))
            focus = focus.model_copy(update={"intent": questions[-1].route.intent})
        return questions, len(parts) - len(questions)

    def _question(self, text: str, focus: Focus) -> Question:
        last = SPECIALIST_OF.get(focus.intent or "")
        is_bare = not any(w.matters and w.text.isalpha() for w in self._vocabulary.words(text))
        slots = SlotReader(text, self._vocabulary, self._shop.lexicon).read(
            expecting_order=last == ORDERS.name and is_bare
        )
        clause = asking_clause(text, self._vocabulary)
        alone = Question(**vars(slots), route=self._route(slots, last), clause=clause)
        question = in_context(alone, focus, self._shop)
        if question.route.intent == "product_fact":
            return self._without_details(
                question, can_point=bool(focus.listed) or last == PRODUCTS.name
            )
        return question

    def _route(self, slots: Slots, last_specialist: str | None) -> Route:
        route = self._router.route(slots.shape, among=self._possible(slots, last_specialist))
        if route.specialist not in SPECIALISTS:
            # A business's own intents are answered from its articles.
            return replace(route, specialist=HELP.name)
        if route.specialist != PRODUCTS.name and self._vocabulary.cue("sells").search(slots.text):
            return replace(route, specialist=PRODUCTS.name, intent="product_search")
        if route.intent == "product_search" and self._vocabulary.compares(slots.text):
            return replace(route, intent="product_compare")
        return route

    def _without_details(self, question: Question, *, can_point: bool) -> Question:
        """In "what poles does the tent have?", the poles are no product of their own."""
        lead = self._vocabulary.cue("detail_lead")
        pointer = question.pointer if can_point else None
        subjects = question.named or [
            mention
            for mention in question.mentions
            if not lead.search(question.text[: mention.start])
            and not (pointer and pointer.start < mention.start)
        ]
        return replace(question, mentions=tuple(subjects)) if subjects or pointer else question

    def _possible(self, slots: Slots, last_specialist: str | None) -> tuple[str, ...] | None:
        """The specialists that the slots leave possible, if they rule any out."""
        if slots.cites_order or (slots.email and last_specialist == ORDERS.name):
            return (ORDERS.name,)
        vocabulary = self._vocabulary
        topics = vocabulary.topics - vocabulary.labels - {vocabulary.on_sale}
        if slots.filters.on_price and not any(word.term in topics for word in slots.words):
            return (PRODUCTS.name,)
        if slots.named or (slots.mentions and len(slots.words) <= _TERSE):
            return (PRODUCTS.name, HELP.name, ORDERS.name)
        return None
