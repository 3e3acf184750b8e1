"""The specialists. Each is data: what it handles, how it is briefed, and its tools."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files


@dataclass(frozen=True)
class Specialist:
    name: str
    description: str
    intents: tuple[str, ...]
    tools: tuple[str, ...]


_SHOP_TOOLS = ("search_products", "check_inventory", "search_knowledge_base")

PRODUCTS = Specialist(
    "products",
    "Finds and compares products, and checks prices and stock.",
    (
        "product_search",
        "product_price",
        "product_stock",
        "product_fact",
        "product_overview",
        "product_compare",
        "categories",
        "brands",
        "follow_up",
    ),
    _SHOP_TOOLS,
)
HELP = Specialist("help", "Answers from the help articles.", ("help",), _SHOP_TOOLS)
ORDERS = Specialist(
    "orders",
    "Looks up the shopper's orders.",
    ("order_status", "order_change"),
    ("get_order_status", "search_knowledge_base"),
)
GENERAL = Specialist(
    "general",
    "Greets, and handles what fits no other specialist.",
    ("greeting", "thanks", "goodbye", "capabilities", "human", "off_topic"),
    (*_SHOP_TOOLS, "get_order_status"),
)

SPECIALISTS = {specialist.name: specialist for specialist in (PRODUCTS, HELP, ORDERS, GENERAL)}
SPECIALIST_OF = {intent: s.name for s in SPECIALISTS.values() for intent in s.intents}


@cache
def prompt(name: str) -> str:
    return (files("deskhand.agents") / "prompts" / f"{name}.md").read_text("utf-8").strip()
