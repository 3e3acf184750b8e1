import pytest

from deskhand.kit.imports import Imported, UnreadableFileError
from deskhand.knowledge.articles import Article
from tests.support.documents import read_file, sections


@pytest.fixture
def read(tmp_path):
    return lambda text, name="late-fees.md": read_file(tmp_path / name, text)


@pytest.mark.parametrize(
    ("text", "title", "content"),
    [
        ("# Our **fees**\n\nNone.\n## Cards\nFree.\n", "Our fees", "None.\n\n## Cards\n\nFree."),
        ("Fees \n====\nNone. \n \nEver.", "Fees", "None.\n\nEver."),
        ("---\nlayout: page\n---\n# Fees\nNone.", "Fees", "None."),
        ("---\ntitle: Fees\n---\n## Cards\nFree.", "Fees", "## Cards\n\nFree."),
        ("Intro.\n\n# Fees\n\nNone.", "Fees", "Intro.\n\n# Fees\n\nNone."),
        ("## UK\n\nNone.\n\n## USA\n\nSome.", "Late fees", "## UK\n\nNone.\n\n## USA\n\nSome."),
        ("```\n# not a heading\n```", "Late fees", "```\n# not a heading\n```"),
    ],
)
@pytest.mark.parametrize("name", ["late-fees.md", "late-fees.TXT"])
def test_titles(read, name, text, title, content):
    assert read(text, name) == Imported([Article(id="late-fees", title=title, content=content)])


@pytest.mark.parametrize(
    "settings",
    [
        '---\n# Generated\nTitle: "No: fees"\nurl: https://a.example\ntags: [a]\ndraft: false\n---',
        '+++\ntitle = "No: fees"\nurl = "https://a.example"\ndraft = false\n+++',
    ],
)
def test_front_matter(read, settings):
    (article,) = read(f"{settings}\n# Fees\nNone.").records
    assert (article.title, article.url, article.content) == (
        "No: fees",
        "https://a.example",
        "None.",
    )


@pytest.mark.parametrize("setting", ["draft: true", "published: no", "status: Draft # for now"])
def test_a_draft_is_left_out(read, setting):
    assert read(f"---\n{setting}\n---\nNone.", "memo.md") == Imported([], hidden={"memo"})


def test_comments_pictures_and_unsafe_links_go_and_text_stays(read):
    text = (
        "Quote <order number> on [the form][f].<!-- or waive it -->![Chart](a.png)\n\n"
        "[Go](file:///a) for ~~$9~~\\$5.\n\n[f]: https://a.example"
    )
    assert read(text).records[0].content == (
        "Quote \\<order number\\> on [the form](https://a.example).\n\n\\[Go\\](file:///a) for $5."
    )


def test_plain_text_is_divided(read):
    text = """LATE FEES

CARDS
    There is no fee.
    Write to
    LEEDS LS1 4AB

Bank transfers

These cost more.

Days     Fee
7        $2

Questions
~~~~~~~~~
Q: How do I pay
A: We take:
- Visa
Q: Can I wait?
A: No.
"""
    imported = read(text, "late-fees.txt")
    assert imported.records[0].title == "LATE FEES"
    assert sections(imported) == {
        "CARDS": ["There is no fee.", "Write to LEEDS LS1 4AB"],
        "Bank transfers": ["These cost more.", "Days: Fee.", "7: $2."],
        "Questions › How do I pay": ["We take: Visa."],
        "Questions › Can I wait?": ["No."],
    }


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("# Fees\n", "no text besides its title"),
        ("---\ntitle: Fees: all\ndraft: true\n---\nNone.", "front matter is broken"),
        ("---\ndraft: maybe\n---\nNone.", 'front matter, the draft "maybe" is not yes or no'),
    ],
)
def test_files_that_cannot_be_trusted(read, text, cause):
    with pytest.raises(UnreadableFileError, match=cause):
        read(text)
