"""The notes on a resolution are kept once, in the thread's events, where staff read them."""

from alembic import op

revision = "18"
down_revision = "17"


def upgrade() -> None:
    op.drop_column("handoffs", "resolution")
