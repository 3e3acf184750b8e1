import pytest
from hypothesis import given
from hypothesis import strategies as st

from deskhand.kit.imports import UnreadableFileError
from deskhand.knowledge.articles import Article
from deskhand.knowledge.documents.html_page import html_fragment
from tests.support.documents import read_file, sections


@pytest.fixture
def read(tmp_path):
    return lambda html, name="page.html": read_file(tmp_path / name, html)


@pytest.mark.parametrize("wrapper", ["main", "article", "div class='with-sidebar'"])
def test_the_site_around_the_text_is_left_out(read, wrapper):
    page = f"""<title>Fees | Acme</title><link rel=canonical href="https://a.example/help/fees">
        <header><h1>Acme</h1></header><nav>Home</nav><aside>Offers</aside>
        <div id="cookie-banner">Accept all</div>
        <{wrapper}><ol class="breadcrumbs"><li>Help</ol><h1>Our fees</h1><!-- ask Sam -->
        <p>See the
        <a href="rates">rates</a>.<img src=a.png alt=Chart></p>
        <button>Print</button><button aria-haspopup=true aria-expanded=false>Follow</button>
        <section id="cookies"><h2>Cookies</h2><p>They keep a week.</p></section>
        <div class="article-comments">A visitor says they are free.</div></{wrapper.split()[0]}>
        <footer>© Acme</footer><script>track()</script>"""
    content = "See the [rates](https://a.example/help/rates).\n\n## Cookies\n\nThey keep a week."
    url = "https://a.example/help/fees"
    assert read(page).records == [Article(id="page", title="Our fees", content=content, url=url)]


@pytest.mark.parametrize(
    "hidden",
    [
        "<p hidden>Secret <b hidden>twice</b></p>",
        "<div aria-hidden=true><p>Secret</p></div>",
        "<p style='color:red; DISPLAY: none'>Secret</p>",
        "<p class='x d-none'>Secret</p>",
        "<style>@media print{.kept{display:none}} /* } */ p.a, .staff{display:none}</style>"
        "<p class=staff>Secret</p>",
        "<template><p>Secret</p></template>",
        "<p><del>Secret</del></p>",
    ],
)
def test_hidden_text_is_left_out(read, hidden):
    assert read(f"<p class=kept>Shown.</p>{hidden}").records[0].content == "Shown."


@pytest.mark.parametrize(
    "faq",
    [
        "<details><summary>{}</summary>{}</details>",
        "<details><summary><h3>{}</h3></summary><p>{}</p></details>",
        "<dl><dt>{}<dd>{}</dl>",
        "<h3><button aria-controls=a>{}</button></h3><div id=a hidden>{}</div>",
        "<button aria-expanded=false>{}</button><p class=faq-answer style='display:none'>{}</p>",
        "<style>.fold{{display:none}}</style><button class=accordion>{}</button> <p class=fold>{}",
        "<p><strong>{}</strong><br>{}</p>",
        "<p><span style='font-weight:700'>{}</span> {}</p>",
        "<table><tr><th>Question<th>Answer<tr><td>{}<td>{}</table>",
    ],
)
def test_each_form_of_faq(read, faq):
    page = f"<h1>Help</h1><h2>Orders</h2>{faq.format('Can I collect?', 'Yes, on Fridays.')}"
    assert sections(read(page)) == {"Orders › Can I collect?": ["Yes, on Fridays."]}


@pytest.mark.parametrize(
    ("rows", "said"),
    [
        (
            "<tr><th>To<th>Way<th>Cost<tr><td rowspan=2>Spain<td>Road<td>€9<tr><td>A|ir<td>€20",
            ["Spain: way Road, cost €9.", "Spain: way A|ir, cost €20."],
        ),
        ("<tr><td>Monday<td>Closed<tr><td>Friday<td>9-5", ["Monday: Closed.", "Friday: 9-5."]),
        ("<tr><td><p>One.</p><p>Two.</p><tr><td>Three.", ["One.", "Two.", "Three."]),
    ],
)
def test_tables(read, rows, said):
    assert sections(read(f"<table>{rows}</table>")) == {"": said}


@pytest.mark.parametrize(
    ("html", "markdown"),
    [
        ("<a href='javascript:go()'>Go</a> <a href='/api/x'>on</a>", "Go on"),
        ("<a href='https://a.example/a (b)'>Go</a>", "[Go](https://a.example/a%20%28b%29)"),
        ("<a href='mailto:a_b@a.example?subject=x'>Write</a>", "Write (a_b@a.example)"),
        ("<p># 2*3 [x](y) &lt;b&gt;</p>", r"\# 2\*3 \[x\](y) \<b\>"),
        ("<p>See https://a.example/~b/c_</p>", "See https://a.example/~b/c_"),
        ("<ol start=3><li>A<ul><li>B</ul><li>C</ol>", "3. A\n   - B\n4. C"),
    ],
)
def test_links_lists_and_text_that_looks_like_markup(html, markdown):
    assert html_fragment(html) == markdown


@pytest.mark.parametrize(
    ("declared", "encoding", "text"),
    [
        ("iso-8859-2", "iso-8859-2", "Łódź"),
        ("iso-8859-1", "cp1252", "€5 – café"),
        ("iso-8859-1", "utf-8", "€5 – café"),
        ("", "cp1252", "€5 – café"),
        ("utf-8", "utf-16", "€5 – café"),
    ],
)
def test_encodings(read, declared, encoding, text):
    page = f'<meta charset="{declared}"><p>{text}</p>'.encode(encoding)
    assert read(page).records[0].content == text


def test_an_index_is_named_for_its_folder_and_titled_without_the_site(read):
    page = "<title>Fees | Acme</title><meta property=og:site_name content=Acme><p>None.</p>"
    assert read(page, "fees/index.html").records == [
        Article(id="fees", title="Fees", content="None.")
    ]


@pytest.mark.parametrize(
    ("page", "cause"),
    [
        ("<div id=root></div><script>draw()</script>", "no text of its own"),
        ("<div>" * 2000 + "Deep", "nested too deeply"),
        ("<table>" + ("<tr>" + "<td>a" * 51) * 2, "over 50 columns"),
    ],
    ids=["script", "deep", "wide"],
)
def test_pages_that_cannot_be_read(read, page, cause):
    with pytest.raises(UnreadableFileError, match=cause):
        read(page)


NAMES = ["p", "b", "a href=x", "ul", "ol", "li", "table", "tr", "td colspan=2", "th rowspan=9"]
NAMES += ["h2", "summary", "dt", "pre", "del", "br", "caption", "button aria-controls=a"]
PIECES = [f"<{n}>" for n in NAMES] + [f"</{n.split()[0]}>" for n in NAMES] + ["Word ", "|", "*"]


@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_whatever_follows_the_opening_is_kept_and_hidden_text_is_not(html):
    markdown = html_fragment(f"<p>First.</p>{html}<span hidden>Secret</span>")
    assert markdown.startswith("First.")
    assert "Secret" not in markdown
