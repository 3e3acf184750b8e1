from tests.support.mcp_clients import ping
from tests.support.staff import member

WANTED = {"name": "Shopping assistant", "scopes": ["mcp:catalog"]}


async def listed(admin, key):
    return [each for each in (await admin.get("/keys")).json() if each["id"] == key["id"]]


async def test_an_admin_makes_a_key_sees_its_use_and_revokes_it(kitchen):
    admin = await member(kitchen, role="admin")
    made = (await admin.post("/keys", WANTED)).json()
    key, secret = made["key"], made["secret"]
    assert (key["lastUsedAt"], await listed(admin, key)) == (None, [key])
    assert secret not in (await admin.get("/keys")).text

    assert (await ping(kitchen, secret)).status_code == 200
    assert (await listed(admin, key))[0]["lastUsedAt"]

    assert (await admin.delete(f"/keys/{key['id']}")).status_code == 204
    assert (await ping(kitchen, secret)).status_code == 401
    assert await listed(admin, key) == []


async def test_an_agent_can_do_none_of_it(kitchen):
    agent = await member(kitchen)
    tries = (
        await agent.get("/keys"),
        await agent.post("/keys", WANTED),
        await agent.delete("/keys/1"),
    )
    assert [response.status_code for response in tries] == [403, 403, 403]
