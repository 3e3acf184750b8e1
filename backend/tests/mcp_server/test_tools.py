import json

import pytest
from mcp import MCPError

from deskhand.agents.tools.products import SearchProducts
from tests.support.credentials import identity_token, new_key
from tests.support.deskhand import serving
from tests.support.knowledge import write
from tests.support.mcp_clients import call, over_http
from tests.support.shops import write_shop
from tests.support.staff import member

CATALOG_TOOLS = ["search_products", "check_inventory", "search_knowledge_base"]


def signed_in_as(customer_id):
    token = identity_token(id=customer_id)
    return {"X-Deskhand-Identity": token}


@pytest.mark.parametrize("mode", ["auto", "legacy"])
async def test_a_client_of_either_era_finds_products_stock_and_help(lamps, mode):
    async with over_http(lamps, await new_key(lamps), mode=mode) as client:
        cheap = await client.call_tool("search_products", {"query": "lamps", "max_price": 50})
        stock = await call(client, "check_inventory", product_id=2)
        helped = await call(client, "search_knowledge_base", query="can I return it?")

    [lamp] = cheap.structured_content["products"]
    assert (lamp["name"], lamp["price"], cheap.is_error) == ("Desk Lamp", "$40.00", False)
    assert json.loads(cheap.content[0].text) == cheap.structured_content
    assert stock["products"][0]["in_stock"] is False
    assert "30 days" in helped["articles"][0]["text"]


async def test_the_tools_are_the_agents_own_and_read_only(lamps):
    async with over_http(lamps, await new_key(lamps)) as client:
        tools = (await client.list_tools()).tools

    assert [tool.name for tool in tools] == [*CATALOG_TOOLS, "get_order_status"]
    assert all(tool.annotations.read_only_hint for tool in tools)
    assert tools[0].description == SearchProducts.__doc__
    assert tools[0].input_schema["properties"] == SearchProducts.model_json_schema()["properties"]


@pytest.mark.parametrize(
    ("scope", "listed", "other"),
    [
        ("mcp:catalog", CATALOG_TOOLS, "get_order_status"),
        ("mcp:orders", ["get_order_status"], "search_products"),
    ],
)
async def test_a_key_reaches_only_the_tools_of_its_scope(lamps, scope, listed, other):
    async with over_http(lamps, await new_key(lamps, scope)) as client:
        assert [tool.name for tool in (await client.list_tools()).tools] == listed
        for name in (other, "cancel_order"):
            with pytest.raises(MCPError, match="No tool of that name"):
                await client.call_tool(name, {})


@pytest.mark.parametrize(
    ("tool", "arguments", "cause"),
    [
        ("search_products", {}, "query: Field required"),
        ("search_products", {"query": "lamp", "max_price": "cheap"}, "max_price: Input should"),
        ("search_products", {"query": "lamp", "maxPrice": 50}, "maxPrice: Extra inputs"),
        ("search_knowledge_base", {"query": "x" * 501}, "at most 500 characters"),
        ("check_inventory", {"product_id": ["1"]}, "product_id: Input should be a valid string"),
        ("check_inventory", {"product_id": "404"}, "No product has that id"),
    ],
)
async def test_bad_arguments_get_an_error_that_names_them(lamps, tool, arguments, cause):
    async with over_http(lamps, await new_key(lamps)) as client:
        result = await client.call_tool(tool, arguments)

    assert result.is_error
    assert cause in result.content[0].text
    assert "pydantic" not in result.content[0].text


async def test_a_fault_shows_nothing_of_itself(lamps, monkeypatch):
    monkeypatch.setattr(SearchProducts, "search", lambda *_: open("/private/index"))  # noqa: PTH123, SIM115
    for mode in ("auto", "legacy"):
        async with over_http(lamps, await new_key(lamps), mode=mode) as client:
            with pytest.raises(MCPError) as raised:
                await call(client, "search_products", query="lamp")
        assert "private" not in repr(raised.value.error)


async def test_a_key_alone_opens_no_order_and_an_email_only_its_status(lamps):
    async with over_http(lamps, await new_key(lamps)) as client:
        bare = await call(client, "get_order_status", order_id="A-100")
        guest = await call(client, "get_order_status", order_id="A-100", email="ana@example.com")

    assert list(bare) == ["error"]
    assert list(guest) == ["order_id", "status", "tracking"]


async def test_the_shops_token_opens_that_customers_orders_alone(lamps):
    async with over_http(lamps, await new_key(lamps), signed_in_as("7")) as client:
        own = await call(client, "get_order_status", order_id="A-100")
        another = await call(client, "get_order_status", order_id="A-200")
        missing = await call(client, "get_order_status", order_id="A-999")

    assert (own["total"], len(own["items"])) == ("$40.00", 1)
    assert list(another) == ["error"]
    assert another == missing


async def test_failed_guesses_look_alike_and_run_out_however_often_one_connects(lamps):
    async def guess(secret, order_id, email):
        async with over_http(lamps, secret) as client:
            return await call(client, "get_order_status", order_id=order_id, email=email)

    secret = await new_key(lamps)
    missing = await guess(secret, "A-999", "bo@example.com")
    for number in range(4):
        assert await guess(secret, "A-200", f"guess{number}@example.com") == missing

    assert "Too many" in (await guess(secret, "A-200", "bo@example.com"))["error"]
    assert (await guess(await new_key(lamps), "A-200", "bo@example.com"))["status"] == "processing"


async def test_articles_are_resources_for_the_catalog_scope(lamps):
    async with over_http(lamps, await new_key(lamps, "mcp:catalog")) as client:
        listed = {r.title: r.uri for r in (await client.list_resources()).resources}
        [care] = (await client.read_resource(listed["Wool care"])).contents
        for uri in ("deskhand://articles/nothing", "returns", "file:///returns"):
            with pytest.raises(MCPError, match="No article"):
                await client.read_resource(uri)
    assert care.text == "# Wool care\n\nVacuum a wool rug weekly."

    async with over_http(lamps, await new_key(lamps, "mcp:orders")) as client:
        with pytest.raises(MCPError):
            await client.read_resource(listed["Returns"])


async def test_a_new_article_is_served_at_once_and_long_lists_come_in_pages(tmp_path):
    articles = [{"id": f"a{n}", "title": f"Topic {n}", "content": f"Text {n}."} for n in range(200)]
    async with (
        serving(write_shop(tmp_path, articles=json.dumps(articles))) as host,
        over_http(host, await new_key(host)) as client,
    ):
        assert (await client.list_resources()).next_cursor is None
        await write(await member(host), "Gift wrapping", "We wrap gifts for free.")
        first = await client.list_resources()
        second = await client.list_resources(cursor=first.next_cursor)
        with pytest.raises(MCPError, match="cursor"):
            await client.list_resources(cursor="7")

    titles = [resource.title for resource in first.resources + second.resources]
    assert (len(set(titles)), len(titles), second.next_cursor) == (201, 201, None)
    assert "Gift wrapping" in titles
