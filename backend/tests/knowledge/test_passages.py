from hypothesis import given
from hypothesis import strategies as st

from deskhand.knowledge.articles import Article
from deskhand.knowledge.passages import passages_of


def read(content):
    passages = passages_of(Article(id="a", title="Help", content=content))
    return [(passage.heading, passage.sentences) for passage in passages]


def test_headings_make_sections_and_wrapped_lines_are_joined():
    assert read("Hello there.\n\n## Returns\nYou have\n30 days. Keep the box.") == [
        ("Help", ["Hello there."]),
        ("Help: Returns", ["You have 30 days.", "Keep the box."]),
    ]


def test_each_question_of_an_faq_heads_its_answer():
    assert read("**Do you gift wrap?**\nYes, for $2.\n\nQ: Can I collect?\nA: No.") == [
        ("Help: Do you gift wrap?", ["Yes, for $2."]),
        ("Help: Can I collect?", ["No."]),
    ]


def test_a_table_row_and_a_short_list_can_be_quoted_alone():
    table = "| To | Cost | Time |\n|---|--:|---|\n| Spain | €9 | 5 days |"
    assert read(f"{table}\n\nWe accept:\n- Visa\n- PayPal") == [
        ("Help", ["Spain: cost €9, time 5 days.", "We accept: Visa; PayPal."])
    ]


PIECES = ["Word", "Word.", "more?", "\n", "\n\n", "- ", "1. ", "## ", "**", "|", "|-|", ":", " "]


@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_whatever_comes_first_a_closing_paragraph_is_kept(markdown):
    assert read(f"{markdown}\n\nThe end.")[-1][1][-1] == "The end."
