"""The specialists. Each is data: what it handles, how it is briefed, and its tools."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files


@dataclass(frozen=True)
class Specialist:
    name: str
    description: str
    intents: tuple[str, ...]
    """The first is taken where nothing tells them apart."""
    own_tools: tuple[str, ...]
    """A model that calls one of these is doing this specialist's work."""
    borrowed_tools: tuple[str, ...]

    @property
    def tools(self) -> tuple[str, ...]:
        return self.own_tools + self.borrowed_tools


OFF_TOPIC, HUMAN, ORDER_CHANGE, CART = "off_topic", "human", "order_change", "cart"

_PRODUCT_TOOLS = ("search_products", "check_inventory")
_HELP_TOOLS = ("search_knowledge_base",)
_ORDER_TOOLS = ("get_order_status",)
_PURCHASE_TOOLS = ("query_orders",)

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
        CART,
    ),
    _PRODUCT_TOOLS,
    _HELP_TOOLS,
)
HELP = Specialist("help", "Answers from the help articles.", ("help",), _HELP_TOOLS, _PRODUCT_TOOLS)
ORDERS = Specialist(
    "orders",
    "Looks up the shopper's orders, and offers changes to them.",
    ("order_status", ORDER_CHANGE),
    _ORDER_TOOLS,
    _HELP_TOOLS,
)
PURCHASES = Specialist(
    "purchases",
    "Counts, adds up and lists a known customer's past orders.",
    ("order_history",),
    _PURCHASE_TOOLS,
    _ORDER_TOOLS,
)
GENERAL = Specialist(
    "general",
    "Greets, and handles what fits no other specialist.",
    (OFF_TOPIC, "greeting", "thanks", "goodbye", "capabilities", HUMAN),
    (),
    _PRODUCT_TOOLS + _HELP_TOOLS + _ORDER_TOOLS + _PURCHASE_TOOLS,
)

SPECIALISTS = {s.name: s for s in (PRODUCTS, HELP, ORDERS, PURCHASES, GENERAL)}
INTENTS = {intent: s for s in SPECIALISTS.values() for intent in s.intents}


def specialist_for(intent: str) -> Specialist:
    """A business's own intents are answered from its articles."""
    return INTENTS.get(intent, HELP)


@cache
def prompt(name: str) -> str:
    return (files("deskhand.agents") / "prompts" / f"{name}.md").read_text("utf-8").strip()
