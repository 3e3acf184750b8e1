import pytest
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


def test_a_fact_set_as_a_heading_can_be_quoted():
    assert read("## Free over $50\n## To do\n## Times\nA week.") == [
        ("Help: Free over $50", ["Free over $50"]),
        ("Help: Times", ["A week."]),
    ]


def test_text_without_full_stops_is_still_cut_into_passages():
    pieces = [sentence for _, said in read("word " * 400) for sentence in said]
    assert [len(piece.split()) for piece in pieces] == [160, 160, 80]


def test_a_table_row_and_a_short_list_can_be_quoted_alone():
    table = "| To | Cost | Time |\n|---|--:|---|\n| Spain | €9 | 5 days |"
    assert read(f"{table}\n\nWe accept:\n- Visa\n- PayPal") == [
        ("Help", ["Spain: cost €9, time 5 days.", "We accept: Visa; PayPal."])
    ]


@pytest.mark.parametrize(("outer", "inner"), [("## {}", "#### {}"), ("**{}**", "**{}:**")])
def test_a_section_carries_the_headings_above_it(outer, inner):
    parts = [outer.format("Europe"), inner.format("Costs"), "€9.", outer.format("USA")]
    parts += ["By air.", inner.format("Costs"), "$20.", outer.format("Returns"), "Free."]
    assert read("\n\n".join(parts)) == [
        ("Help: Europe › Costs", ["€9."]),
        ("Help: USA", ["By air."]),
        ("Help: USA › Costs", ["$20."]),
        ("Help: Returns", ["Free."]),
    ]


@pytest.mark.parametrize(
    "faq",
    [
        "Q1. Can I\ncollect?\nA1. No.",
        "**Q:** Can I collect? **A:** No.",
        "Pergunta: Can I collect?\n\nResposta: No.",
        "**Can I collect?** No.",
        "1. **Can I collect?**\n   No.",
    ],
)
def test_forms_of_question_and_answer(faq):
    assert read(faq) == [("Help: Can I collect?", ["No."])]


@pytest.mark.parametrize(
    ("markdown", "said"),
    [
        ("Hello.\n\n**No refunds on sale items**", ["Hello.", "No refunds on sale items"]),
        ("**Sales are final.**\n\nSorry.", ["Sales are final.", "Sorry."]),
        ("P: 0117 496 0000\n\nCall us.", ["P: 0117 496 0000", "Call us."]),
        ("Check:\n\n• Is it plugged in?\n• Is it on?", ["Check: Is it plugged in? Is it on?"]),
        ("```\n# reset\n```", ["# reset"]),
        (
            "Ask [Ann. Lee](https://a.example). Or Dr. Roy.",
            ["Ask [Ann. Lee](https://a.example).", "Or Dr. Roy."],
        ),
    ],
)
def test_what_heads_nothing_stays_text(markdown, said):
    assert read(markdown) == [("Help", said)]


PIECES = ["Word", "Word.", "more?", "\n", "\n\n", "- ", "1. ", "## ", "**", "|", "|-|", ":", " "]


@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_whatever_comes_first_a_closing_paragraph_is_kept(markdown):
    assert read(f"{markdown}\n\nThe end.")[-1][1][-1] == "The end."
