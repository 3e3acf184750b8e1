import textwrap
import zlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.platypus import PageBreak, Table

from deskhand.kit.imports import UnreadableFileError
from tests.support.documents import drawn_pdf, flowed_pdf, paragraph, read_file, sections


@pytest.fixture
def read(tmp_path):
    return lambda data: read_file(tmp_path / "policy.pdf", data)


def lines(*texts, x=72, y=700):
    def draw(canvas):
        for number, text in enumerate(texts):
            canvas.drawString(x, y - 14 * number, text)

    return draw


def picture(canvas):
    canvas.drawImage(ImageReader(Image.new("L", (8, 8))), 0, 0, 500, 800)


def test_running_text_is_dropped_and_sentences_cross_pages(read):
    def margins(canvas, document):
        canvas.setFont("Helvetica", 10)
        canvas.drawString(72, 800, "Acme Ltd, terms of 2026")
        canvas.drawString(72, 40, f"Sheet {document.page + 4} - see over")
        canvas.saveState()
        canvas.rotate(45)
        canvas.drawString(400, 0, "SPECIMEN")
        canvas.restoreState()

    said = [f"Rule {n} is one that holds for each and every parcel we send." for n in range(250)]
    assert sections(read(flowed_pdf([paragraph(" ".join(said))], margins))) == {"": said}


def test_a_page_label_in_larger_type_is_no_heading(read):
    def label(canvas, document):
        canvas.setFont("Helvetica", 12)
        canvas.drawString(300, 40, f"Page {document.page}")

    story = [paragraph("Cards last two years."), PageBreak(), paragraph("They are free.")]
    said = ["Cards last two years.", "They are free."]
    assert sections(read(flowed_pdf(story, label))) == {"": said}


def test_headings_that_recur_at_the_top_of_pages_are_kept(read):
    story = []
    for zone in (1, 2):
        story += [paragraph(f"Zone {zone}", "Heading2"), paragraph("It is free."), PageBreak()]
    assert sections(read(flowed_pdf(story))) == {
        "Zone 1": ["It is free."],
        "Zone 2": ["It is free."],
    }


def test_a_table_of_contents_goes_and_a_price_list_stays(read):
    contents = lines("Prices ........ 2", "Road ........ 2", "Air ........ 2")
    prices = lines("Road ........ 5", "Rail ........ 8", "Air ........ 12")
    assert sections(read(drawn_pdf(contents, prices))) == {"": ["Road: 5", "Rail: 8", "Air: 12"]}


def test_broken_words_are_mended(read):
    page = lines(
        "Our drop-in desk can arrange deliv-",
        "ery, though all its charges are non-",
        "refundable. Just come to the drop-",
        "in desk, and please allow us about 3-",
        "5 days.",
    )
    assert read(drawn_pdf(page)).records[0].content == (
        "Our drop-in desk can arrange delivery, though all its charges are non-refundable. "
        "Just come to the drop-in desk, and please allow us about 3-5 days."
    )


@pytest.mark.parametrize("count", [4, 30])
def test_two_columns_are_read_in_turn(read, count):
    said = [f"Rule {n} holds for every parcel that we send." for n in range(count)]
    wrapped = textwrap.wrap(" ".join(said), 36)
    half = len(wrapped) // 2

    def page(canvas):
        lines(*wrapped[:half])(canvas)
        lines(*wrapped[half:], x=320)(canvas)

    assert sections(read(drawn_pdf(page))) == {"": said}


def test_bookmarks_make_headings_of_plain_lines(read):
    def page(canvas):
        for depth, (title, y) in enumerate([("Europe", 700), ("Costs", 670)]):
            lines(title, y=y)(canvas)
            canvas.bookmarkPage(title)
            canvas.addOutlineEntry(title, title, depth)
        lines("Nine euros.", y=640)(canvas)

    imported = read(drawn_pdf(page))
    assert (imported.records[0].title, sections(imported)) == ("Europe", {"Costs": ["Nine euros."]})


def test_a_table_with_wrapped_and_empty_cells_goes_over_a_page(read):
    rows = [[f"Zone {n}", paragraph("by road, and then by ferry"), f"${n}"] for n in range(40)]
    rows[1][1] = ""
    table = Table([["To", "Way", "Cost"], *rows], [80, 80, 80], repeatRows=1)
    expected = [f"Zone {n}: way by road, and then by ferry, cost ${n}." for n in range(40)]
    expected[1] = "Zone 1: cost $1."
    assert sections(read(flowed_pdf([table]))) == {"": expected}


def test_drawn_bullets_make_a_list_and_a_turned_page_is_read(read):
    def bullets(canvas):
        lines("We take:", "Visa", "Cash")(canvas)
        for y in (690, 676):
            canvas.circle(64, y, 2, fill=1)

    def turned(canvas):
        canvas.rotate(90)
        lines("Cheques are no longer taken", "by us.", y=-300)(canvas)

    assert sections(read(drawn_pdf(bullets, turned))) == {
        "": ["We take: Visa; Cash.", "Cheques are no longer taken by us."]
    }


def test_a_scanned_page_among_others_is_named(read):
    imported = read(drawn_pdf(picture, lines("Hello."), picture))
    assert imported.records[0].content == "Hello."
    assert [problem.split(";")[0] for problem in imported.problems] == [
        "page 3: there is only a picture"
    ]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (drawn_pdf(picture), "no readable text, as in a scan"),
        (drawn_pdf(lines("Hello."), encrypt="secret"), "encrypted"),
        (drawn_pdf(lines("Hello."))[:400], "damaged"),
        (b"", "the file is empty"),
        (drawn_pdf(*[lines("Hello.")] * 501), "501 pages, over the limit of 500"),
    ],
    ids=["scan", "encrypted", "cut", "empty", "long"],
)
def test_files_that_cannot_be_read(read, data, cause):
    with pytest.raises(UnreadableFileError, match=cause):
        read(data)


TEXTS = st.sampled_from(["1.", "-", "• A", "word", "Word.", "deliv-", "Why?", "<b>", "2"])
PLACED = st.tuples(st.integers(0, 300), st.integers(600, 830), st.sampled_from([8, 12, 18]), TEXTS)


@settings(max_examples=60)
@given(st.lists(PLACED, max_size=25))
def test_whatever_the_layout_a_closing_line_is_kept(tmp_path_factory, placed):
    def page(canvas):
        for x, y, size, text in placed:
            canvas.setFontSize(size)
            canvas.drawString(x, y, text)
        canvas.drawString(72, 300, "The end.")

    imported = read_file(tmp_path_factory.getbasetemp() / "any.pdf", drawn_pdf(page))
    assert imported.records[0].content.endswith("The end.")


def test_a_small_file_that_unpacks_past_the_limit_is_refused(read):
    packed = zlib.compress(b" " * 10_000_000)
    stream = b"\n9 0 obj <</Filter/FlateDecode%s>>\nstream\n%s\nendstream endobj\n"
    sound = drawn_pdf(lines("Returns are free."))
    with pytest.raises(UnreadableFileError, match="unpacks to over 300 MB"):
        read(sound + 31 * (stream % (b"", packed)))
    assert sections(read(sound + 31 * (stream % (b"/Subtype/Image", packed))))
