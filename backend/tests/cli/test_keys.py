import json

import pytest

from tests.support.deskhand import serving
from tests.support.mcp_clients import ping
from tests.support.process import deskhand
from tests.support.shops import write_shop


def keys(command, site, *options):
    return deskhand("keys", command, site.folder, *options)


@pytest.mark.sqlite
async def test_keys_are_made_and_revoked_while_the_server_runs(tmp_path):
    site = write_shop(tmp_path)
    async with serving(site) as host:
        made = keys("create", site, "--name", "Bot", "--scope", "a2a", "--scope", "mcp:orders")
        secret = made.stdout.strip()
        assert (await ping(host, secret)).status_code == 200

        listing = keys("list", site, "--json").stdout
        [key] = json.loads(listing)["keys"]
        assert (key["name"], key["scopes"]) == ("Bot", ["mcp:orders", "a2a"])
        assert key["last_used_at"] >= key["created_at"]
        assert secret not in listing

        assert keys("revoke", site, "--id", key["id"]).stdout == f"Revoked {key['id']} (Bot).\n"
        assert (await ping(host, secret)).status_code == 401


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("create", "--name", "Bot", "--scope", "all"), "mcp:catalog, mcp:orders, a2a"),
        (("revoke", "--id", "nothing"), "No API key has that id"),
    ],
)
def test_a_mistake_gets_one_line(tmp_path, arguments, cause):
    result = keys(arguments[0], write_shop(tmp_path), *arguments[1:])
    [line] = result.stderr.splitlines()
    assert (result.returncode, result.stdout, cause in line) == (1, "", True)
