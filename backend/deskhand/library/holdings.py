"""How the files of one kind add up."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Generic

from deskhand.business import SETTINGS_FILE
from deskhand.kit.imports import Imported, UnreadableFileError
from deskhand.library.records import T
from deskhand.library.uploads import Upload


@dataclass(frozen=True, eq=False)
class File(Generic[T]):
    name: str
    """As messages call it, such as `catalog/all.csv`."""
    modified: float
    imported: Imported[T]
    upload: Upload | None = None
    is_fetched: bool = False
    """It stands for what a source gave, and `modified` is when that was last asked."""

    @property
    def label(self) -> str:
        return self.upload.name if self.upload else self.name


class Holdings(Generic[T]):
    """Of two records with one id, the first file's is kept. A draft in any file withholds it."""

    def __init__(self, files: Sequence[File[T]]) -> None:
        self.files = list(files)
        self.records: dict[str, T] = {}
        self.origins: dict[str, File[T]] = {}
        self.drafts = {key: file for file in files for key in file.imported.hidden}
        self.problems = {file: list(file.imported.problems) for file in files}
        self.notes = {file: list(file.imported.notes) for file in files}
        for file in files:
            for other, ids in self._take(file).items():
                # Whoever confirmed an upload saw what it replaced, but not what changed later.
                was_chosen = other.upload and other.modified >= file.modified
                (self.notes if was_chosen else self.problems)[file].append(_repeats(other, ids))
        self.imported = Imported(
            list(self.records.values()),
            [f"{file.name}: {each}" for file in files for each in self.problems[file]],
            notes=[f"{file.name}: {each}" for file in files for each in self.notes[file]],
            hidden=frozenset(self.drafts),
            currencies=currencies_of(files),
        )

    def _take(self, file: File[T]) -> dict[File[T], list[str]]:
        """Gives the ids that it could not take, by the file that prevailed."""
        repeated: dict[File[T], list[str]] = defaultdict(list)
        for record in file.imported.records:
            if other := self.drafts.get(record.id) or self.origins.get(record.id):
                repeated[other].append(record.id)
            else:
                self.records[record.id], self.origins[record.id] = record, file
        return repeated


def currencies_of(files: Sequence[File[T]]) -> frozenset[str]:
    return frozenset().union(*(file.imported.currencies for file in files))


def refuse_other_currency(
    stated: frozenset[str], setting: str | None, elsewhere: frozenset[str]
) -> None:
    """Nothing is converted, so such prices would be quoted wrongly."""
    expected = {setting} if setting else elsewhere
    if stated and len(stated | expected) > 1:
        where = f"{SETTINGS_FILE} says" if setting else "another file has"
        but = f", but {where} {' and '.join(sorted(expected))}" if expected else ""
        raise UnreadableFileError(f"its prices are in {' and '.join(sorted(stated))}{but}")


def priced_alike(file: File[T], setting: str | None, others: Sequence[File[T]]) -> File[T]:
    """The setting, or the other files, may have changed since it was accepted."""
    try:
        refuse_other_currency(file.imported.currencies, setting, currencies_of(others))
    except UnreadableFileError as error:
        return replace(file, imported=Imported([], [str(error)]))
    return file


def _repeats(kept: File[T], ids: list[str]) -> str:
    others = f" and {len(ids) - 1} more are" if ids[1:] else " is"
    return f'the id "{ids[0]}"{others} already used in {kept.name}, whose version is kept'
