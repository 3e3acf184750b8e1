"""What tokens cost. A model's price is kept, so that it is still known once another is in use."""

from collections.abc import Mapping

from sqlalchemy import Column, Connection, Double, String, Table, select

from deskhand.business.oversight import Price
from deskhand.kit.database import metadata

# A price for many tokens at once could be that of a long prompt's dearer tier.
_SAMPLE = 1000

list_prices = Table(
    "list_prices",
    metadata,
    Column("model", String, primary_key=True),
    Column("input", Double, nullable=False),
    Column("output", Double, nullable=False),
)


def list_price(model: str, provider: str | None, url: str) -> Price | None:
    """Only the provider in use counts: a model on your own server has no list price."""
    import genai_prices

    usage = genai_prices.Usage(input_tokens=_SAMPLE, output_tokens=_SAMPLE)
    try:
        found = (
            genai_prices.calc_price(usage, model, provider_id=provider)
            if provider
            else genai_prices.calc_price(usage, model, provider_api_url=url)
        )
    except LookupError:
        return None
    scale = 1_000_000 // _SAMPLE
    price = Price(input=float(found.input_price * scale), output=float(found.output_price * scale))
    # The library also lists models whose price it does not hold.
    return price if price.input or price.output else None


def keep_price(db: Connection, model: str, price: Price | None) -> None:
    db.execute(list_prices.delete().where(list_prices.c.model == model))
    if price:
        db.execute(list_prices.insert().values(model=model, **dict(price)))


def known_prices(db: Connection, own: Mapping[str, Price]) -> dict[str, Price]:
    rows = db.execute(select(list_prices))
    return {row.model: Price(input=row.input, output=row.output) for row in rows} | dict(own)
