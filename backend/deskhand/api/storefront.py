"""A bundled demo's shop pages, and the records that they are drawn from."""

from decimal import Decimal
from typing import Annotated

from fastapi import APIRouter, Depends
from fastapi.responses import FileResponse

from deskhand.api.pages import built_page
from deskhand.api.services import Provided
from deskhand.business.storefront import HOME, Storefront
from deskhand.identity.customers import Customer
from deskhand.kit.camel import CamelModel
from deskhand.kit.errors import NotFoundError
from deskhand.knowledge.articles import Article


class ShownVariant(CamelModel, from_attributes=True):
    options: dict[str, str]
    price: Decimal
    compare_at_price: Decimal | None
    is_at_hand: bool
    quantity: int | None


class ShownProduct(CamelModel, from_attributes=True):
    id: str
    name: str
    category: str
    description: str
    tags: list[str]
    url: str
    image: str | None
    options: dict[str, list[str]]
    variants: list[ShownVariant]


class ShopRecords(CamelModel):
    name: str
    language: str
    currency: str
    front: Storefront
    products: list[ShownProduct]
    articles: list[Article]
    customers: list[Customer]


async def _storefront(services: Provided) -> Storefront:
    if services.storefront is None:
        raise NotFoundError("no_storefront", "Only a bundled demo has a storefront.")
    return services.storefront


router = APIRouter(include_in_schema=False, dependencies=[Depends(_storefront)])


@router.get("/api/demo/storefront")
async def records(
    front: Annotated[Storefront, Depends(_storefront)], services: Provided
) -> ShopRecords:
    shop = services.turns.shop
    return ShopRecords(
        name=shop.business.name,
        language=shop.business.language,
        currency=shop.business.currency,
        front=front,
        products=[ShownProduct.model_validate(p) for p in shop.catalog.products.values()],
        articles=list(shop.help.articles.values()),
        customers=list(services.demo_customers.values()),
    )


@router.api_route(HOME, methods=["GET", "HEAD"])
@router.api_route(f"{HOME}/{{_path:path}}", methods=["GET", "HEAD"])
async def page() -> FileResponse:
    return built_page("shop")
