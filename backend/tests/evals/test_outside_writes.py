from tests.support import fake_woocommerce
from tests.support.club import JOIN, MEMBER, VISITS, running_club
from tests.support.evals import ANA, case, failures, run, turn
from tests.support.live_shop import Goods, Purchase, Stock
from tests.support.shops import write_shop
from tests.support.stocked_shops import keys_of


async def test_a_form_is_filled_in_and_only_tools_that_read_are_called(tmp_path):
    cases = [
        case("joins", turn(JOIN, {"values": MEMBER}, action="done", specialist="members")),
        case("bad value", turn(JOIN, {"values": MEMBER | {"cpf": "1"}})),
        case("reads", turn(VISITS, contains="12 times")),
    ]
    async with running_club() as club:
        report = await run(club.site(tmp_path), *(each | {"signed_in": ANA} for each in cases))
        assert [call["tool"] for call in await club.calls()] == ["visits"]
    assert failures(report) == {"bad value": ["error"]}
    assert "cpf" in report.cases[1].failures()[0].actual.lower()


async def test_a_live_order_is_read_and_never_cancelled(tmp_path):
    stock = Stock("DL", "30.00")
    lamp = Goods("desk-lamp", "Desk Lamp", (stock,))
    cancel = case(
        "cancel", turn("Cancel order 1001", True, action="done"), signed_in=ANA, repeats=2
    )
    with fake_woocommerce.running() as shop:
        shop.put(lamp)
        shop.place(Purchase("1001", ANA["email"], ((lamp, stock, 1),)))
        settings = f'[shop]\nplatform = "woocommerce"\nurl = "{shop.url}"\ncancel_orders = true'
        price = case("price", turn("How much is the Desk Lamp?", contains="$30"))
        report = await run(write_shop(tmp_path, settings), cancel, price, **keys_of(shop))
        assert (failures(report), shop.cancellations) == ({}, [])
