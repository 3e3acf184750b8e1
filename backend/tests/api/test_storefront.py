import pytest

RECORDS = "/api/demo/storefront"


async def test_the_records_give_each_variant_and_nothing_of_orders(demo):
    response = await demo.http.get(RECORDS)
    products = {product["id"]: product for product in response.json()["products"]}
    assert products["P017"]["variants"][-1] == {
        "options": {"Size": "12"},
        "price": "129.99",
        "compareAtPrice": None,
        "isAtHand": False,
        "quantity": 0,
    }
    assert "Return Policy" in [article["title"] for article in response.json()["articles"]]
    assert "ORD-" not in response.text
    assert "maria" not in response.text


async def test_every_page_and_picture_that_the_records_name_is_served(demo):
    records = (await demo.http.get(RECORDS)).json()
    home = (await demo.http.get("/api/business")).json()["demoShop"]
    named = [product[key] for product in records["products"] for key in ("url", "image")]
    for path in (home, records["front"]["picture"], *named):
        assert (await demo.http.get(path)).status_code == 200, path


@pytest.mark.parametrize("path", ["/shop", "/shop/cart", RECORDS])
async def test_a_real_business_has_no_storefront(kitchen, path):
    response = await kitchen.http.get(path)
    assert (response.status_code, response.json()["error"]["code"]) == (404, "no_storefront")
    assert (await kitchen.http.get("/api/business")).json()["demoShop"] is None


async def test_cards_link_to_the_product_pages(shopper):
    [card] = (await shopper.ask("Got any tents?")).activities("products")
    assert {item["url"] for item in card["items"]} == {"/shop/products/P001", "/shop/products/P008"}


@pytest.mark.parametrize(
    ("page", "verdicts"),
    [("/shop/products/P001", []), ("/shop/products/P001?q=1", [("output", "link", "blocked")])],
)
async def test_a_model_may_link_to_a_products_page_and_no_other(with_model, llm, page, verdicts):
    llm.queue({"text": f"Take a look at the [Alpine Explorer Tent]({page})."})
    reply = await (await with_model.visitor()).ask("Got any tents?")
    assert reply.verdicts == verdicts
