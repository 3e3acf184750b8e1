"""How long a thread's events are, as far as they have been measured."""

import sqlalchemy as sa
from alembic import op

revision = "17"
down_revision = "16"


def upgrade() -> None:
    op.add_column("threads", sa.Column("length", sa.BigInteger, nullable=False, server_default="0"))
    op.add_column(
        "threads", sa.Column("measured_to", sa.Integer, nullable=False, server_default="0")
    )
