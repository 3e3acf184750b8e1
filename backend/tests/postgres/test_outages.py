from tests.support.credentials import new_key
from tests.support.deskhand import refusal, serving
from tests.support.handoffs import whole
from tests.support.mcp_clients import bearing, ping
from tests.support.order_shop import order_site
from tests.support.polling import eventually
from tests.support.postgres import PASSWORD
from tests.support.relay import relaying
from tests.support.staff import first_admin


async def test_while_it_is_down_requests_are_refused_and_afterwards_all_is_well(
    postgres, postgres_url, tmp_path, capfd
):
    async with serving(order_site(tmp_path), database_url=postgres_url) as host:
        shopper, admin = await host.visitor(), await first_admin(host)
        key, before = await new_key(host, "mcp:catalog", "a2a"), await shopper.ask("Any lamps?")
        with postgres.stopped(crash=True):
            refused = [
                await host.http.get("/readyz"),
                await host.http.post("/api/visitors", json={}),
                await shopper.post("/api/agent", shopper.body("Any socks?")),
                await admin.get("/inbox"),
                await ping(host, key),
                await host.http.post("/a2a", json={}, headers=bearing(key)),
            ]
            assert (await host.http.get("/healthz")).status_code == 200
        assert {(*refusal(response), response.headers["Retry-After"]) for response in refused} == {
            (503, "database_unavailable", "2")
        }
        await eventually(lambda: host.http.get("/readyz"), lambda ready: ready.is_success)
        after = await shopper.ask("Any socks?")
        assert "Wool Socks" in after.text
        assert (await whole(shopper.follow())).events == before.events + after.events
    logged = capfd.readouterr().err
    assert (logged.count("database_unreachable"), PASSWORD in logged) == (1, False)


async def test_an_answer_whose_commit_was_in_doubt_is_stored_once(postgres, postgres_url, tmp_path):
    with relaying(postgres, postgres_url) as relay:
        async with serving(order_site(tmp_path), database_url=relay.url) as host:
            shopper = await host.visitor()
            relay.lose_commit_of = b"RUN_FINISHED"
            answer = await shopper.ask("Any lamps?")
            assert (relay.lose_commit_of, answer.types[-1]) == (None, "RUN_FINISHED")
            assert (await whole(shopper.follow())).events == answer.events
