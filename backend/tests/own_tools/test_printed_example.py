"""The manual's server and settings work as they are printed, but for the address."""

import re
from pathlib import Path

from tests.support.loopback import on_this_loop
from tests.support.order_shop import order_shop, sign_in
from tests.support.shops import write_shop

PAGE = Path(__file__).parents[3] / "docs" / "mcp-toolsets.md"


async def test_a_court_is_booked_once(tmp_path, club_secrets):
    settings, code = re.findall(r"```\w+\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)[:2]
    program = {}
    exec(code.partition("server.run(")[0], program)
    async with on_this_loop(program["server"].streamable_http_app()) as url:
        settings, replaced = re.subn(r"https?://[^/]+", url, settings)
        assert replaced == 1
        async with order_shop(write_shop(tmp_path, settings)) as host:
            ana = await sign_in(host)
            told = [await booking(ana), await booking(ana)]
    assert told == [("done", "The court is yours."), ("refused", "That day is taken.")]


async def booking(shopper):
    form = (await shopper.ask("Can I book a court?")).action
    run = await shopper.approve(form, values={"day": "2030-05-01"})
    return run.action["status"], run.text
