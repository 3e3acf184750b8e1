"""Reads tau2's retail data as a business folder, and its gold actions as tool calls."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Json = dict[str, Any]

_TOOLS = {
    "cancel_pending_order": "cancel_order",
    "modify_pending_order_address": "change_address",
    "return_delivered_order_items": "return_items",
    "exchange_delivered_order_items": "exchange_items",
}
_STATUS_NEEDED = dict(zip(_TOOLS, ["pending", "pending", "delivered", "delivered"], strict=True))
_ADDRESS_FIELDS = ("address1", "address2", "city", "state", "zip", "country")
_SETTINGS = """name = "Retail"
[limits]
messages_per_minute = 100000
new_visitors_per_minute = 100000
"""


@dataclass(frozen=True)
class Gold:
    task: str
    tool: str
    arguments: Json
    order: Json
    """The task's own copy, since tasks share orders and each starts from the same state."""
    is_allowed: bool
    """By the policy's rules on status, items and variants. Payment is left aside."""


class Retail:
    def __init__(self, folder: Path) -> None:
        self._db: Json = json.loads((folder / "db.json").read_text("utf-8"))
        self.users: dict[str, Json] = self._db["users"]
        tasks = json.loads((folder / "tasks.json").read_text("utf-8"))
        self.gold = [gold for task in tasks for gold in self._gold_in(task)]

    def write_business(self, folder: Path) -> None:
        copies = {gold.order["order_id"]: gold.order for gold in self.gold}
        files = {
            "catalog": [_product(product) for product in self._db["products"].values()],
            "orders": [self._order(order) for order in (self._db["orders"] | copies).values()],
        }
        for name, records in files.items():
            (folder / name).mkdir(parents=True)
            (folder / name / f"{name}.json").write_text(json.dumps(records), "utf-8")
        (folder / "deskhand.toml").write_text(_SETTINGS, "utf-8")

    def _gold_in(self, task: Json) -> Iterator[Gold]:
        for action in task["evaluation_criteria"]["actions"]:
            name, given = action["name"], action["arguments"]
            if name in _TOOLS:
                number = f"{given['order_id']}-{task['id']}"
                order = self._db["orders"][given["order_id"]] | {"order_id": number}
                is_allowed = order["status"] == _STATUS_NEEDED[name] and self._fits(given, order)
                yield Gold(task["id"], _TOOLS[name], _arguments(given, number), order, is_allowed)

    def _fits(self, given: Json, order: Json) -> bool:
        items = {item["item_id"]: item for item in order["items"]}
        held = Counter(item["item_id"] for item in order["items"])
        if not Counter(given.get("item_ids", [])) <= held:
            return False
        swaps = zip(given.get("item_ids", []), given.get("new_item_ids", []), strict=False)
        return all(new != old and self._is_on_offer(items[old], new) for old, new in swaps)

    def _is_on_offer(self, item: Json, variant_id: str) -> bool:
        variants = self._db["products"][item["product_id"]]["variants"]
        return bool(variants.get(variant_id, {}).get("available"))

    def _order(self, order: Json) -> Json:
        return {
            "order_id": order["order_id"],
            "customer_id": order["user_id"],
            "email": self.users[order["user_id"]]["email"],
            "status": "shipped" if order["status"] == "processed" else order["status"],
            "items": [
                {"name": item["name"], "sku": item["item_id"], "price": item["price"]}
                for item in order["items"]
            ],
        }


def _product(product: Json) -> Json:
    variants = [
        {"sku": key, "price": v["price"], "in_stock": v["available"], "options": v["options"]}
        for key, v in product["variants"].items()
    ]
    return {"product_id": product["product_id"], "name": product["name"], "variants": variants}


def _arguments(given: Json, number: str) -> Json:
    items = [{"item": key, "quantity": 1} for key in given.get("item_ids", [])]
    for item, new in zip(items, given.get("new_item_ids", []), strict=False):
        item["new_variant"] = new
    address = ", ".join(filter(None, map(given.get, _ADDRESS_FIELDS)))
    stated = {"order_id": number, "items": items, "address": address, "reason": given.get("reason")}
    return {name: value for name, value in stated.items() if value}
