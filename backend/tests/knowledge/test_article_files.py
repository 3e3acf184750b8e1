import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from deskhand.kit.imports import Imported, UnreadableFileError
from deskhand.knowledge.article_files import read_articles
from deskhand.knowledge.articles import Article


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
    imported = read([good, "text", {"content": "x"}, {"id": 2}, {"id": 3, "content": []}, good])
    assert [article.id for article in imported.records] == ["1"]
    assert imported.problems == [
        "row 2: it is not an object with an id and content",
        "row 3: the id is missing",
        "row 4: the content is missing",
        "row 5: the content is not text",
        'row 6: the id "1" is already used in row 1',
    ]


@pytest.mark.parametrize(
    ("text", "title", "content"),
    [
        (
            "# Our **fees**\n\nNone.\n\n## Cards\n\nFree.\n",
            "Our fees",
            "None.\n\n## Cards\n\nFree.",
        ),
        ("Fees \n====\nNone. \n \nEver.", "Fees", "None.\n\nEver."),
        ("---\nlayout: page\n---\n# Fees\nNone.", "Fees", "None."),
        ("Intro.\n\n## Fees\n\nNone.", "Fees", "Intro.\n\n## Fees\n\nNone."),
        ("```\n# not a heading\n```", "Late fees", "```\n# not a heading\n```"),
    ],
)
@pytest.mark.parametrize("name", ["late-fees.md", "late-fees.TXT"])
def test_markdown_and_text(read, name, text, title, content):
    assert read(text, name) == Imported([Article(id="late-fees", title=title, content=content)])


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.json", '[\n{"id": 1,]', "broken at line 2"),
        ("a.json", '{"id": 1}', "must be a list"),
        ("a.md", "# Fees\n", "no text besides its title"),
        ("a.exe", "x", r"\.exe files are not supported; use one of \.json, \.md"),
    ],
)
def test_files_that_cannot_be_trusted(read, name, text, cause):
    with pytest.raises(UnreadableFileError, match=cause):
        read(text, name)


values = st.none() | st.booleans() | st.integers(0, 3) | st.text("a#. \n<p>é") | st.just([])


@settings(derandomize=True, deadline=None)
@given(st.lists(values | st.fixed_dictionaries(dict.fromkeys(["id", "title", "content"], values))))
def test_every_entry_is_an_article_or_a_problem(tmp_path_factory, entries):
    path = tmp_path_factory.getbasetemp() / "any-articles.json"
    path.write_text(json.dumps(entries))
    imported = read_articles(path)
    assert len(imported.records) + len(imported.problems) == len(entries)
    assert all(article.title and article.content for article in imported.records)
