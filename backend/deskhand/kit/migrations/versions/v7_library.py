"""Articles written in the console, uploaded files, and gaps."""

import sqlalchemy as sa
from alembic import op

revision = "7"
down_revision = "6"


def upgrade() -> None:
    op.create_table(
        "article_edits",
        sa.Column("article_id", sa.String, primary_key=True),
        sa.Column("revision", sa.Integer, primary_key=True),
        sa.Column("written", sa.JSON),
        sa.Column("typed", sa.Text, nullable=False),
        sa.Column("base", sa.JSON),
        sa.Column("phrasings", sa.JSON, nullable=False),
        sa.Column("until_sold", sa.JSON, nullable=False),
        sa.Column("is_hidden", sa.Boolean, nullable=False),
        sa.Column("edited_by", sa.String, nullable=False),
        sa.Column("edited_at", sa.Double, nullable=False),
    )
    op.create_table(
        "uploads",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("member_id", sa.String, nullable=False),
        sa.Column("member_name", sa.String, nullable=False),
        sa.Column("uploaded_at", sa.Double, nullable=False),
        sa.Column("replaces", sa.String),
        sa.Column("is_confirmed", sa.Boolean, nullable=False),
    )
    op.create_table(
        "upload_contents",
        sa.Column(
            "id", sa.String, sa.ForeignKey("uploads.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("reader", sa.String, nullable=False),
        sa.Column("reading", sa.Text, nullable=False),
        sa.Column("data", sa.LargeBinary, nullable=False),
    )
    _create_gaps()


def _create_gaps() -> None:
    op.create_table(
        "gaps",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("state", sa.String),
        sa.Column("conversations", sa.Integer, nullable=False),
        sa.Column("down_votes", sa.Integer, nullable=False),
        sa.Column("last_seen", sa.Double, nullable=False),
        sa.Column("answered_until", sa.Double, nullable=False),
        sa.Column("dismissed_until", sa.Double, nullable=False),
        sa.Column("article_id", sa.String),
    )
    op.create_index("gaps_by_frequency", "gaps", ["state", "conversations", "last_seen", "kind"])
    op.create_table(
        "gap_phrasings",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("gap_id", sa.String, sa.ForeignKey("gaps.id"), nullable=False),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("terms", sa.JSON, nullable=False),
        sa.Column("vector", sa.LargeBinary, nullable=False),
    )
    op.create_index("phrasings_of_a_gap", "gap_phrasings", ["gap_id"])
    op.create_table(
        "gap_sightings",
        sa.Column("thread_id", sa.String, sa.ForeignKey("threads.id"), primary_key=True),
        sa.Column("run_id", sa.String, primary_key=True),
        sa.Column("source", sa.String, primary_key=True),
        sa.Column("noted_at", sa.Double, nullable=False),
        sa.Column("asked_at", sa.Double, nullable=False),
        sa.Column("phrasing_id", sa.String, sa.ForeignKey("gap_phrasings.id")),
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("cause", sa.String, nullable=False),
    )
    op.create_index("sightings_in_order", "gap_sightings", ["source", "noted_at"])
    op.create_index("sightings_of_a_phrasing", "gap_sightings", ["phrasing_id", "asked_at"])
