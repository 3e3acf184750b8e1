"""The first stored format."""

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "constants",
        sa.Column("name", sa.String, primary_key=True),
        sa.Column("value", sa.String, nullable=False),
    )
    op.create_table(
        "imported_files",
        sa.Column("path", sa.String, primary_key=True),
        sa.Column("fingerprint", sa.String, nullable=False),
        sa.Column("reading", sa.Text, nullable=False),
    )
    op.create_table(
        "visitors",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("token_hash", sa.String, nullable=False, unique=True),
        sa.Column("expires_at", sa.Double, nullable=False),
        sa.Column("customer", sa.JSON),
        sa.Column("vouched_email", sa.String),
        sa.Column("vouched_until", sa.Double),
    )
    op.create_table(
        "email_codes",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("visitor_id", sa.String, nullable=False),
        sa.Column("email", sa.String, nullable=False),
        sa.Column("code_hash", sa.String, nullable=False),
        sa.Column("sent_at", sa.Double, nullable=False),
        sa.Column("tries_left", sa.Integer, nullable=False),
    )
    op.create_index("codes_by_visitor", "email_codes", ["visitor_id", "sent_at"])
    op.create_index("codes_by_email", "email_codes", ["email", "sent_at"])
    op.create_table(
        "threads",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("owner", sa.String, nullable=False),
        sa.Column("title", sa.String, nullable=False),
        sa.Column("updated_at", sa.Double, nullable=False),
        sa.Column("placeholders", sa.JSON, nullable=False),
    )
    op.create_index("threads_by_owner", "threads", ["owner", "updated_at"])
    op.create_table(
        "runs",
        sa.Column("thread_id", sa.String, sa.ForeignKey("threads.id"), primary_key=True),
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("first_event", sa.Integer, nullable=False),
        sa.Column("last_event", sa.Integer),
        sa.Column("memory", sa.Text),
    )
    op.create_index("runs_in_order", "runs", ["thread_id", "first_event"])
    live = sa.text("last_event IS NULL")
    op.create_index(
        "one_live_run", "runs", ["thread_id"], unique=True, sqlite_where=live, postgresql_where=live
    )
    op.create_table(
        "events",
        sa.Column("thread_id", sa.String, sa.ForeignKey("threads.id"), primary_key=True),
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("type", sa.String, nullable=False),
        sa.Column("audience", sa.String, nullable=False),
        sa.Column("body", sa.Text, nullable=False),
        sqlite_with_rowid=False,
    )
