"""One policy, saved in each format, gives the same sections, answers and citations."""

import pytest
from markdown_it import MarkdownIt
from reportlab.platypus import Table

from tests.support.deskhand import serving
from tests.support.documents import flowed_pdf, paragraph, read_file, sections, word_file
from tests.support.shops import write_shop

EUROPE = (
    "Delivery costs $9.50 for each parcel, whatever it weighs and however many things are in it, "
    "and we email you as soon as it leaves our workshop."
)
CANADA = "Delivery costs $21.00 for each parcel."
ROWS = [["Service", "Price", "Days"], ["Courier", "$19", "1"], ["Locker", "$4", "2"]]
ITEMS = ["Engraved items", "Gift cards"]
POLICY = [
    (0, "Delivery and returns"),
    *[(1, "Europe"), (2, "Costs"), (None, EUROPE), (1, "Canada"), (2, "Costs"), (None, CANADA)],
    *[(1, "Express"), ("table", ROWS), (1, "Returns"), (None, "We cannot take back:")],
    *[("item", item) for item in ITEMS],
]


def markdown():
    rows = [f"| {' | '.join(row)} |" for row in [ROWS[0], ["---"] * 3, *ROWS[1:]]]
    marks = {0: "# ", 1: "## ", 2: "### ", "item": "- ", None: ""}
    parts = ("\n".join(rows) if kind == "table" else marks[kind] + text for kind, text in POLICY)
    return "\n\n".join(parts)


def word(document):
    for kind, text in POLICY:
        if kind == "table":
            table = document.add_table(0, 3)
            for row in text:
                for cell, value in zip(table.add_row().cells, row, strict=True):
                    cell.text = value
        elif isinstance(kind, int):
            document.add_heading(text, kind)
        else:
            document.add_paragraph(text, "List Bullet" if kind else None)


def pdf_part(kind, text):
    if kind == "table":
        return Table(text)
    style = {0: "Title", 1: "Heading2", 2: "Heading3"}.get(kind, "BodyText")
    return paragraph(text, style, bulletText="•" if kind == "item" else None)


FILES = {
    "md": markdown,
    "html": lambda: MarkdownIt("js-default").render(markdown()),
    "docx": lambda: word_file(word),
    "pdf": lambda: flowed_pdf([pdf_part(*part) for part in POLICY]),
}


@pytest.mark.parametrize("suffix", FILES)
async def test_sections_answers_and_citations(tmp_path, suffix):
    imported = read_file(tmp_path / "articles" / f"policy.{suffix}", FILES[suffix]())
    assert sections(imported) == {
        "Europe › Costs": [EUROPE],
        "Canada › Costs": [CANADA],
        "Express": ["Courier: price $19, days 1.", "Locker: price $4, days 2."],
        "Returns": ["We cannot take back: Engraved items; Gift cards."],
    }
    async with serving(write_shop(tmp_path)) as host:
        shopper = await host.visitor()
        response = await shopper.post("/api/chat", {"message": "How much is delivery to Canada?"})
    assert response.json()["reply"] == CANADA
    assert [(s["id"], s["title"], s["section"]) for s in response.json()["sources"]] == [
        ("policy", "Delivery and returns", "Canada › Costs")
    ]
