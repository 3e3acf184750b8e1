"""The manual's example works as it is printed."""

import re
from pathlib import Path

from tests.support.deskhand import serving
from tests.support.order_shop import sign_in
from tests.support.shops import SECRET, write_shop

PAGE = Path(__file__).parents[4] / "docs" / "specialists.md"


async def test_a_customer_joins_the_club_and_sees_their_points(tmp_path):
    settings, tools = re.findall(r"```\w+\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)[:2]
    (tmp_path / "tools.py").write_text(tools)
    async with serving(write_shop(tmp_path, settings), identity_secret=SECRET) as host:
        assert "sign in" in (await (await host.visitor()).ask("Can I join the club?")).text
        shopper = await sign_in(host, "C1")
        form = (await shopper.ask("I'd like to join your club")).action
        assert "100 points" in (await shopper.approve(form, values={"nickname": "Jo"})).text
        assert (await shopper.ask("How many points have I got?")).text == "You have 100 points."
        assert (await shopper.ask("Can I join the club?")).text == "You are a member already."
