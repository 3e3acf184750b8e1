"""Uploading a file: first to see what it would do, and then for good."""

import asyncio
import secrets
import time
from dataclasses import dataclass
from typing import Generic

from deskhand.identity.staff import Member
from deskhand.kit.database import Database
from deskhand.kit.errors import InvalidInputError
from deskhand.kit.imports import Imported, UnreadableFileError
from deskhand.kit.text_files import tidy
from deskhand.library.contents import Library
from deskhand.library.holdings import Holdings, currencies_of, refuse_other_currency
from deskhand.library.records import READER, FileKind, T
from deskhand.library.upload_readings import as_file, read_upload
from deskhand.library.uploads import Upload, confirm_upload, hold_upload, remove_upload

MAX_UPLOAD_BYTES = 50_000_000
_LONGEST_NAME_IN_BYTES = 200


@dataclass(frozen=True)
class Trial(Generic[T]):
    """What confirming an upload would do."""

    upload: Upload
    imported: Imported[T]
    before: Holdings[T]
    after: Holdings[T]

    @property
    def added(self) -> list[T]:
        return [r for key, r in self.after.records.items() if key not in self.before.records]

    @property
    def replaced(self) -> list[T]:
        return [r for r in self.imported.records if self._is_in_both(r.id)]

    @property
    def removed(self) -> list[T]:
        return [r for key, r in self.before.records.items() if key not in self.after.records]

    @property
    def withheld(self) -> list[T]:
        """Another file marks them as drafts."""
        return [r for r in self.imported.records if r.id not in self.after.records]

    def _is_in_both(self, key: str) -> bool:
        return key in self.before.records and key in self.after.records


class Uploading:
    def __init__(self, database: Database, library: Library, currency: str | None) -> None:
        self._database = database
        self._library = library
        self._currency = currency
        # Reading takes many times a file's size in memory.
        self._one_at_a_time = asyncio.Lock()

    async def try_out(
        self, upload: Upload, data: bytes, kind: FileKind[T], held: Holdings[T]
    ) -> Trial[T]:
        """Shoppers see nothing of it until it is confirmed."""
        async with self._one_at_a_time:
            try:
                return await asyncio.to_thread(self._try_out, upload, data, kind, held)
            except UnreadableFileError as error:
                taken_for = "products" if kind.folder == "catalog" else "help articles"
                message = f"{upload.name} cannot be used as {taken_for}: {error}."
                message += " Nothing has changed."
                raise InvalidInputError("unreadable_file", message) from error

    async def confirm(self, upload_id: str) -> None:
        await self._database.run(confirm_upload, upload_id)
        await self._library.publish()

    async def remove(self, upload_id: str) -> None:
        await self._database.run(remove_upload, upload_id)
        await self._library.publish()

    def _try_out(
        self, upload: Upload, data: bytes, kind: FileKind[T], before: Holdings[T]
    ) -> Trial[T]:
        imported = read_upload(kind, upload.name, data)
        if not imported.records:
            raise UnreadableFileError(_why_empty(imported))
        others = [f for f in before.files if not (f.upload and upload.supersedes(f.upload))]
        refuse_other_currency(imported.currencies, self._currency, currencies_of(others))
        self._database.run_now(hold_upload, upload, READER, kind.dump(imported), data)
        return Trial(upload, imported, before, Holdings([as_file(upload, imported), *others]))


def new_upload(member: Member, kind: str, name: str, replaces: str | None) -> Upload:
    name = " ".join(tidy(name).split())
    if not 0 < len(name.encode()) <= _LONGEST_NAME_IN_BYTES:
        message = f"A file's name must have 1 to {_LONGEST_NAME_IN_BYTES} bytes. Rename it."
        raise InvalidInputError("bad_name", message)
    return Upload(secrets.token_hex(12), kind, name, member.id, member.name, time.time(), replaces)


def _why_empty(imported: Imported[T]) -> str:
    if imported.problems:
        return f"it has no usable row ({imported.problems[0]})"
    return "all of it is marked as draft or hidden" if imported.hidden else "it has no rows"
