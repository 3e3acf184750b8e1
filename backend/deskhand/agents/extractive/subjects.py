"""Finds the products that a question about price, stock or details is about."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from deskhand.agents.answer import Answer
from deskhand.agents.extractive.desk import Desk
from deskhand.agents.extractive.listing import MOST_NAMED, list_matches
from deskhand.agents.extractive.queries import query_of, search_call
from deskhand.agents.extractive.references import at_extreme, comparable, pointed_at
from deskhand.agents.extractive.searching import run_search, search
from deskhand.agents.reading.leads import follows
from deskhand.agents.reading.question import Filters, Question
from deskhand.agents.tools.products import SearchProducts
from deskhand.business.vocabulary import Vocabulary, Word
from deskhand.commerce.mentions import Mention
from deskhand.commerce.products import Product

_DETAIL_INTENTS = ("product_fact", "product_compare")


@dataclass(frozen=True)
class Subjects:
    keys: Sequence[str]
    names: Sequence[str] = ()
    """What the shopper called them."""
    found: Sequence[Product] = ()
    """Those already looked up."""


async def find_subjects(desk: Desk, question: Question) -> Subjects | Answer:
    """An Answer instead, where the question turns out to be a search or cannot be placed."""
    comparing = question.route.intent == "product_compare"
    if question.named:
        return await _named(desk, question, comparing=comparing)
    if question.codes:
        return await run_search(desk, question, SearchProducts(query=question.codes[0]))
    if not _names_something_else(desk, question):
        several = replace(question, extreme=None) if comparing else question
        keys = comparable(desk.focus) if comparing and not question.mentions else []
        keys = keys if len(keys) > 1 else await pointed_at(desk, several)
        keys = [key for key in keys if key in desk.shop.catalog.products]
        if 0 < len(keys) <= MOST_NAMED and not (comparing and question.mentions):
            return Subjects(keys)
        if not question.mentions:
            means_one = desk.shop.vocabulary.cue("one_thing").search(question.text)
            narrows = keys and desk.focus.search and (question.extreme or not means_one)
            which = Answer(desk.say("product.which"), found=False)
            return await search(desk, question) if narrows else which
    return await _of_a_kind(desk, question) if question.mentions else await search(desk, question)


def details_asked(desk: Desk, question: Question, products: Sequence[Product]) -> list[Word]:
    """The words of the question, less those that only say which product it is about."""
    keys = {product.id for product in products}
    own = [mention for mention in question.mentions if mention.products & keys]
    naming = {word for mention in own for word in question.words if mention.covers(word)}
    naming.update(
        word
        for mention in own
        if not mention.named
        for word in _phrase(desk.shop.vocabulary, question, mention)
    )
    # What the product is, said apart from its name, is no detail of it either.
    in_names = desk.shop.vocabulary.terms(" ; ".join(product.name for product in products))
    naming.update(
        w for w in question.core if w.term in in_names and keys & desk.shop.lexicon.kinds.of(w)
    )
    asked = [word for word in question.core if word not in naming]
    if question.follows_up and not asked:
        return desk.shop.vocabulary.words(desk.focus.asked)
    return asked


async def _named(desk: Desk, question: Question, *, comparing: bool) -> Subjects:
    keys: list[str] = []
    for mention in question.named:
        # Of several namesakes, the one just discussed or shown is the one meant.
        in_focus = mention.products & {desk.focus.product}
        keys += sorted(in_focus or mention.products & set(desk.focus.listed) or mention.products)
    if comparing:
        keys = _like_for_like(desk, question, keys)
    if comparing and len(question.named) == 1:
        others = [key for m in question.mentions if len(m.products) == 1 for key in m.products]
        bare = replace(question, mentions=(), extreme=None)
        keys = [*await pointed_at(desk, bare), *keys] if question.pointer else [*keys, *others]
    elif question.extreme and not comparing:
        products = [desk.shop.catalog.products[key] for key in keys]
        keys = [product.id for product in at_extreme(products, question.extreme)[:1]] or keys
    names = [question.text[mention.start : mention.end] for mention in question.named]
    return Subjects(list(dict.fromkeys(keys)), names)


def _like_for_like(desk: Desk, question: Question, keys: list[str]) -> list[str]:
    """Compared with a frame, "the Sprint Pro" is the frame of that name and not the headset."""
    catalog = desk.shop.catalog.products
    certain = [key for m in question.named if len(m.products) == 1 for key in m.products]
    shelves = {catalog[key].category for key in certain}
    alike = [key for key in keys if catalog[key].category in shelves]
    return alike if all(mention.products & set(alike) for mention in question.named) else keys


async def _of_a_kind(desk: Desk, question: Question) -> Subjects | Answer:
    """Few enough products of the kind are answered one by one; more make it a search."""
    intent = question.route.intent
    kinds = [m for m in question.mentions if not m.brand_only] or list(question.mentions)
    wanted = kinds if intent != "product_fact" else kinds[:1]
    lone = len(question.mentions) == 1 or intent in _DETAIL_INTENTS
    is_many = not lone and any(len(mention.products) > MOST_NAMED for mention in wanted)
    if is_many or (intent == "product_stock" and _asks_which(desk, question, wanted[0])):
        return await search(desk, question)
    found: list[Product] = []
    for mention in wanted[:MOST_NAMED]:
        prices = replace(question.filters, in_stock=None) if question.extreme else Filters()
        call = search_call(
            query_of(desk, question, _phrase(desk.shop.vocabulary, question, mention)), prices
        )
        matches = (await desk.lookups.make(call)).matches
        products = list(matches.products)
        if question.extreme and intent != "product_compare":
            products = at_extreme(products, question.extreme)[:1]
        if not products or len(products) > MOST_NAMED or not matches.label:
            listing = await search(desk, question)
            # A list of teas does not say how long tea keeps.
            lacks_figure = any(word.term in desk.shop.vocabulary.figures for word in question.core)
            return (
                replace(listing, found=False)
                if lacks_figure and intent == "product_fact"
                else listing
            )
        if matches.unmet:
            return list_matches(desk, call, matches, question.extreme)
        found += products
    return Subjects(list(dict.fromkeys(product.id for product in found)), found=found)


def _asks_which(desk: Desk, question: Question, mention: Mention) -> bool:
    """Asking for "pans in stock" filters them, where "the pans" would ask about each."""
    start = _phrase(desk.shop.vocabulary, question, mention)[0].start
    definite = follows(desk.shop.vocabulary.cue("definite"), question.text, start)
    return mention.head(question.words).plural and len(mention.products) > 1 and not definite


def _phrase(vocabulary: Vocabulary, question: Question, mention: Mention) -> list[Word]:
    """The mention with the words joined to it: "carbon trekking poles", "tent stakes"."""
    words = vocabulary.from_head([w for w in question.words if not w.stop or mention.covers(w)])
    inside = [index for index, word in enumerate(words) if mention.covers(word)]
    near, far = inside[0], inside[-1]

    def joined(index: int) -> bool:
        left, right = sorted(words[index : index + 2], key=lambda word: word.start)
        gap = question.text[left.end : right.start]
        return gap == "-" or vocabulary.cue("compound").fullmatch(gap) is not None

    def describes(word: Word) -> bool:
        is_a_verb = vocabulary.cue("predicate").match(question.text, word.start)
        return word.matters and not (" " in word.text or is_a_verb)

    while far + 1 < len(words) and describes(words[far + 1]) and joined(far):
        far += 1
    if near > 0 and joined(near - 1):
        near -= _takes_the_head(vocabulary, question, words[near - 1])
    return sorted(words[near : far + 1], key=lambda word: word.start)


def _takes_the_head(vocabulary: Vocabulary, question: Question, word: Word) -> bool:
    """Whether this word, in the noun's place beside a mention, belongs to what is named."""
    if word.text[0].isdigit() or word.term in vocabulary.name_suffixes:
        return True
    if question.route.intent in _DETAIL_INTENTS or not word.matters:
        return False
    # A word that follows may be the sentence's verb, unless it is a plural.
    return word.term not in vocabulary.topics if vocabulary.grammar.head_first else word.plural


def _names_something_else(desk: Desk, question: Question) -> bool:
    """The price of "a kayak" is not the price of whatever was shown last."""
    vocabulary = desk.shop.vocabulary
    if question.pointer or question.mentions:
        return False
    if question.route.intent in _DETAIL_INTENTS:
        # "Tem alça?" is "does it have a strap?" only once a product has been shown.
        is_shown = desk.focus.product or desk.focus.listed
        return not is_shown and vocabulary.cue("have_any").match(question.text) is not None
    if any(word.term in vocabulary.vague for word in question.words) and not desk.focus.product:
        return True
    product = desk.shop.catalog.products.get(desk.focus.product or "")
    own = desk.shop.products.traits.offered(product) if product else frozenset()
    ordinary = vocabulary.topics | vocabulary.option_words | own
    spelled = (word for word in question.core if word.text.replace(" ", "").isalpha())
    terms = vocabulary.option_terms(word.term for word in spelled)
    return not terms <= ordinary
