from datetime import timedelta, timezone

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deskhand.actions.changes import Change, Line, Replacement
from deskhand.actions.goods import find_goods
from deskhand.actions.rules import Case
from deskhand.agents.tools.typed import as_typed
from deskhand.business.actions import Actions
from deskhand.commerce.catalog import Catalog
from deskhand.commerce.order_files import read_orders
from deskhand.commerce.orders import Order, OrderItem, Tracking
from deskhand.commerce.products import Product, Variant
from deskhand.kit.clock import today

MEDIUM, LARGE = Variant(sku="S-M", options={"Size": "M"}), Variant(sku="S-L", options={"Size": "L"})
SHIRT = OrderItem(name="Shirt", sku="S-M")


def catalog_of(*variants):
    return Catalog([Product(id="shirt", name="Shirt", variants=variants)])


def case_of(earlier=(), days=30, variants=(MEDIUM, LARGE), **fields):
    return Case(Order(id="1", **fields), earlier, Actions(return_days=days), catalog_of(*variants))


def ago(days):
    return today() - timedelta(days=days)


@pytest.mark.parametrize(
    ("fields", "cancel", "send_back"),
    [
        ({"status": "placed"}, None, "not_delivered"),
        ({"status": "placed", "tracking": [Tracking(number="T")]}, "has_shipped", None),
        ({"status": "processing"}, None, "not_delivered"),
        ({"status": "partly_shipped"}, "has_shipped", "not_delivered"),
        ({"status": "shipped"}, "has_shipped", None),
        ({"status": "shipped", "in_transit": True}, "has_shipped", "not_delivered"),
        ({"status": "shipped", "estimated_delivery": ago(-1)}, "has_shipped", "not_delivered"),
        ({"status": "shipped", "placed_on": ago(60)}, "has_shipped", None),
        ({"status": "shipped", "placed_on": ago(61)}, "has_shipped", "window_closed"),
        ({"status": "delivered", "delivered_on": ago(30)}, "has_shipped", None),
        ({"status": "delivered", "delivered_on": ago(31)}, "has_shipped", "window_closed"),
        ({"status": "delivered", "delivered_on": ago(900), "days": None}, "has_shipped", None),
        ({"status": "cancelled"}, "cancelled", "cancelled"),
        ({"status": "refunded"}, "refunded", "refunded"),
    ],
)
def test_what_an_orders_state_allows(fields, cancel, send_back):
    bars = [case_of(**fields).bar_to(kind) for kind in Actions().allowed]
    assert [bar and bar.why for bar in bars] == [cancel, cancel, send_back, send_back]


@pytest.mark.parametrize(
    ("now", "why"),
    [
        ({}, None),
        ({"in_stock": False}, "sold_out"),
        ({"in_stock": True, "quantity": 1}, "sold_out"),
        ({"delay": "preorder"}, "sold_out"),
        ({"price": 9}, "records_changed"),
        ({"sku": "OTHER"}, "records_changed"),
    ],
)
def test_a_replacement_must_still_be_what_the_card_showed(now, why):
    large = Variant(**{"sku": "S-L", "options": {"Size": "L"}} | now)
    case = case_of(status="delivered", items=[SHIRT, SHIRT], variants=(MEDIUM, large))
    line = Line(item=SHIRT.times(2), replacement=Replacement.of(LARGE))
    refusal = case.check(Change(kind="exchange", order_id="1", lines=[line]))
    assert (refusal and refusal.why) == why


def test_an_item_with_only_a_sku_is_named_with_its_variant_once():
    items = [SHIRT, OrderItem(name="Shirt - L", sku="S-L"), OrderItem(name="Hat", sku="H")]
    case = case_of(status="delivered", items=items)
    assert [item.label for item in case.items] == ["Shirt (M)", "Shirt - L", "Hat"]


@given(st.integers(1, 6), st.lists(st.integers(1, 4), max_size=8))
def test_no_more_goes_back_than_was_bought_and_no_claim_repeats(bought, quantities):
    approved, claims = [], []
    for quantity in quantities:
        case = case_of(list(approved), status="delivered", items=[SHIRT.times(bought)])
        change = Change(kind="return", order_id="1", lines=[Line(item=SHIRT.times(quantity))])
        gone = sum(earlier.lines[0].item.quantity for earlier in approved)
        assert (case.check(change) is None) == (gone + quantity <= bought)
        if case.check(change) is None:
            approved.append(change)
            claims += case.claims(change)
    assert len(set(claims)) == len(approved)


def test_an_order_that_lists_no_items_goes_back_whole_and_once():
    whole = Change(kind="return", order_id="1")
    assert case_of(status="delivered").check(whole) is None
    assert case_of([whole], status="delivered").check(whole).why == "all_requested"


@pytest.mark.parametrize(
    "export",
    [
        "Name,Financial Status,Fulfillment Status,Lineitem name,Lineitem sku\n"
        "#1,paid,fulfilled,Old name,s-l",
        "Name,Financial Status,Fulfillment Status,Lineitem name\n#1,paid,fulfilled,Shirt - L",
        "order_id,status,item,size\n1,shipped,shirt,l",
    ],
)
def test_an_export_tells_which_variant_was_bought(tmp_path, export):
    (tmp_path / "orders.csv").write_text(export)
    (order,) = read_orders(tmp_path / "orders.csv").records
    assert find_goods(catalog_of(MEDIUM, LARGE), order.items[0]).bought == LARGE
    assert not order.in_transit


@pytest.mark.parametrize("rows", ["1,in transit", "1,shipped\n2,delivered"])
def test_an_export_that_tells_of_deliveries_is_believed(tmp_path, rows):
    (tmp_path / "orders.csv").write_text(f"order_id,status\n{rows}")
    assert read_orders(tmp_path / "orders.csv").records[0].in_transit


@given(st.text(max_size=30), st.text(max_size=80))
def test_typed_text_never_holds_a_word_that_the_shopper_did_not_type(claimed, message):
    for text in (claimed, message, message[3:]):
        assert all(word.strip(",") in message for word in (as_typed(text, [message]) or "").split())


def test_the_return_window_goes_by_the_shops_own_day():
    west, east = timezone(timedelta(hours=-12)), timezone(timedelta(hours=14))
    order = Order(id="1", status="delivered", delivered_on=today(east) - timedelta(days=31))
    cases = (Case(order, [], Actions(return_days=30), Catalog([]), zone) for zone in (west, east))
    assert [case.bar_to("return") is None for case in cases] == [True, False]
