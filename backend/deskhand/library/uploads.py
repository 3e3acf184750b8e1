"""Files that staff have uploaded, in the database."""

import time
from dataclasses import dataclass, fields

from sqlalchemy import (
    Boolean,
    Column,
    Connection,
    Double,
    ForeignKey,
    LargeBinary,
    String,
    Table,
    Text,
    select,
)

from deskhand.kit.database import metadata
from deskhand.kit.errors import NotFoundError

_SECONDS_TO_CONFIRM = 3600

uploads = Table(
    "uploads",
    metadata,
    Column("id", String, primary_key=True),
    Column("kind", String, nullable=False),
    Column("name", String, nullable=False),
    Column("member_id", String, nullable=False),
    Column("member_name", String, nullable=False),
    Column("uploaded_at", Double, nullable=False),
    Column("replaces", String),
    Column("is_confirmed", Boolean, nullable=False),
)
# Apart, so that listing or confirming an upload never goes through its megabytes.
upload_contents = Table(
    "upload_contents",
    metadata,
    Column("id", String, ForeignKey("uploads.id", ondelete="CASCADE"), primary_key=True),
    Column("reader", String, nullable=False),
    Column("reading", Text, nullable=False),
    Column("data", LargeBinary, nullable=False),
)


@dataclass(frozen=True)
class Upload:
    id: str
    kind: str
    """The folder that such a file would be in."""
    name: str
    member_id: str
    member_name: str
    uploaded_at: float
    replaces: str | None
    """The id of an upload that this one takes the place of, besides any with the same name."""

    def supersedes(self, other: "Upload") -> bool:
        is_meant = other.id == self.replaces or other.name == self.name
        return is_meant and other.kind == self.kind and other.id != self.id


_UPLOADS = select(*(uploads.c[field.name] for field in fields(Upload)))


def confirmed_uploads(db: Connection) -> list[Upload]:
    """Newest first."""
    found = _UPLOADS.where(uploads.c.is_confirmed).order_by(uploads.c.uploaded_at.desc())
    return [Upload(*row) for row in db.execute(found)]


def hold_upload(db: Connection, upload: Upload, reader: str, reading: str, data: bytes) -> None:
    """Until it is confirmed. A member has one such at a time."""
    is_over = uploads.c.uploaded_at < time.time() - _SECONDS_TO_CONFIRM
    is_own = uploads.c.member_id == upload.member_id
    db.execute(uploads.delete().where(~uploads.c.is_confirmed, is_over | is_own))
    db.execute(uploads.insert(), vars(upload) | {"is_confirmed": False})
    content = {"id": upload.id, "reader": reader, "reading": reading, "data": data}
    db.execute(upload_contents.insert(), content)


def confirm_upload(db: Connection, upload_id: str) -> None:
    is_fresh = uploads.c.uploaded_at >= time.time() - _SECONDS_TO_CONFIRM
    found = _UPLOADS.where(uploads.c.id == upload_id, uploads.c.is_confirmed | is_fresh)
    if (row := db.execute(found).first()) is None:
        raise NotFoundError("upload_not_found", "This preview has expired. Choose the file again.")
    for other in filter(Upload(*row).supersedes, confirmed_uploads(db)):
        remove_upload(db, other.id)
    confirming = uploads.update().where(uploads.c.id == upload_id, ~uploads.c.is_confirmed)
    db.execute(confirming.values(is_confirmed=True, uploaded_at=time.time()))


def remove_upload(db: Connection, upload_id: str) -> None:
    db.execute(uploads.delete().where(uploads.c.id == upload_id))


def stored_reading(db: Connection, upload_id: str) -> tuple[str, str] | None:
    """Which reader made it, and the reading. None if the upload has just been removed."""
    columns = select(upload_contents.c.reader, upload_contents.c.reading)
    row = db.execute(columns.where(upload_contents.c.id == upload_id)).first()
    return (row.reader, row.reading) if row else None


def stored_data(db: Connection, upload_id: str) -> bytes:
    data = db.scalar(select(upload_contents.c.data).where(upload_contents.c.id == upload_id))
    return data or b""
