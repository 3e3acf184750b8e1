"""How a business's files stand at one moment."""

import os
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from deskhand.agents.routing.examples import INTENTS_FILE
from deskhand.app.files import files_in
from deskhand.business import SETTINGS_FILE
from deskhand.kit.clock import today
from deskhand.library.records import ARTICLES, CATALOG, ORDERS

# The other formats show by themselves that they were cut off.
_MADE_OF_LINES = (".csv", ".tsv", ".txt", ".md", ".markdown", ".html", ".htm", ".jsonl", ".ndjson")


class _Stamp(NamedTuple):
    size: int
    modified: int
    changed: int


@dataclass(frozen=True)
class Snapshot:
    day: date
    """A sale can end while its file stays the same."""
    folders: frozenset[str]
    stamps: dict[Path, _Stamp]
    ending_mid_line: frozenset[Path]

    def looks_unfinished(self, before: "Snapshot") -> bool:
        """A folder has gone, or a file has shrunk and newly ends in the middle of a line."""
        cut = (self.ending_mid_line - before.ending_mid_line) & before.stamps.keys()
        has_shrunk = any(self.stamps[path].size < before.stamps[path].size for path in cut)
        return has_shrunk or bool(before.folders - self.folders)


def snapshot_of(folder: Path) -> Snapshot | None:
    """None while files are being moved, or the whole folder is away."""
    parts = [kind.folder for kind in (CATALOG, ARTICLES, ORDERS) if (folder / kind.folder).is_dir()]
    try:
        (folder / SETTINGS_FILE).stat()
        paths = [path for part in parts for path in files_in(folder, part).values()]
        stamps = {path: _stamp(path) for path in [*paths, *folder.glob(INTENTS_FILE)]}
    except OSError:
        return None
    mid_line = (path for path, stamp in stamps.items() if _ends_mid_line(path, stamp))
    return Snapshot(today(), frozenset(parts), stamps, frozenset(mid_line))


def _stamp(path: Path) -> _Stamp:
    status = path.stat()
    return _Stamp(status.st_size, status.st_mtime_ns, status.st_ctime_ns)


@lru_cache(maxsize=16_384)
def _ends_mid_line(path: Path, _as_of: _Stamp) -> bool:
    if path.suffix.lower() not in _MADE_OF_LINES:
        return False
    try:
        with path.open("rb") as file:
            file.seek(-1, os.SEEK_END)
            return file.read(1) not in b"\r\n\0"  # A line end in UTF-16 closes with a zero.
    except OSError:
        return False
