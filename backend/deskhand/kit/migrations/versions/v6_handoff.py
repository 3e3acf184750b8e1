"""Requests for a person, replies by email, and the outbox."""

import sqlalchemy as sa
from alembic import op

revision = "6"
down_revision = "5"


def upgrade() -> None:
    _handoffs()
    _replies_by_email()
    _outbox()


def _handoffs() -> None:
    op.create_table(
        "handoffs",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("thread_id", sa.String, sa.ForeignKey("threads.id"), nullable=False),
        sa.Column("state", sa.String, nullable=False),
        sa.Column("reason", sa.String, nullable=False),
        sa.Column("summary", sa.Text, nullable=False),
        sa.Column("intent", sa.String),
        sa.Column("confidence", sa.Double),
        sa.Column("attempts", sa.Integer, nullable=False),
        sa.Column("errors", sa.JSON, nullable=False),
        sa.Column("assignee_id", sa.String),
        sa.Column("assignee_name", sa.String),
        sa.Column("requested_at", sa.Double, nullable=False),
        sa.Column("first_reply_at", sa.Double),
        sa.Column("ended_at", sa.Double),
        sa.Column("resolution", sa.Text),
        sa.Column("notices", sa.Integer, nullable=False),
        sa.Column("late_at", sa.Double),
        sa.Column("is_late", sa.Boolean, nullable=False),
    )
    op.create_index("handoffs_by_thread", "handoffs", ["thread_id", "requested_at"])
    op.create_index("handoffs_by_state", "handoffs", ["state", "requested_at"])
    op.create_index("handoffs_in_order", "handoffs", ["requested_at"])
    is_open = sa.text("ended_at IS NULL")
    op.create_index(
        "one_open_handoff",
        "handoffs",
        ["thread_id"],
        unique=True,
        sqlite_where=is_open,
        postgresql_where=is_open,
    )


def _replies_by_email() -> None:
    purpose = sa.Column("purpose", sa.String, nullable=False, server_default="orders")
    op.add_column("email_codes", purpose)
    op.create_table(
        "reply_addresses",
        sa.Column("thread_id", sa.String, sa.ForeignKey("threads.id"), primary_key=True),
        sa.Column("email", sa.String, nullable=False),
        sa.Column("known_up_to", sa.Integer, nullable=False),
        sa.Column("due_at", sa.Double),
    )
    op.create_index("addresses_by_turn", "reply_addresses", ["due_at"])
    op.create_table(
        "thread_links",
        sa.Column("token_hash", sa.String, primary_key=True),
        sa.Column("thread_id", sa.String, sa.ForeignKey("threads.id"), nullable=False),
        sa.Column("expires_at", sa.Double, nullable=False),
        sa.Column("used_by", sa.String),
    )
    op.create_index("links_by_user", "thread_links", ["used_by"])


def _outbox() -> None:
    op.create_table(
        "outbox",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("channel", sa.String, nullable=False),
        sa.Column("recipient", sa.String),
        sa.Column("subject", sa.String, nullable=False),
        sa.Column("body", sa.Text, nullable=False),
        sa.Column("created_at", sa.Double, nullable=False),
        sa.Column("due_at", sa.Double),
        sa.Column("tries", sa.Integer, nullable=False),
        sa.Column("error", sa.String),
    )
    op.create_index("outbox_by_turn", "outbox", ["channel", "due_at"])
