"""What other agents call: MCP and A2A."""

from typing import Any

from benchmarks.serving.caller import Caller, Headers, unique
from benchmarks.wide.business import articles, products
from benchmarks.wide.server import identity_of
from benchmarks.wide.table import expect
from deskhand.identity.customers import Customer
from deskhand.identity.headers import IDENTITY_HEADER


def mcp(call: Caller) -> None:
    size, order = call.installation.size, call.order("shipped")
    product, article = call.writer.choice(products(size)), call.writer.choice(articles(size))
    headers = _keyed(call, order.customer)
    calls = {
        "search_products": ({"query": f"{product.brand} {product.category}"}, product.brand),
        "search_knowledge_base": ({"query": article["title"]}, article["title"].split(":")[0]),
        "check_inventory": ({"product_id": product.id}, product.name),
        "get_order_status": ({"order_id": order.id}, "shipped"),
    }
    for name, (arguments, sign) in calls.items():
        asked = _request("tools/call", {"name": name, "arguments": arguments})
        expect(sign in (told := call.send("POST /mcp", headers, asked, name).text), told)
    for method, params, sign in (
        ("tools/list", {}, "check_inventory"),
        ("resources/list", {}, "help-0"),
        ("resources/read", {"uri": f"deskhand://articles/{article['id']}"}, article["title"]),
    ):
        told = call.send("POST /mcp", headers, _request(method, params), method).text
        expect(sign in told, told)


def a2a_messages(call: Caller) -> None:
    expect(call.send("GET /.well-known/agent-card.json", {}).json()["skills"], "no skills")
    task = _a2a(call, "SendMessage", _message(call)).json()["result"]["task"]
    expect(task["status"]["state"] == "TASK_STATE_COMPLETED" and task["artifacts"], task)
    told = _a2a(call, "SendStreamingMessage", _message(call)).text
    expect("TASK_STATE_COMPLETED" in told, told)
    expect(_a2a(call, "GetTask", {"id": task["id"]}).json()["result"] == task, task)


def a2a_listing(call: Caller) -> None:
    listed = _a2a(call, "ListTasks", {}).json()["result"]
    expect(len(listed["tasks"]) == min(50, listed["totalSize"]) > 0, listed)


def _a2a(call: Caller, method: str, params: object) -> Any:
    headers = {**_keyed(call), "A2A-Version": "1.0"}
    return call.send("POST /a2a", headers, _request(method, params), method)


def _message(call: Caller) -> dict[str, object]:
    parts = [{"text": call.writer.policy_question()}]
    return {"message": {"messageId": unique(), "role": "ROLE_USER", "parts": parts}}


def _request(method: str, params: object) -> dict[str, object]:
    return {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}


def _keyed(call: Caller, customer: Customer | None = None) -> Headers:
    proof = {IDENTITY_HEADER: identity_of(customer)} if customer else {}
    return {"Authorization": f"Bearer {call.served.api_key}"} | proof
