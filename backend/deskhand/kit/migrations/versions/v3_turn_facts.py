"""What is counted of each turn."""

import sqlalchemy as sa
from alembic import op

revision = "3"
down_revision = "2"


def upgrade() -> None:
    op.create_table(
        "turn_facts",
        sa.Column("thread_id", sa.String, sa.ForeignKey("threads.id"), primary_key=True),
        sa.Column("run_id", sa.String, primary_key=True),
        sa.Column("started_at", sa.Double, nullable=False),
        sa.Column("question", sa.Text, nullable=False),
        sa.Column("outcome", sa.String, nullable=False),
        sa.Column("specialist", sa.String),
        sa.Column("intent", sa.String),
        sa.Column("confidence", sa.Double),
        sa.Column("blocked_by", sa.String),
        sa.Column("model_failed", sa.Boolean, nullable=False),
        sa.Column("input_tokens", sa.Integer, nullable=False),
        sa.Column("output_tokens", sa.Integer, nullable=False),
        sa.Column("first_word_ms", sa.Integer),
        sa.Column("total_ms", sa.Integer, nullable=False),
        sa.Column("timings", sa.JSON, nullable=False),
    )
    op.create_index("facts_in_order", "turn_facts", ["started_at"])
