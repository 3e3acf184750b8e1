"""Turns a message into routed questions."""

from dataclasses import replace

from deskhand.agents.reading.parts import asking_clause, split_questions
from deskhand.agents.reading.question import Question, Slots
from deskhand.agents.reading.slots import SlotReader
from deskhand.agents.routing.router import Route, Router
from deskhand.agents.specialists import HELP, ORDERS, PRODUCTS, SPECIALIST_OF, SPECIALISTS
from deskhand.business.vocabulary import Vocabulary
from deskhand.commerce.mentions import Lexicon
from deskhand.conversations.memory import Focus
from deskhand.knowledge.spelling import Speller

MOST_QUESTIONS = 4
# In a message this short, a kind of product can only be its subject.
_TERSE = 3


class Reader:
    def __init__(
        self, vocabulary: Vocabulary, speller: Speller, lexicon: Lexicon, router: Router
    ) -> None:
        self._vocabulary = vocabulary
        self._speller = speller
        self._lexicon = lexicon
        self._router = router

    def read(self, message: str, focus: Focus) -> tuple[list[Question], int]:
        """The first few questions, and how many more there were."""
        parts = split_questions(self._speller.mend(message), self._vocabulary)
        questions: list[Question] = []
        for part in parts[:MOST_QUESTIONS]:
            last_intent = questions[-1].route.intent if questions else focus.intent
            questions.append(self._question(part, last_intent))
        return questions, len(parts) - len(questions)

    def _question(self, text: str, last_intent: str | None) -> Question:
        last_specialist = SPECIALIST_OF.get(last_intent or "")
        bare_number = not any(w.matters and w.text.isalpha() for w in self._vocabulary.words(text))
        slots = SlotReader(text, self._vocabulary, self._lexicon).read(
            expecting_order=last_specialist == ORDERS.name and bare_number
        )
        route = self._router.route(slots.shape, among=_possible(slots, last_specialist))
        follows_up = route.intent == "follow_up"
        if follows_up:
            route = _continuing(route, slots, last_intent)
        elif route.specialist not in SPECIALISTS:
            # A business's own intents are answered from its articles.
            route = replace(route, specialist=HELP.name)
        if route.intent == "product_search" and self._vocabulary.compares(text):
            route = replace(route, intent="product_compare")
        if route.intent == "product_fact":
            slots = self._without_details(slots, can_point=last_specialist == PRODUCTS.name)
        clause = asking_clause(text, self._vocabulary)
        return Question(**vars(slots), route=route, clause=clause, follows_up=follows_up)

    def _without_details(self, slots: Slots, *, can_point: bool) -> Slots:
        """In "what poles does the tent have?", the poles are no product of their own."""
        lead = self._vocabulary.cue("detail_lead")
        pointer = slots.pointer if can_point else None
        subjects = slots.named or [
            mention
            for mention in slots.mentions
            if not lead.search(slots.text[: mention.start])
            and not (pointer and pointer.start < mention.start)
        ]
        return replace(slots, mentions=tuple(subjects)) if subjects or pointer else slots


def _possible(slots: Slots, last_specialist: str | None) -> tuple[str, ...] | None:
    if slots.cites_order or (slots.email and last_specialist == ORDERS.name):
        return (ORDERS.name,)
    if slots.named or (slots.mentions and len(slots.words) <= _TERSE):
        return (PRODUCTS.name, HELP.name, ORDERS.name)
    return None


def _continuing(route: Route, slots: Slots, last_intent: str | None) -> Route:
    """Reads "what about the boots?" as the last question, asked again."""
    specialist = SPECIALIST_OF.get(last_intent or "")
    narrows = slots.filters.on_price or (slots.pointer and slots.pointer.several)
    if last_intent and specialist in (PRODUCTS.name, HELP.name) and not narrows:
        general = last_intent in ("categories", "product_compare")
        return Route(specialist, "product_search" if general else last_intent, route.confidence)
    return replace(route, intent="product_search")
