import io
import struct
import zipfile
from datetime import date, datetime
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from deskhand.kit import archives
from deskhand.kit.imports import UnreadableFileError
from deskhand.kit.rows import RowError
from deskhand.kit.tables import ColumnMap, read_table

PARTS = ColumnMap(
    name="a parts list",
    headers={"id": ["code"], "name": ["name"], "value": ["value"]},
    required=["id", "name"],
    numbers=["value"],
)
HEADER = ["code", "name", "value"]


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return book


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


def zipped(members):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    def rows(content, name="parts.xlsx"):
        path = tmp_path_factory.getbasetemp() / name
        path.write_bytes(content if isinstance(content, bytes) else saved(content))
        return read_table(path, [PARTS]).rows

    return rows


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (1001, "1001"),
        (7891234567890, "7891234567890"),
        (19.9 * 3, "59.7"),
        (True, "true"),
        (date(2027, 2, 1), "2027-02-01"),
        (datetime.fromisoformat("2027-02-01 13:30"), "2027-02-01 13:30:00"),
        ("#N/A", "#N/A"),
        (" Cafe\u0301\xa0", "Café"),
    ],
)
def test_typed_cells(read, value, text):
    assert read(workbook(Parts=[HEADER, [1, "Bolt", value]]))[0]["value"] == text


def test_a_number_cell_is_never_ambiguous_and_says_nothing_of_text_cells(read):
    rows = [HEADER, [1, "Bolt", 1.299], [2, "Nut", 2.5], [3, "Lathe", "1.299"]]
    bolt, _, lathe = read(workbook(Parts=rows))
    assert bolt.amount("value") == Decimal("1.299")
    with pytest.raises(RowError, match="could mean 1299"):
        lathe.amount("value")


def test_a_number_too_long_to_be_exact_is_not_a_code(read):
    (row,) = read(workbook(Parts=[HEADER, [94001118992231234567, "Bolt"]]))
    with pytest.raises(RowError, match="rounded by a spreadsheet"):
        row.code("id")


def test_a_formula_gives_its_saved_result(read):
    archive = zipfile.ZipFile(io.BytesIO(saved(workbook(Parts=[HEADER, [1, "Bolt", "=2*3"]]))))
    members = {name: archive.read(name).decode() for name in archive.namelist()}
    sheet = "xl/worksheets/sheet1.xml"
    before, _, after = members[sheet].partition("</f>")
    members[sheet] = f"{before}</f><v>6</v>{after[after.index('</c>') :]}"
    assert read(zipped(members))[0]["value"] == "6"


def test_a_table_away_from_the_corner_with_merged_cells_and_a_note(read):
    rows = [[], [None, "Spring"], [None, *HEADER], [None, 1, "Bolt", 2, "new"], [None] * 3 + [3]]
    book = workbook(Parts=rows)
    book["Parts"].merge_cells("B4:B5")
    found = [(row.number, row["id"], row["value"], row.flaw) for row in read(book)]
    assert found == [(4, "1", "2", ""), (5, "1", "3", "")]


def test_only_the_first_visible_table_is_read(read):
    book = workbook(
        Cover=[["Price list"]],
        Blank=[],
        Secret=[HEADER, [1, "Prototype"]],
        Current=[HEADER, [2, "Bolt"]],
        Old=[HEADER, [3, "Rivet"]],
    )
    book["Secret"].sheet_state = "hidden"
    bolt, other = read(book)
    assert (bolt["name"], other.cells) == ("Bolt", {})
    assert 'the sheet "Old" has a header here too, but only "Current" is read' in other.flaw


def test_an_opendocument_workbook(read):
    def row(*texts):
        cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
        return f"<table:table-row>{''.join(map(cell.format, texts))}</table:table-row>"

    table = f'<table:table table:name="Parts">{row("code", "name")}{row(1, "Bolt")}</table:table>'
    members = {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest/>",
        "content.xml": f"<office:document-content>{table}</office:document-content>",
    }
    assert [row.cells for row in read(zipped(members), "a.ods")] == [{"id": "1", "name": "Bolt"}]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"code,name\n1,Bolt\n", "cannot be read as a workbook"),
        (saved(workbook(Parts=[HEADER]))[:-300], "cannot be read as a workbook"),
        (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16le"), "protected by a password"),
        (workbook(Parts=[["code", "value"]]), 'the header in row 1 lacks "name"'),
        (workbook(Parts=[]), "no header was found"),
    ],
    ids=["text", "cut off", "encrypted", "no name", "empty"],
)
def test_workbooks_that_cannot_be_read(read, content, cause):
    with pytest.raises(UnreadableFileError, match=cause):
        read(content)


def test_a_stray_value_far_from_the_table_is_refused_but_stray_formatting_is_not(read):
    book = workbook(Parts=[HEADER, [1, "Bolt"]])
    book["Parts"]["AB1000000"].number_format = "0.00"
    assert len(read(book)) == 1
    book["Parts"]["AB1000000"] = "x"
    with pytest.raises(UnreadableFileError, match="reaches row 1000000 and column 28"):
        read(book)


def test_an_archive_past_the_limit(read, monkeypatch):
    monkeypatch.setattr(archives, "MAX_UNPACKED_BYTES", 1_000_000)
    large = zipped({"sheet.xml": " " * 1_000_001})
    with pytest.raises(UnreadableFileError, match="unpacks to over 1 MB"):
        read(large)
    understated = large.replace(struct.pack("<I", 1_000_001), struct.pack("<I", 10))
    with pytest.raises(UnreadableFileError, match="damaged"):
        read(understated)


@settings(max_examples=30)
@given(st.lists(st.decimals(0, 10**6, places=3), max_size=5))
def test_any_number_is_read_back(read, numbers):
    rows = [HEADER, *([1, "Bolt", float(number)] for number in numbers)]
    assert [row.amount("value") for row in read(workbook(Parts=rows))] == numbers
