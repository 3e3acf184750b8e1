"""Words how products differ."""

from collections.abc import Sequence

from deskhand.agents.extractive.desk import Desk
from deskhand.agents.extractive.facts import opening
from deskhand.agents.extractive.references import at_extreme, price_rank
from deskhand.agents.reading.question import Question
from deskhand.commerce.products import Product


def comparison_of(desk: Desk, question: Question, products: Sequence[Product]) -> str:
    verdict = _price_verdict(desk, question, products)
    if question.extreme and verdict:
        return f"{verdict}\n\n" + "\n".join(f"- {desk.tag(product)}" for product in products)
    lines = (": ".join(filter(None, [desk.tag(p), opening(desk, p)])) for p in products)
    return "\n\n".join(filter(None, [verdict, "\n".join(f"- {line}" for line in lines)]))


def weight_verdict(desk: Desk, question: Question, products: Sequence[Product]) -> str | None:
    """Which is lightest or heaviest, if that was asked and every record gives one weight."""
    vocabulary = desk.shop.vocabulary
    wanted = [end for end in ("lightest", "heaviest") if vocabulary.cue(end).search(question.text)]
    weights = [_grams(desk, product) for product in products]
    known = {grams: p for grams, p in zip(weights, products, strict=True) if grams is not None}
    if len(wanted) != 1 or len(products) < 2 or len(known) < len(products):
        return None
    winner = known[min(known) if wanted == ["lightest"] else max(known)]
    return desk.say_of(winner, f"product.{wanted[0]}")


def _grams(desk: Desk, product: Product) -> float | None:
    vocabulary = desk.shop.vocabulary
    stated = vocabulary.cue("stated_weight").findall(product.description)
    if len(stated) != 1:
        return None
    weight = vocabulary.measure(*vocabulary.words(stated[0]))
    return weight.size if weight else None


def _price_verdict(desk: Desk, question: Question, products: Sequence[Product]) -> str | None:
    extreme = question.extreme or "cheapest"
    ranked = at_extreme(products, extreme)
    if len(ranked) < len(products):
        return None
    if all(product.prices == ranked[0].prices for product in ranked):
        return desk.say("product.same_price")
    if question.extreme:
        desk.focus.product = ranked[0].id
    if len(ranked) == 2 and all(len(product.prices) == 1 for product in ranked):
        gap = price_rank(ranked[1], extreme) - price_rank(ranked[0], extreme)
        key = "product.costs_less" if extreme == "cheapest" else "product.costs_more"
        difference = desk.shop.wording.money(gap)
        return desk.say_of(ranked[0], key, difference=difference, other=desk.name(ranked[1]))
    return desk.say(f"search.{extreme}", product=desk.tag(ranked[0]))
