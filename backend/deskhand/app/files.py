"""Which files of a business folder are read."""

from pathlib import Path

from deskhand.kit.text_files import tidy

# What editors, browsers and file managers leave behind, and what a saved web page brings along.
_LITTER_NAMES = ("thumbs.db", "desktop.ini")
_LITTER_OPENINGS = (".", "~$", "__macosx")
_LITTER_ENDINGS = (
    *("~", ".bak", ".tmp", ".part", ".crdownload"),
    *(".css", ".js", ".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".ico", ".woff", ".woff2"),
)


def files_in(folder: Path, part: str) -> dict[str, Path]:
    """By the name that messages use, such as `catalog/all.csv`, in that name's order."""
    paths = sorted(path.relative_to(folder) for path in (folder / part).rglob("*"))
    return {
        tidy(path.as_posix()): folder / path
        for path in paths
        if not _is_litter(folder, path) and (folder / path).is_file()
    }


def _is_litter(folder: Path, path: Path) -> bool:
    name = path.name.casefold()
    return (
        name in _LITTER_NAMES
        or name.endswith(_LITTER_ENDINGS)
        or any(part.casefold().startswith(_LITTER_OPENINGS) for part in path.parts)
        or any(_belongs_to_a_page(folder / parent) for parent in path.parents)
    )


def _belongs_to_a_page(folder: Path) -> bool:
    """Beside returns.html, a browser saves its frames and pictures in returns_files/."""
    page = folder.name.removesuffix("_files")
    return page != folder.name and any(
        folder.with_name(page + suffix).exists() for suffix in (".html", ".htm")
    )
