import pytest
from a2a.types import a2a_pb2 as a2a
from a2a.utils import errors
from google.protobuf.json_format import MessageToDict

from deskhand.a2a_server import reading
from tests.support.agents import calling, request
from tests.support.credentials import new_key, proof_of
from tests.support.deskhand import serving
from tests.support.shops import SECRET, write_shop


def saying(text="hello", **changes):
    return {"message": MessageToDict(request(text).message) | changes}


async def post(host, key, method="SendMessage", params=None, path="/a2a", headers=None, **body):
    call = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params or saying()}
    usual = {"Authorization": f"Bearer {key}", "A2A-Version": "1.0"}
    headers = usual | {"Content-Type": "application/json"} | (headers or {})
    return await host.http.post(path, headers=headers, **(body or {"json": call}))


@pytest.mark.parametrize("path", ["/a2a", "/a2a/"])
async def test_a_key_with_the_scope_is_needed(shop, path):
    visitor = (await shop.http.post("/api/visitors")).json()["token"]
    keys = ["wrong", visitor, await new_key(shop, "mcp:orders"), await new_key(shop)]
    statuses = [(await post(shop, key, path=path)).status_code for key in keys]
    assert statuses == [401, 401, 403, 200]
    assert (await shop.http.post(path, json={})).headers["WWW-Authenticate"] == "Bearer"


async def test_a_bad_proof_is_refused_and_not_taken_for_a_guest(shop, agent):
    response = await post(shop, agent.key, headers={"X-Deskhand-Identity": proof_of("ana") + "x"})
    assert (response.status_code, response.json()["error"]["code"]) == (401, "bad_identity")


@pytest.mark.parametrize(
    ("method", "params", "code"),
    [
        ("SendMessage", saying(" "), -32602),
        ("SendStreamingMessage", saying("x" * 2001), -32602),
        ("SendMessage", saying(parts=[]), -32602),
        ("SendMessage", saying(parts=[{}]), -32602),
        ("SendMessage", saying(parts=[{"text": "a"}] * 500), -32600),
        ("SendMessage", saying(parts="hello"), -32602),
        ("SendMessage", saying(role="ROLE_AGENT"), -32602),
        ("SendMessage", saying(messageId=""), -32602),
        ("SendMessage", saying(messageId="a b"), -32602),
        ("SendMessage", saying(contextId="a/b"), -32602),
        ("SendMessage", saying(contextId="c" * 101), -32602),
        ("SendMessage", saying(taskId="no!such"), -32001),
        ("SendMessage", saying(parts=[{"raw": "aGk=", "mediaType": "text/plain"}]), -32005),
        ("SendMessage", saying(parts=[{"text": "see"}, {"url": "file.png"}]), -32005),
        ("SendMessage", saying(parts=[{"text": "x", "mediaType": "image/png"}]), -32005),
        ("SendMessage", saying(parts=[{"data": {"order": 1}}]), -32005),
        ("SendMessage", saying(parts=[{"data": [1]}]), -32005),
        ("SendMessage", {"configuration": {}}, -32602),
        ("SendMessage", [1], -32602),
        ("GetTask", {"id": "\x00'"}, -32001),
        ("GetTask", {"id": "x" * 100_000}, -32001),
        ("GetTask", {"id": "a!b", "historyLength": -1}, -32602),
        ("ListTasks", {"pageSize": 101}, -32602),
        ("ListTasks", {"pageToken": "é"}, -32602),
        ("ListTaskPushNotificationConfigs", {"taskId": "a!b"}, -32003),
        ("GetExtendedAgentCard", {"tenant": ""}, -32004),
        ("message/send", saying(), -32601),
    ],
    ids=lambda value: str(value)[-40:] if not isinstance(value, dict) else "",
)
async def test_bad_input_gets_the_protocols_error_and_starts_nothing(
    shop, agent, method, params, code
):
    assert (await post(shop, agent.key, method, params)).json()["error"]["code"] == code
    assert (await agent.list()).total_size == 0


@pytest.mark.parametrize(
    "body", [b"{", b"\xff", b'{"id": "\\ud800"}', b"[" * 5000], ids=lambda body: body[:9]
)
async def test_a_body_that_is_not_json_is_a_parse_error(shop, agent, body):
    assert (await post(shop, agent.key, content=body)).json()["error"]["code"] == -32700


async def test_a_huge_body_is_refused_unread(shop, agent):
    async def chunks():
        yield b" " * 2_000_001

    for content in b" " * 2_000_001, chunks():
        assert (await post(shop, agent.key, content=content)).status_code == 413


async def test_push_notifications_are_refused(shop, agent):
    config = {"taskPushNotificationConfig": {"url": str(shop.http.base_url)}}
    response = await post(shop, agent.key, params=saying() | {"configuration": config})
    assert response.json()["error"]["code"] == -32003


async def test_a_fault_is_not_described(agent, monkeypatch):
    monkeypatch.setattr(reading, "find_thread", lambda *_: {}["an internal detail"])
    task = a2a.Task(id="a!b")
    for attempt in agent.get(task), agent.subscribe(task).first():
        with pytest.raises(errors.InternalError) as raised:
            await attempt
        assert "detail" not in repr(raised.value)


async def test_each_person_has_a_limit_and_the_key_a_larger_one(tmp_path):
    site = write_shop(tmp_path, "[limits]\nmessages_per_minute = 1\na2a_messages_per_minute = 5")
    async with serving(site, identity_secret=SECRET) as host, calling(host) as agent:

        async def status(context, key=agent.key, **headers):
            response = await post(host, key, params=saying(contextId=context), headers=headers)
            assert ("Retry-After" in response.headers) == (response.status_code == 429)
            return response.status_code

        ana = {"X-Deskhand-Identity": proof_of("ana")}
        assert [await status("a"), await status("a"), await status("b")] == [200, 429, 200]
        assert [await status("c", **ana), await status("d", **ana)] == [200, 429]
        assert [await status("e"), await status("e", await new_key(host))] == [429, 200]
        listings = [await post(host, agent.key, "ListTasks", {"pageSize": 1}) for _ in range(6)]
        assert [response.status_code for response in listings] == [200] * 5 + [429]
