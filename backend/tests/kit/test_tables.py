import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deskhand.kit.imports import UnreadableFileError
from deskhand.kit.rows import build_records
from deskhand.kit.tables import ColumnMap, read_table

PARTS = ColumnMap(
    name="a parts list",
    headers={"id": ["part_id", "code"], "name": ["name"], "price": ["price"]},
    required=["id", "name"],
    numbers=["price"],
)


@pytest.fixture
def read(tmp_path):
    def rows(text):
        (tmp_path / "parts.csv").write_bytes(text.encode())
        return read_table(tmp_path / "parts.csv", [PARTS]).rows

    return rows


@pytest.mark.parametrize(
    "text",
    [
        "part_id,name,price\n1,Bolt,2",
        "PRICE (EUR);Name ;Part ID\r\n2;Bolt;1\r\n;;\r\n",
        'code, name, price,\r1, "Bolt", 2,\r',
        "Parts, spring; draft\n\nsep=|\npart_id|name|price|cost\n  \n1|Bolt|2|1\n",
        "part_id,name,price\n1,Bolt,2\npart_id,name,price\n",
    ],
)
def test_untidy_files_read_like_a_clean_one(read, text):
    assert [row.cells for row in read(text)] == [{"id": "1", "name": "Bolt", "price": "2"}]


def test_rows_are_numbered_as_in_a_spreadsheet(read):
    rows = read('Parts\npart_id,name\n1,"Two\nlines"\n\n2,Nut\n')
    assert [(row.number, row["name"]) for row in rows] == [(3, "Two\nlines"), (5, "Nut")]


@pytest.mark.parametrize("header", ["part_id,name,price", "part_id,name,price,"])
def test_a_row_wider_than_the_header_is_flawed(read, header):
    wide, short = read(f"{header}\n1,Bolt,2,50\n2,Nut\n")
    assert "more cells than the header" in wide.flaw
    assert (short.flaw, short["price"]) == ("", "")


def test_other_rows_settle_an_ambiguous_number(read):
    assert read("code;name;price\n1;Lathe;1.250\n2;Nut;0,15")[0].amount("price") == 1250


def test_a_very_long_cell(read):
    assert len(read(f"code,name\n1,{'x' * 200_000}")[0]["name"]) == 200_000


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a,b\n1,2", 'no header .* needs "part_id" and "name"'),
        ("Parts\ncode;price\n1;2", 'the header in row 2 lacks "name"'),
        ("code,name,price,Price\n1,Bolt,2,3", 'the column "Price" appears twice'),
        ('code,name\n1,Bolt\n2,"Nut\n3,Pin\n', "row 3: a quotation mark"),
    ],
)
def test_files_that_cannot_be_trusted(read, text, cause):
    with pytest.raises(UnreadableFileError, match=cause):
        read(text)


@given(
    names=st.lists(st.text("abé ,;|\t\n\"'").map(str.strip), max_size=5),
    separator=st.sampled_from(",;\t|"),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
)
def test_any_written_table_is_read_back(tmp_path_factory, names, separator, quoting, encoding):
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, quoting=quoting)
    writer.writerows([("code", "name"), *enumerate(names)])
    path = tmp_path_factory.getbasetemp() / "written.csv"
    path.write_bytes(text.getvalue().encode(encoding))
    assert [row["name"] for row in read_table(path, [PARTS]).rows] == names


@pytest.mark.parametrize(
    "text",
    ["code,name,price\n1,Bolt,2\n2,Nu", "code,name,price\n1,Bolt,2\n2\0\0\0", "code,name,pr"],
)
def test_a_file_that_was_cut_off_is_refused(read, text):
    with pytest.raises(UnreadableFileError, match="as if cut off"):
        read(text)


@pytest.mark.parametrize("rows", ["1,Bolt,2\n2,Nut\n3,Pin", "1,Bolt,2\n2,Nut,1\n3,Pin\n"])
def test_a_typed_file_may_leave_out_its_last_cells(read, rows):
    assert [row["name"] for row in read(f"code,name,price\n{rows}")] == ["Bolt", "Nut", "Pin"]


def test_records_are_counted_as_faulty_or_hidden(read):
    def name_unless_secret(rows, skipped):
        rows[0].amount("price")
        return None if rows[0]["name"] == "Secret" else rows[0]["name"]

    rows = read("code,name,price\n1,Bolt,2\n2,Secret,2\n'03,Nut,x\n4,Pin,2,50\n7.8E+12,Cog,1\n")
    imported = build_records(rows, name_unless_secret)
    assert (imported.records, imported.faulty, len(imported.hidden)) == (["Bolt"], {"03", "4"}, 1)
    assert 'row 6: the id "7.8E+12" was rounded by a spreadsheet' in imported.problems[-1]
