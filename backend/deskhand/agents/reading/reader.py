"""Turns a message into routed questions."""

from dataclasses import replace
from functools import partial

from deskhand.agents.reading.cart import cart_wish, is_a_choice, is_no_product
from deskhand.agents.reading.clarifying import intent_chosen
from deskhand.agents.reading.errands import errand_parts
from deskhand.agents.reading.follow_ups import follow, hand_on_follow_up, in_context, past_purchases
from deskhand.agents.reading.forms import form_answered
from deskhand.agents.reading.leads import follows
from deskhand.agents.reading.offers import accepts_person
from deskhand.agents.reading.parts import asking_clause, split_questions
from deskhand.agents.reading.question import Decision, Question, Slots
from deskhand.agents.reading.remotes import for_agents
from deskhand.agents.reading.slots import CONFIRMATION, SlotReader
from deskhand.agents.reading.statements import split_statements
from deskhand.agents.reading.weighing import Scales
from deskhand.agents.reading.wishes import wish_reader
from deskhand.agents.routing.router import Route, Router
from deskhand.agents.shop import Shop
from deskhand.agents.specialists import CART, HELP, HUMAN, ORDER_CHANGE, ORDERS, PRODUCTS
from deskhand.conversations.memory import Focus

MOST_QUESTIONS = 4


class Reader:
    def __init__(self, shop: Shop, router: Router) -> None:
        self._shop = shop
        self._vocabulary = shop.vocabulary
        self._router = router
        self._wishes = wish_reader(shop.business.language)
        self._speller = shop.speller.also_knowing(example.text for example in router.examples)
        self._scales = Scales(shop, router)

    def read(self, message: str, focus: Focus, last_answer: str = "") -> tuple[list[Question], int]:
        """The first few questions, and how many more there were."""
        if accepts_person(message, last_answer, self._shop):
            return [self.read_as(HUMAN, message, focus)], 0
        if intent := form_answered(message, focus, self._shop):
            return [self.read_as(intent, message, focus)], 0
        questions, left_over = self._read(message, focus)
        if self._shop.team.has_remotes:
            questions = for_agents(message, questions, focus, self._shop.team)
        return questions, left_over

    def _read(self, message: str, focus: Focus) -> tuple[list[Question], int]:
        if taught := self._as_taught(message, focus, whole=True):
            return [taught], 0
        message = self._speller.mend(message)
        if focus.doubt and (intent := intent_chosen(message, focus.doubt, self._shop)):
            return [self.read_as(intent, focus.doubt.question, focus)], 0
        parts = self._parts(message, focus)
        questions: list[Question] = []
        before, focus = focus, focus.model_copy()
        for part in parts[:MOST_QUESTIONS]:
            special = self._for_cart(part, focus) or self._as_taught(part, focus, whole=False)
            questions.append(special or self._question(part, focus))
            follow(focus, questions[-1].route, self._shop.team)
        return self._with_errand(questions, before, focus), len(parts) - len(questions)

    def _parts(self, message: str, focus: Focus) -> list[str]:
        parts = split_questions(message, self._vocabulary, self._is_command)
        # A reply to the assistant's own question is read whole.
        if focus.errand or focus.proof or len(parts) > MOST_QUESTIONS:
            return parts
        return [statement for part in parts for statement in self._statements(part)]

    def _statements(self, text: str) -> list[str]:
        """What is said of goods beside a wish to send some back is taken to be about those."""
        apart = split_statements(text, self._vocabulary, partial(self._question, focus=Focus()))
        wishes = self._wishes.wishes(text) if apart[1:] else []
        sends_back = any(w.is_wanted and w.kind in ("return", "exchange") for w in wishes)
        return [text] if sends_back else apart

    def read_as(self, intent: str, text: str, focus: Focus) -> Question:
        chosen = Route(self._shop.team.for_intent(intent).name, intent, confidence=1.0)
        return self._question(text, focus, chosen)

    def read_for(self, specialist: str, text: str, focus: Focus) -> Question:
        """With the likeliest of that specialist's intents."""
        readings = self._question(text, focus).route.readings
        intent = next(route.intent for route in readings if route.specialist == specialist)
        return self.read_as(intent, text, focus)

    def _as_taught(self, text: str, focus: Focus, *, whole: bool) -> Question | None:
        """Staff's word on a question outranks the router's. One like it only settles a doubt."""
        match = None if focus.errand or focus.proof else self._shop.taught.match(text)
        if not match or (whole and not match.is_same):
            return None
        usual = self._question(text, focus)
        # "Is it waterproof?" is for the product under discussion to answer first.
        points_back = usual.pointer and (focus.product or focus.listed)
        is_open = match.is_same or not (usual.route.is_confident or usual.mentions)
        # "Do you sell kayaks?" is for the catalogue, once that has something of the kind.
        may_be_sold = match.until_sold and usual.mentions and usual.route.is_confident
        is_for_catalog = (points_back or may_be_sold) and usual.route.specialist == PRODUCTS.name
        if not is_open or is_for_catalog:
            return None
        return self._question(text, focus, Route(HELP.name, HELP.intents[0], confidence=1.0))

    def _is_command(self, text: str) -> bool:
        return self._wishes.is_command(text) or bool(self._vocabulary.cue("to_cart").search(text))

    def _for_cart(self, text: str, focus: Focus) -> Question | None:
        if focus.errand or PRODUCTS.name not in self._shop.team:
            return None
        chosen = Route(PRODUCTS.name, CART, confidence=1.0)
        if wish := cart_wish(text, self._shop):
            question = replace(self._question(wish.goods, focus, chosen), counts=wish.counts)
            return None if is_no_product(question, self._vocabulary) else question
        choice = self._question(text, focus, chosen) if focus.intent == CART else None
        if not (choice and is_a_choice(choice, focus, self._shop)):
            return None
        return replace(choice, counts={} if choice.means_several else {0: focus.quantity})

    def _with_errand(
        self, questions: list[Question], before: Focus, focus: Focus
    ) -> list[Question]:
        """A request to change an order is one question, however many sentences it takes."""
        parts = errand_parts(questions, before, self._shop)
        if not parts or ORDERS.name not in self._shop.team:
            return questions
        chosen = Route(ORDERS.name, ORDER_CHANGE, confidence=1.0)
        whole = self._question(" ".join(part.text for part in parts), focus, chosen)
        return [question for question in questions if question not in parts] + [whole]

    def _question(self, text: str, focus: Focus, chosen: Route | None = None) -> Question:
        focus = past_purchases(text, focus, self._shop)
        last = self._shop.team.for_intent(focus.intent).name if focus.intent else None
        # While items or a size are being chosen, a bare number is one of those.
        is_choosing = focus.errand and focus.errand.awaiting in ("items", "variant")
        expected = chosen.specialist if chosen else last
        slots = self._slots(text, expected=None if is_choosing else expected)
        # Of a chosen route, the votes can only tell whether it follows up on the last one.
        is_settled = chosen and chosen.specialist != last
        alone = {} if is_settled else self._router.votes(slots.shape)
        votes, follows_up = hand_on_follow_up(alone, slots, focus, self._shop)
        readings = [chosen] if chosen else self._scales.weigh(votes, slots, last)
        route = Decision.among(readings, self._shop.business.router.threshold)
        question = Question(
            **vars(slots),
            route=route,
            clause=asking_clause(text, self._vocabulary),
            follows_up=follows_up and route.specialist == last,
        )
        question = in_context(question, Focus() if chosen else focus, self._shop)
        return self._refined(question, can_point=bool(focus.listed) or last == PRODUCTS.name)

    def _slots(self, text: str, expected: str | None) -> Slots:
        words = self._vocabulary.words(CONFIRMATION.sub("", text))
        is_bare = not any(word.matters and word.text.isalpha() for word in words)
        reader = SlotReader(text, self._vocabulary, self._shop.lexicon)
        return reader.read(expecting_order=expected == ORDERS.name and is_bare)

    def _refined(self, question: Question, *, can_point: bool) -> Question:
        intent = question.route.intent
        if intent == "product_search" and self._vocabulary.compares(question.text):
            return question.read_as("product_compare")
        if intent == ORDER_CHANGE and self._asks_what_happened(question.text):
            return question.read_as("order_status")
        if intent == "product_fact":
            return self._without_details(question, can_point=can_point)
        return question

    def _asks_what_happened(self, text: str) -> bool:
        return bool(self._wishes.cue("asks_state").search(text)) and not self._wishes.wishes(text)

    def _without_details(self, question: Question, *, can_point: bool) -> Question:
        """In "what poles does the tent have?", the poles are no product of their own."""
        lead = self._vocabulary.cue("detail_lead")
        pointer = question.pointer if can_point else None
        subjects = question.named or [
            mention
            for mention in question.mentions
            if not follows(lead, question.text, mention.start)
            and not (pointer and pointer.start < mention.start)
        ]
        return replace(question, mentions=tuple(subjects)) if subjects or pointer else question
