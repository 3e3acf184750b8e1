import json
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deskhand.kit.imports import UnreadableFileError
from deskhand.kit.tables import ColumnMap, read_table

PARTS = ColumnMap(
    name="a parts list",
    headers={
        "id": ["id", "code"],
        "name": ["name", "title"],
        "price": ["price"],
        "maker": ["maker_name"],
        "uses": ["uses"],
        "sizes": ["sizes"],
        "spares": ["spares"],
    },
    required=["id", "name"],
    numbers=["price"],
    lists=["uses"],
    pairs=["sizes"],
    nested={"spares": ColumnMap("the spares", {"name": ["name"]}, [])},
)
BOLT = '{"id": 1, "name": "Bolt"}'
FEED = (
    '<rss xmlns:g="http://base.google.com/ns/1.0"><channel><title>Parts</title>{}</channel></rss>'
)
ITEM = "<item><g:id>1</g:id><title>Bolt</title></item>"


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    def rows(text, suffix=".json", encoding="utf-8"):
        path = tmp_path_factory.getbasetemp() / f"parts{suffix}"
        path.write_text(text, encoding=encoding)
        return read_table(path, [PARTS]).rows

    return rows


@pytest.mark.parametrize(
    ("text", "suffix"),
    [
        (f"[{BOLT}]", ".json"),
        ('[{"Code": 1.0, "TITLE": " Bolt "}]', ".json"),
        (BOLT, ".json"),
        (f'{{"id": "spring", "name": "All parts", "parts": [{BOLT}]}}', ".json"),
        (f'{{"data": {{"parts": [{BOLT}], "pages": [{{"next": 2}}]}}}}', ".json"),
        (f"\n{BOLT}\n\n", ".jsonl"),
        (f"\n<?xml version='1.0'?>{FEED.format(ITEM)}", ".xml"),
    ],
)
def test_every_form_gives_the_same_row(read, text, suffix):
    assert [row.cells for row in read(text, suffix)] == [{"id": "1", "name": "Bolt"}]


def test_structured_values(read):
    (row,) = read(
        '{"id": 1, "name": "Bolt", "price": {"amount": 1.299}, "maker": {"name": "Forge"},'
        '"uses": ["wood", {"id": 4, "name": "steel"}, {"cost": 3}], "sizes": {"Length": 40},'
        '"spares": [{"id": 2, "name": "Nut"}]}'
    )
    assert (row.amount("price"), row["maker"]) == (Decimal("1.299"), "Forge")
    assert (row["uses"], row["sizes"]) == ("wood\nsteel", "Length: 40")
    assert [spare.cells for spare in row.nested["spares"]] == [{"name": "Nut"}]


def test_an_odd_entry_is_flawed_and_the_others_are_not(read):
    rows = read(f'[7, {{"id": 2, "name": ["Nut", "Pin"]}}, {BOLT}]')
    assert [row.flaw for row in rows] == [
        "it is not an object",
        "the name is not a single value",
        "",
    ]


@pytest.mark.parametrize("text", ["[]", '{"parts": []}'])
def test_an_empty_list(read, text):
    assert read(text) == []


def test_a_feed_in_its_declared_encoding(read):
    text = "<?xml version='1.0' encoding='iso-8859-2'?>" + FEED.format(
        ITEM.replace("Bolt", "Śruba")
    )
    assert read(text, ".xml", "iso-8859-2")[0]["name"] == "Śruba"


@pytest.mark.parametrize(
    ("text", "suffix", "cause"),
    [
        (f"[{BOLT}, ", ".json", "broken at line 1, .* cut off"),
        ('[{"é": NaN}]', ".json", "at `NaN"),
        (f"{BOLT}\n{BOLT[:9]}", ".jsonl", "the JSON is broken at line 2"),
        ('"parts"', ".json", "must be a list of objects"),
        ('{"error": "try again later"}', ".json", "every entry lacks"),
        ('{"parts": [{"id": 1}]}', ".json", 'every entry lacks "name"'),
        (f'{{"new": [{BOLT}], "old": [{BOLT}]}}', ".json", 'both "new" and "old"'),
        (FEED.format(ITEM)[:-16], ".xml", "broken or cut off"),
        ("<html><p>Sign in</p></html>", ".xml", "not an RSS or Atom feed"),
        ('<!DOCTYPE rss [<!ENTITY a "b">]><rss>&a;</rss>', ".xml", "declares entities"),
    ],
)
def test_files_that_cannot_be_trusted(read, text, suffix, cause):
    with pytest.raises(UnreadableFileError, match=cause):
        read(text, suffix)


keys = st.sampled_from([*PARTS.headers, "value", "other"])
values = st.recursive(
    st.none() | st.booleans() | st.floats(-1e20, 1e20) | st.text("1,.a", max_size=4),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(keys, inner, max_size=3),
    max_leaves=6,
)


@given(st.lists(st.dictionaries(keys, values, max_size=4) | values, max_size=3))
def test_every_entry_is_a_row_of_texts(read, entries):
    rows = read(json.dumps([json.loads(BOLT), *entries]))
    assert [row.number for row in rows] == list(range(1, len(entries) + 2))
    assert all(isinstance(cell, str) for row in rows for cell in row.cells.values())
