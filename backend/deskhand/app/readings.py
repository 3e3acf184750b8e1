"""Reads only the files that changed, and loses nothing to a broken one."""

import hashlib
from dataclasses import dataclass, replace
from datetime import date
from importlib.metadata import version
from pathlib import Path
from typing import Generic

from deskhand.app.files import files_in
from deskhand.app.imported_files import forget_reading, store_reading, stored_readings
from deskhand.app.records import FileKind, T, merged
from deskhand.app.storage import Storage
from deskhand.kit.clock import today
from deskhand.kit.imports import Imported, UnreadableFileError

# A newer Deskhand may read the same bytes better.
_READER = version("deskhand")


@dataclass(frozen=True)
class _Reading(Generic[T]):
    fingerprint: str
    imported: Imported[T]

    def holds_for(self, fingerprint: str) -> bool:
        is_stale = today() >= (self.imported.stale_on or date.max)
        return fingerprint == self.fingerprint and not is_stale


class Readings(Generic[T]):
    """The last good reading of each file of one kind."""

    def __init__(self, kind: FileKind[T], folder: Path, storage: Storage) -> None:
        self.unusable: list[str] = []
        """Filled when there are files, and none of them has ever been readable."""
        self._kind = kind
        self._folder = folder
        self._storage = storage
        stored = storage.database.run_now(stored_readings, kind.folder)
        self._last = {
            name: _Reading(fingerprint, kind.adapter.validate_json(reading))
            for name, fingerprint, reading in stored
        }

    def current(self) -> Imported[T]:
        paths = files_in(self._folder, self._kind.folder)
        files = {name: self._read_or_recall(name, path) for name, path in paths.items()}
        gone = sorted(self._last.keys() - paths.keys())
        is_all_broken = all(_has_nothing(each) for each in files.values()) and any(
            each.problems for each in files.values()
        )
        if is_all_broken:
            # An export has been replaced by a broken one of another name.
            files |= {
                name: self._recalled(name, "it is gone, with no readable file") for name in gone
            }
        else:
            for name in gone:
                self._forget(name)
        everything = merged(files)
        self.unusable = everything.problems if is_all_broken and not gone else []
        return everything

    def _read_or_recall(self, name: str, path: Path) -> Imported[T]:
        try:
            return self._read(name, path)
        except (UnreadableFileError, OSError) as error:
            if name in self._last:
                return self._recalled(name, str(error))
            return Imported([], [str(error)])

    def _read(self, name: str, path: Path) -> Imported[T]:
        last, fingerprint = self._last.get(name), _fingerprint(path)
        if last and last.holds_for(fingerprint):
            return last.imported
        imported = self._kind.read(path)
        if last:
            _refuse_if_wrecked(imported, last.imported)
            imported = _mended(_sharing(imported, last.imported), last.imported)
        self._keep(name, _Reading(fingerprint, imported))
        return imported

    def _recalled(self, name: str, cause: str) -> Imported[T]:
        problem = f"{cause}; its last good version is used instead"
        return replace(self._last[name].imported, problems=[problem])

    def _keep(self, name: str, reading: _Reading[T]) -> None:
        self._last[name] = reading
        if self._storage.is_keeper:
            dumped = self._kind.adapter.dump_json(reading.imported, exclude_defaults=True).decode()
            self._storage.database.run_now(store_reading, name, reading.fingerprint, dumped)

    def _forget(self, name: str) -> None:
        del self._last[name]
        if self._storage.is_keeper:
            self._storage.database.run_now(forget_reading, name)


def _has_nothing(imported: Imported[T]) -> bool:
    return not (imported.records or imported.hidden)


def _refuse_if_wrecked(new: Imported[T], old: Imported[T]) -> None:
    if old.records and _has_nothing(new):
        cause = new.problems[0] if new.problems else "delete the file to remove what it held"
        raise UnreadableFileError(f"it has no usable row ({cause})")
    lost = {record.id for record in old.records} - {record.id for record in new.records}
    has_new_faults = len(new.problems) > len(old.problems)
    if has_new_faults and 2 * (len(lost) - new.hidden) > len(old.records):
        raise UnreadableFileError(f"most of its records are bad or missing ({new.problems[0]})")


def _sharing(new: Imported[T], old: Imported[T]) -> Imported[T]:
    """Both versions are in memory for a while, and most of their records are the same."""
    before = {record.id: record for record in old.records}
    return replace(new, records=[before[r.id] if before.get(r.id) == r else r for r in new.records])


def _mended(new: Imported[T], old: Imported[T]) -> Imported[T]:
    """A record whose row has gone bad was not deleted, so it stays as it was."""
    kept = [record for record in old.records if record.id in new.faulty]
    if not kept:
        return new
    note = f'the last good version of "{kept[0].id}" is used' + (
        f", and of {len(kept) - 1} more" if kept[1:] else ""
    )
    return replace(new, records=new.records + kept, problems=[*new.problems, note])


def _fingerprint(path: Path) -> str:
    with path.open("rb") as file:
        return f"{_READER}:{hashlib.file_digest(file, 'sha256').hexdigest()}"
