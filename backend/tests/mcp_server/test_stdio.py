import asyncio
import json
from asyncio.subprocess import PIPE

import pytest
from mcp import MCPError

from tests.support.deskhand import serving
from tests.support.knowledge import address, opened, write
from tests.support.mcp_clients import call, over_stdio
from tests.support.polling import eventually
from tests.support.process import DESKHAND, environment
from tests.support.staff import member

CLIENT = {"name": "test", "version": "1"}
HELLO = {"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": CLIENT}


async def test_the_demo_is_served_with_a_guests_rights(tmp_path):
    async with over_stdio("--data", tmp_path) as client:
        tents = await call(client, "search_products", query="tents")
        bare = await call(client, "get_order_status", order_id="ORD-1001")
        guest = await call(client, "get_order_status", order_id="1001", email="john@example.com")

    assert "Alpine Explorer Tent" in [product["name"] for product in tents["products"]]
    assert list(bare) == ["error"]
    assert (guest["status"], "items" in guest) == ("shipped", False)


async def test_a_server_can_start_beside_it_and_its_changes_are_followed(site):
    async with over_stdio(site.folder, mode="legacy") as client, serving(site) as host:
        dana = await member(host)
        await write(dana, "Gift wrapping", "We wrap gifts for free.")
        hiding = await dana.patch(address(await opened(dana, "returns")), {"isHidden": True})
        hiding.raise_for_status()

        found = await call(client, "search_knowledge_base", query="do you wrap gifts?")
        assert found["articles"][0]["text"] == "We wrap gifts for free."
        with pytest.raises(MCPError, match="No article"):
            await client.read_resource("deskhand://articles/returns")


async def test_it_starts_beside_a_server_and_follows_the_files(site):
    async with serving(site), over_stdio(site.folder) as client:
        (site.folder / "catalog" / "more.csv").write_text("product_id,name,price\n9,Oak Stool,25\n")
        found = await eventually(
            lambda: call(client, "search_products", query="stool"), lambda f: f["matches"]
        )

    assert found["products"][0]["price"] == "$25.00"


@pytest.mark.parametrize("ending", ["closed", "terminated"])
async def test_it_prints_only_protocol_and_leaves_nothing_behind(site, tmp_path, ending):
    (site.folder / "catalog" / "bad.csv").write_text("product_id,name,price\n9,Stool,x\n")
    (temporary := tmp_path / "temporary").mkdir()
    process = await asyncio.create_subprocess_exec(
        *(DESKHAND, "mcp", site.folder),
        **dict.fromkeys(("stdin", "stdout", "stderr"), PIPE),
        env=environment(TMPDIR=str(temporary)),
    )
    hello = {"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": HELLO}
    process.stdin.write(f"{json.dumps(hello)}\n".encode())
    first = json.loads(await process.stdout.readline())
    assert list(temporary.glob("deskhand-*"))
    (process.stdin.close if ending == "closed" else process.terminate)()

    assert await process.wait() == 0
    rest, log = await process.communicate()
    assert (first["result"]["serverInfo"]["title"], rest) == ("Acme", b"")
    assert b"file_problem" in log
    assert list(temporary.glob("deskhand-*")) == []
