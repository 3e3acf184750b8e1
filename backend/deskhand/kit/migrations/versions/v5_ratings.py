"""Shoppers' ratings of answers."""

import sqlalchemy as sa
from alembic import op

revision = "5"
down_revision = "4"


def upgrade() -> None:
    op.create_table(
        "ratings",
        sa.Column("thread_id", sa.String, primary_key=True),
        sa.Column("run_id", sa.String, primary_key=True),
        sa.Column("is_helpful", sa.Boolean, nullable=False),
        sa.Column("comment", sa.Text, nullable=False),
        sa.Column("rated_at", sa.Double, nullable=False),
        sa.ForeignKeyConstraint(["thread_id", "run_id"], ["runs.thread_id", "runs.id"]),
    )
    op.create_index("ratings_by_time", "ratings", ["rated_at"])
