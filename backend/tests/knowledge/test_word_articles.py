import io
import zipfile

import pytest
from docx.enum.style import WD_STYLE_TYPE
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from deskhand.kit import archives
from deskhand.kit.imports import UnreadableFileError
from tests.support.documents import read_file, sections, word_file


@pytest.fixture
def read(tmp_path):
    return lambda fill: read_file(tmp_path / "policy.docx", word_file(fill))


def append(paragraph, tag, text, attributes=""):
    kind = "delText" if tag == "del" else "t"
    run = f'<w:r><w:{kind} xml:space="preserve">{text}</w:{kind}></w:r>'
    paragraph._p.append(parse_xml(f"<w:{tag} {nsdecls('w', 'r')} {attributes}>{run}</w:{tag}>"))


def test_bold_lines_and_a_house_style_are_headings(read):
    def fill(document):
        document.styles.add_style("House", WD_STYLE_TYPE.PARAGRAPH).base_style = document.styles[
            "Heading 1"
        ]
        document.add_paragraph().add_run("Our terms").bold = True
        document.add_paragraph("Payment", "House")
        line = document.add_paragraph()
        line.add_run("Gift ").bold = line.add_run("cards").bold = True
        document.add_paragraph("They last a year.")

    imported = read(fill)
    assert imported.records[0].title == "Our terms"
    assert sections(imported) == {"Payment › Gift cards": ["They last a year."]}


def test_links_are_kept(read):
    def fill(document):
        link = document.part.relate_to("https://a.example/form", RELATIONSHIP_TYPE.HYPERLINK, True)
        append(document.add_paragraph("Use "), "hyperlink", "the form", f'r:id="{link}"')

    assert read(fill).records[0].content == "Use [the form](https://a.example/form)"


def test_only_what_would_print_is_read(read):
    def fill(document):
        document.styles.add_style("Aside", WD_STYLE_TYPE.CHARACTER).font.hidden = True
        note = document.styles.add_style("Note", WD_STYLE_TYPE.PARAGRAPH)
        note.font.hidden = True
        document.styles.add_style("Small note", WD_STYLE_TYPE.PARAGRAPH).base_style = note
        document.sections[0].header.paragraphs[0].text = "Confidential"
        line = document.add_paragraph("You have ")
        append(line, "del", "90 ")
        append(line, "moveFrom", "60 ")
        append(line, "ins", "30 ")
        line.add_run("45 ").font.strike = True
        document.add_comment(line.add_run("days."), "Allow 40 if they insist.")
        line.add_run(" Hidden.").font.hidden = True
        line.add_run(" Hidden by its style.", "Aside")
        document.add_paragraph("Hidden by an inherited style.", "Small note")

    assert read(fill).records[0].content == "You have 30 days."


def archive_of(name, text):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(name, text)
    return file.getvalue()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\xd0\xcf\x11\xe0 an old or locked document", "is damaged or has a password"),
        (archive_of("notes.txt", "Hello"), "not a Word document"),
        (archive_of("word/document.xml", "<cut"), "is damaged"),
        (word_file(lambda document: None), "has no text"),
    ],
    ids=["locked", "other", "cut", "empty"],
)
def test_documents_that_cannot_be_read(tmp_path, data, cause):
    with pytest.raises(UnreadableFileError, match=cause):
        read_file(tmp_path / "a.docx", data)


def test_a_document_that_unpacks_past_the_limit_is_refused(read, monkeypatch):
    monkeypatch.setattr(archives, "MAX_UNPACKED_BYTES", 1000)
    with pytest.raises(UnreadableFileError, match="unpacks to over"):
        read(lambda document: document.add_paragraph("Hello."))
