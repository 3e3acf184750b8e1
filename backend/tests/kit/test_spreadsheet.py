import csv
import io

import pytest

from deskhand.kit.spreadsheet import as_csv


def reopened(cell, separator=","):
    return list(csv.reader(io.StringIO(as_csv([["a", cell]], ","), ""), delimiter=separator))


@pytest.mark.parametrize(
    "text",
    [
        "=A1",
        "+1 555",
        "-A1",
        "@x",
        "＝A1",
        "007",
        "12345678901234567890",
        "1e5",
        "3/4",
        "10:30 pm",
        "Jan 5",
        "MARCH1",
        "$5",
        "(3)",
        "TRUE",
        "#N/A",
        "5 de maio",
    ],
)
def test_what_a_spreadsheet_would_run_or_convert_is_marked_as_text(text):
    assert reopened(f"\t {text}") == [["a", f"'{text}"]]


@pytest.mark.parametrize("cell", ["ORD-1001", "2 tents, please", "may", "a = b", 5, -5])
def test_the_rest_is_left_alone(cell):
    assert reopened(cell) == [["a", str(cell)]]


def test_no_formula_appears_where_another_region_splits_a_cell():
    cells = [cell for row in reopened('x;=A1;"=B1\n=C1', ";") for cell in row]
    assert len(cells) == 4
    assert not any(cell.startswith("=") for cell in cells)
