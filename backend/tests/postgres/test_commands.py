import asyncio
import json

from tests.support.evals import case, failures, run, turn
from tests.support.knowledge import write
from tests.support.mcp_clients import call, over_stdio, ping
from tests.support.order_shop import order_site
from tests.support.postgres import PASSWORD
from tests.support.process import deskhand, served
from tests.support.staff import first_admin


async def test_commands_work_beside_a_server(tmp_path, postgres_url):
    site, setting = order_site(tmp_path), {"DESKHAND_DATABASE_URL": postgres_url}

    async def printed(*arguments):
        result = await asyncio.to_thread(deskhand, *arguments, **setting)
        assert result.returncode == 0, result.stderr
        return result.stdout

    async with served(site.folder, **setting) as host:
        assert PASSWORD not in host.banner
        await write(await first_admin(host), "Gifts", "We gift wrap any order for $4.")
        key = await printed("keys", "create", tmp_path, "--name", "Bot", "--scope", "mcp:catalog")
        assert (await ping(host, key.strip())).status_code == 200
        assert "gifts" in await printed("search", tmp_path, "--in", "articles", "gift wrapping")
        assert json.loads(await printed("check", tmp_path, "--json"))["articles"] == 2
        assert json.loads(await printed("requests", tmp_path, "--json")) == {"requests": []}
        async with over_stdio(site.folder, variables=setting) as client:
            assert "$4" in str(await call(client, "search_knowledge_base", query="gift wrapping"))
        gifts = case("gifts", turn("How much is gift wrapping?", contains="$4"))
        report = await run(site, gifts, database_url=postgres_url)
        assert (report.passed, failures(report)) == (1, {})
    assert not [*tmp_path.rglob("*.db")]
