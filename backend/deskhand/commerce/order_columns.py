"""What each platform calls the columns and the statuses of an order export."""

from deskhand.commerce.orders import OrderStatus
from deskhand.kit.tables import ColumnMap

PLAIN = ColumnMap(
    name="a plain list of orders",
    required=["id", "status"],
    numbers=["total", "price", "quantity"],
    dates=["order_date", "estimated_delivery", "delivery_date"],
    headers={
        "id": ["order_id", "order_number", "order", "id"],
        "status": ["status", "order_status"],
        "email": ["email", "customer_email"],
        "customer_id": ["customer_id"],
        "order_date": ["placed_on", "order_date", "created_at", "date"],
        "estimated_delivery": ["estimated_delivery", "eta"],
        "delivery_date": ["delivered_on", "delivered_at"],
        "carrier": ["carrier"],
        "tracking_number": ["tracking_number", "tracking"],
        "tracking_url": ["tracking_url", "tracking_link"],
        "total": ["total", "order_total"],
        "item": ["item", "item_name", "product", "product_name"],
        "quantity": ["quantity", "qty"],
        "price": ["price", "unit_price"],
    },
)

# "Completed" is missing on purpose: shops use it both for shipped and for delivered.
STATUSES: dict[str, OrderStatus] = {
    "processing": "processing",
    "pending": "processing",
    "confirmed": "processing",
    "paid": "processing",
    "unfulfilled": "processing",
    "shipped": "shipped",
    "dispatched": "shipped",
    "fulfilled": "shipped",
    "in transit": "shipped",
    "out for delivery": "shipped",
    "delivered": "delivered",
    "cancelled": "cancelled",
    "canceled": "cancelled",
    "refunded": "refunded",
}
