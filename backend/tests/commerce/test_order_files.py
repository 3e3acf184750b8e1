import json
from datetime import date
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from deskhand.commerce.order_files import read_orders
from deskhand.commerce.orders import Order, OrderItem, Tracking
from deskhand.kit.imports import Imported, UnreadableFileError


@pytest.fixture
def read(tmp_path):
    def orders(text, name="orders.csv"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return read_orders(tmp_path / name)

    return orders


def test_rows_with_the_same_id_are_one_order(read):
    imported = read(
        "order_id,email,customer_id,status,placed_on,estimated_delivery,delivered_on,carrier,"
        "tracking_number,tracking_url,total,item,quantity,price\n"
        "A-1,Ana@example.com,7,Delivered,2026-03-01,2026-03-05,2026-03-04,DHL,T1,"
        "https://track.example/T1,$26.50,Whisk,2,8\n"
        "A-1,ana@example.com,,,,,,,T1,,26.5,Jar,,10.50\n"
        "A-1,,,,,,,UPS,T2,javascript:go(),,,,\n"
    )
    order = Order(
        id="A-1",
        status="delivered",
        email="ana@example.com",
        customer_id="7",
        placed_on=date(2026, 3, 1),
        estimated_delivery=date(2026, 3, 5),
        delivered_on=date(2026, 3, 4),
        tracking=(
            Tracking(number="T1", carrier="DHL", url="https://track.example/T1"),
            Tracking(number="T2", carrier="UPS"),
        ),
        items=(OrderItem(name="Whisk", quantity=2, price=8), OrderItem(name="Jar", price="10.5")),
        total=Decimal("26.50"),
    )
    assert imported == Imported([order])


def test_a_customers_number_written_as_a_decimal_is_still_theirs(read):
    text = "order_id,status,customer_id\n1,shipped,12.0\n2,shipped,\n3,shipped,v1.0"
    assert [order.customer_id for order in read(text).records] == ["12", "", "v1.0"]


def test_other_words_for_a_status(read):
    orders = read("Order Number,Status\n1,Canceled\n2,IN_TRANSIT").records
    assert [order.status for order in orders] == ["cancelled", "shipped"]


def test_two_customers_under_one_number_are_both_skipped(read):
    assert read("order_id,status,email\n1,shipped,a@example.com\n1,shipped,b@example.com") == (
        Imported(
            [],
            [
                "row 2: it belongs with row 3, which was skipped",
                "row 3: the email differs from row 2 of the same order",
            ],
            faulty={"1"},
        )
    )


@pytest.mark.parametrize(
    ("column", "cell", "cause"),
    [
        ("placed_on", "01/02/2027", "could be 2027-01-02 or 2027-02-01; write it as YYYY-MM-DD"),
        ("email", "n/a", "is not an email address"),
        ("tracking_number", "9.40011E+21", "rounded by a spreadsheet"),
        ("quantity", "0", "is less than 1"),
        ("quantity", "1.5", "is not a whole number"),
    ],
)
def test_a_bad_cell_skips_only_its_order(read, column, cell, cause):
    imported = read(f"order_id,status,item,{column}\n1,shipped,Jar,{cell}\n2,shipped,Jar,")
    assert [order.id for order in imported.records] == ["2"]
    (problem,) = imported.problems
    assert problem.startswith("row 2: ")
    assert cause in problem


def test_a_status_must_be_known(read):
    assert read("order_id,status\n1,lost\n2,").problems == [
        'row 2: the status "lost" is not one of '
        "placed, unpaid, processing, partly_shipped, shipped, delivered, cancelled, refunded",
        "row 3: the status is missing",
    ]


def test_a_file_without_statuses(read):
    with pytest.raises(UnreadableFileError, match='lacks "status"'):
        read("order_id,email\n1,a@example.com")


@settings(max_examples=50)
@given(
    days=st.lists(st.dates(date(2000, 1, 1), date(2099, 1, 1)), max_size=5),
    form=st.sampled_from(["%d/%m/%Y", "%m/%d/%Y"]),
)
def test_one_clear_date_settles_the_whole_file(tmp_path_factory, days, form):
    days = [*days, date(2026, 1, 31)]
    path = tmp_path_factory.getbasetemp() / "any-orders.csv"
    lines = [f"{number},shipped,{day:{form}}" for number, day in enumerate(days)]
    path.write_text("\n".join(["order_id,status,placed_on", *lines]))
    assert [order.placed_on for order in read_orders(path).records] == days


def test_portuguese_headers_and_statuses(read):
    (order,) = read("Pedido;Situação;Código de rastreio\n7;Em trânsito;BR1\n").records
    tracking = (Tracking(number="BR1"),)
    assert order == Order(id="7", status="shipped", tracking=tracking, in_transit=True)


@pytest.mark.parametrize(
    "tracking",
    [
        {"tracking": {"number": "T1", "carrier": "DHL"}},
        {"shipments": [{"tracking_number": "T1", "company": "DHL"}]},
        {"tracking": ["T1"], "carrier": "DHL"},
    ],
)
def test_json_with_nested_items(read, tracking):
    entry = {
        "id": 1001,
        "status": "shipped",
        "customer": {"id": 7, "email": "ana@example.com"},
        "items": [{"id": 1, "name": "Whisk", "quantity": 2, "price": 1.299}, {"name": "Jar"}],
    }
    order = Order(
        id="1001",
        status="shipped",
        email="ana@example.com",
        customer_id="7",
        tracking=(Tracking(number="T1", carrier="DHL"),),
        items=(OrderItem(name="Whisk", quantity=2, price="1.299"), OrderItem(name="Jar")),
    )
    assert read(json.dumps({"orders": [entry | tracking]}), "a.json") == Imported([order])


def test_a_shopify_export_with_tracking_from_an_app(read):
    imported = read(
        "Name,Email,Financial Status,Fulfillment Status,Total,Created at,Lineitem quantity,"
        "Lineitem name,Lineitem price,Shipping Street,Phone,Notes,Id,Tracking Number,Tracking URL\n"
        "#7,ana@example.com,paid,fulfilled,26.50,2027-03-01 23:10:00 -0500,2,Whisk,8.00,"
        '1 Mill Lane,555 0100,Rude on the phone,5.5E+12,"T1, T2",'
        '"https://track.example/T1, https://track.example/T2"\n'
        "#7,ana@example.com,,,,2027-03-01 23:10:00 -0500,1,Jar,10.50,,,,,,\n"
        "#7,,,,,,0,Removed,3.00,,,,,,\n"
    )
    order = Order(
        id="#7",
        status="shipped",
        email="ana@example.com",
        placed_on=date(2027, 3, 1),
        tracking=[Tracking(number=n, url=f"https://track.example/{n}") for n in ("T1", "T2")],
        items=(OrderItem(name="Whisk", quantity=2, price=8), OrderItem(name="Jar", price="10.5")),
        total=Decimal("26.50"),
    )
    assert imported == Imported([order])


@pytest.mark.parametrize(
    ("cells", "status"),
    [
        ("paid,unfulfilled,,", "processing"),
        ("pending,,,", "processing"),
        ("paid,partial,,delivered", "partly_shipped"),
        ("partially_refunded,fulfilled,,in_transit", "shipped"),
        ("paid,fulfilled,,delivered", "delivered"),
        ("refunded,fulfilled,,", "refunded"),
        ("refunded,unfulfilled,2027-03-02 10:00:00 -0500,", "cancelled"),
        ("voided,restocked,,", "cancelled"),
    ],
)
def test_shopify_statuses(read, cells, status):
    header = "Name,Financial Status,Fulfillment Status,Cancelled at,Shipment Status"
    assert read(f"{header}\n#7,{cells}\n").records[0].status == status


def test_a_sum_under_a_shopify_export_is_not_an_order(read):
    imported = read("Name,Lineitem name,Total\n#7,Jar,5\nTotal,,5\n")
    assert [order.id for order in imported.records] == ["#7"]
    assert imported.problems == ["row 3: it has no item, email or status, so it is not an order"]


def test_a_shopify_export_without_statuses_claims_none(read):
    assert read("Name,Lineitem name\n#7,Jar\n").records[0].status == "placed"


def test_a_dash_is_not_a_tracking_number_or_a_date(read):
    imported = read("order_id,status,tracking_number,delivered_on\n7,processing,-,N/A\n")
    assert imported == Imported([Order(id="7", status="processing")])


def test_a_tracking_number_loses_the_point_that_a_script_gave_it(read):
    imported = read("order_id,status,tracking_number\n1,shipped,940011189922.0\n2,placed,\n")
    assert imported.records[0].tracking == (Tracking(number="940011189922"),)


def test_an_order_is_not_shown_with_a_line_missing(read):
    imported = read("order_id,status,item,quantity\n1,placed,Jar,1\n1,,,2\n2,placed,,3\n")
    assert [order.id for order in imported.records] == ["2"]
    assert "row 3: an item has a quantity but no name" in imported.problems
