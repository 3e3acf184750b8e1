"""What a page shows of the business."""

from typing import Literal

from fastapi import APIRouter

from deskhand.api.services import Calling, Provided
from deskhand.business.palette import Palette, palette_of
from deskhand.business.storefront import HOME
from deskhand.kit.camel import CamelModel
from deskhand.kit.errors import NotFoundError
from deskhand.knowledge.articles import Article

router = APIRouter(prefix="/api", tags=["business"])

_DEMO_SIGN_IN_SECONDS = 7 * 24 * 3600


class DemoCustomer(CamelModel):
    id: str
    name: str | None


class Profile(CamelModel):
    name: str
    language: str
    currency: str
    greeting: str
    suggestions: tuple[str, ...]
    logo: str | None
    palette: Palette
    engine: Literal["extractive", "model"]
    max_message_length: int
    offers_person: bool
    demo_customers: list[DemoCustomer]
    demo_shop: str | None


class DemoSignIn(CamelModel):
    customer_id: str


class DemoIdentity(CamelModel):
    identity: str


@router.get("/business")
async def profile(services: Provided) -> Profile:
    """What a page needs before the first message."""
    business = services.turns.shop.business
    return Profile(
        name=business.name,
        language=business.language,
        currency=business.currency,
        greeting=services.greeting,
        suggestions=business.suggestions,
        logo=business.widget.logo,
        palette=palette_of(business.widget.color),
        engine="model" if services.has_model else "extractive",
        max_message_length=business.limits.message_length,
        offers_person="asked" in business.handoff.when,
        demo_customers=[
            DemoCustomer(id=c.id, name=c.name) for c in services.demo_customers.values()
        ],
        demo_shop=HOME if services.storefront else None,
    )


@router.get("/articles/{article_id:path}")
async def article(article_id: str, _caller: Calling, services: Provided) -> Article:
    """The whole of a help article."""
    articles = services.turns.shop.help.articles
    if article_id not in articles:
        raise NotFoundError("article_not_found", "There is no help article with this id.")
    return articles[article_id]


@router.post("/demo/identity")
async def demo_identity(body: DemoSignIn, services: Provided) -> DemoIdentity:
    """Stands in for a shop's sign-in. Only the bundled demos have customers to offer."""
    customer = services.demo_customers.get(body.customer_id)
    if customer is None:
        raise NotFoundError("no_demo_customer", "This server has no such demo customer.")
    return DemoIdentity(identity=services.identity.sign(customer, _DEMO_SIGN_IN_SECONDS))
