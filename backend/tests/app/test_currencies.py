import pytest

from deskhand.app.syncing import open_shop
from deskhand.business.environment import Environment
from deskhand.kit.errors import SetupError
from tests.support.deskhand import serving
from tests.support.shops import write_shop


@pytest.mark.parametrize(
    ("settings", "header", "price", "quoted"),
    [
        ("", "price", "40", "$40.00"),
        ("", "price", "40.00 EUR", "€40.00"),
        ("", "price", "£40", "£40.00"),
        ("", "Price (EUR)", "40", "€40.00"),
        ('currency = "CAD"', "price", "$40", "CA$40.00"),
        ('language = "pt-BR"', "price", "40", "R$\xa040,00"),
    ],
)
def test_prices_are_quoted_in_their_own_currency(tmp_path, settings, header, price, quoted):
    site = write_shop(tmp_path, settings, catalog=f"id,name,{header}\n1,Lamp,{price}\n")
    with open_shop(site, Environment.model_construct()) as shop:
        assert shop.wording.price_range(shop.catalog.products["1"].prices) == quoted


@pytest.mark.parametrize(("second", "cause"), [("€9", "EUR, but .* USD"), ("£9", "EUR and GBP")])
async def test_prices_in_another_currency_are_refused(tmp_path, second, cause):
    catalog = f"id,name,price\n1,Lamp,€40\n2,Rug,{second}\n"
    with pytest.raises(SetupError, match=cause):
        async with serving(write_shop(tmp_path, 'currency = "USD"', catalog=catalog)):
            pass
