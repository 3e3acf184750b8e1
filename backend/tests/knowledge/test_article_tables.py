import json

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from deskhand.kit.imports import Imported, UnreadableFileError
from deskhand.knowledge.article_files import read_articles
from deskhand.knowledge.articles import Article
from deskhand.knowledge.passages import passages_of


@pytest.fixture
def read(tmp_path):
    def articles(content, name="help.json"):
        text = content if isinstance(content, str) else json.dumps(content)
        (tmp_path / name).write_text(text, encoding="utf-8")
        return read_articles(tmp_path / name)

    return articles


def test_a_json_list(read):
    entries = [
        {"id": "a", "title": "Fees", "content": "None.\r\n\r\nEver.", "url": "https://a.example"},
        {"ID": 0, "Content": "<p>We open at nine. Ring first.</p><p>Bye</p>", "url": "file:///a"},
    ]
    assert read(entries) == Imported(
        [
            Article(id="a", title="Fees", content="None.\n\nEver.", url="https://a.example"),
            Article(id="0", title="We open at nine", content="We open at nine. Ring first.\n\nBye"),
        ]
    )


def test_a_made_title_is_cut_between_words(read):
    (article,) = read([{"id": 1, "content": "long word " * 30}]).records
    assert article.title == "long word " * 7 + "long word…"


def test_each_skipped_entry_is_named(read):
    good = {"id": 1, "content": "Yes."}
    imported = read(
        [good, "text", {"content": "x"}, {"id": 2}, {"id": 3, "content": ["a", "b"]}, good]
    )
    assert [article.id for article in imported.records] == ["1"]
    assert imported.problems == [
        "row 2: it is not an object",
        "row 3: the id is missing",
        "row 4: the content is missing",
        "row 5: the content is not a single value",
        'row 6: the id "1" is already used in row 1',
    ]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("faq.csv", "Category,Question,Answer\nOrders,Can I collect?,<h2>Town</h2><p>Yes.</p>"),
        ("faq.csv", 'FAQ\n\nCategoria;Pergunta;Resposta\nOrders;Can I collect?;"## Town\n\nYes."'),
        ("faq.tsv", "topic\ttitle\tbody\nOrders\tCan I collect?\t<h2>Town</h2>Yes.<!-- no -->"),
        (
            "faq.json",
            {
                "count": 1,
                "faqs": [{"topic": "Orders", "q": "Can I collect?", "a": "## Town\n\nYes."}],
            },
        ),
    ],
)
def test_questions_and_answers(read, name, text):
    (article,) = read(text, name).records
    assert article.content == "## Town\n\nYes."
    assert passages_of(article)[0].heading == "Orders › Can I collect?: Town"


def test_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["ID", "Question", "Answer"])
    book.active.append([7, "What do I send?", "Your <order number>.<br>Nothing else."])
    book.save(tmp_path / "faq.xlsx")
    (article,) = read_articles(tmp_path / "faq.xlsx").records
    assert article.id == "7"
    assert passages_of(article)[0].sentences == [r"Your \<order number\>.", "Nothing else."]


def test_made_ids_outlast_edits_and_differ_between_files(read):
    def ids(rows, name="faq.csv"):
        return {a.title: a.id for a in read(f"question,answer\n{rows}", name).records}

    first = ids("Why?,So.\nHow?,Thus.")
    assert ids("How?,Anew.\nWhy?,So.") == first
    assert len({*first.values(), *ids("Why?,So.", "other.csv").values()}) == 3


def test_a_repeated_or_unanswered_question_is_named(read):
    imported = read("topic,question,answer\nA,Why?,So.\nB,Why?,Hm.\nA,Why?,No.\nA,How?,", "a.csv")
    assert [article.content for article in imported.records] == ["So.", "Hm."]
    assert imported.problems == [
        'row 4: the title "Why?" is already used in row 2',
        "row 5: the content is missing",
    ]


@pytest.mark.parametrize(
    ("column", "shown", "hidden"),
    [
        ("Draft", "", "x"),
        ("Internal", "no", "TRUE"),
        ("Published", "yes", ""),
        ("Published", "2026-03-01", "false"),
        ("Status", "Published", "Draft"),
        ("Situação", "Público", "Rascunho"),
    ],
)
def test_rows_that_are_not_for_shoppers(read, column, shown, hidden):
    imported = read(f"question,answer,{column}\nWhy?,Secret.,{hidden}\nHow?,So.,{shown}", "a.csv")
    assert [article.content for article in imported.records] == ["So."]
    assert (imported.problems, len(imported.hidden)) == ([], 1)


def test_a_draft_in_json_and_an_unclear_status(read):
    imported = read([{"content": "A.", "draft": True}, {"content": "B.", "status": "in review"}])
    assert imported.records == []
    assert imported.problems == ['row 2: the status "in review" is not published or draft']


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.json", '[\n{"id": 1,]', "broken at line 2"),
        ("a.csv", "question,notes\nWhy?,So.", 'lacks "answer"'),
        ("a.exe", "x", r"\.exe files are not supported; use one of \.md, "),
    ],
)
def test_files_that_cannot_be_trusted(read, name, text, cause):
    with pytest.raises(UnreadableFileError, match=cause):
        read(text, name)


values = st.none() | st.booleans() | st.integers(0, 3) | st.text("a#. \n<p>é") | st.just([])


@given(st.lists(values | st.fixed_dictionaries(dict.fromkeys(["id", "title", "content"], values))))
def test_every_entry_is_an_article_or_a_problem(tmp_path_factory, entries):
    path = tmp_path_factory.getbasetemp() / "any-articles.json"
    entries = [{"content": "Fine."}, *entries]
    path.write_text(json.dumps(entries))
    imported = read_articles(path)
    assert len(imported.records) + len(imported.problems) == len(entries)
    assert all(article.title and article.content for article in imported.records)
