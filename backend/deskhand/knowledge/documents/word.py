"""Reads a Word document as it would print, with its tracked changes accepted."""

import io
from pathlib import Path
from xml.etree.ElementTree import ParseError
from xml.parsers.expat import ExpatError
from zipfile import BadZipFile, ZipFile

from deskhand.kit.archives import refuse_oversized_archive
from deskhand.kit.imports import UnreadableFileError
from deskhand.kit.text_files import read_bytes
from deskhand.knowledge.documents.document import Document
from deskhand.knowledge.documents.word_styles import Styles, without_hidden_text

_STYLES = "word/styles.xml"
_NOT_WORD = (
    "it is not a Word document, is damaged or has a password; save it as .docx without a password"
)
# mammoth raises whatever a missing or malformed part happens to cause.
_DAMAGE = (
    BadZipFile,
    ParseError,
    ExpatError,
    OSError,
    LookupError,
    ValueError,
    AttributeError,
    TypeError,
    RecursionError,
)


def read_word(path: Path) -> Document:
    from deskhand.knowledge.documents.html_markdown import to_markdown

    data = read_bytes(path)
    refuse_oversized_archive(data)
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            html = _as_html(archive)
    except _DAMAGE as error:
        raise UnreadableFileError(_NOT_WORD) from error
    if markdown := to_markdown(html):
        return Document(markdown)
    raise UnreadableFileError("the document has no text; text inside pictures is not read")


def _as_html(archive: ZipFile) -> str:
    import mammoth  # type: ignore[import-untyped]

    styles = Styles(archive.read(_STYLES) if _STYLES in archive.namelist() else b"<styles/>")
    converted = mammoth.convert_to_html(
        _visible_copy(archive, styles),
        style_map="\n".join(styles.mammoth_rules()),
        include_embedded_style_map=False,
        convert_image=lambda image: [],
    )
    return str(converted.value)


def _visible_copy(archive: ZipFile, styles: Styles) -> io.BytesIO:
    """mammoth leaves out comments and deletions, but knows nothing of hidden text."""
    copy = io.BytesIO()
    with ZipFile(copy, "w") as target:
        for name in dict.fromkeys(archive.namelist()):
            if name.endswith(".xml") and name.startswith("word/"):
                target.writestr(name, without_hidden_text(archive.read(name), styles))
            elif name.endswith((".xml", ".rels")):
                target.writestr(name, archive.read(name))
    return copy
