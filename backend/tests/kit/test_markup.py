import pytest

from deskhand.kit.markup import plain_lines, safe_link


@pytest.mark.parametrize(
    ("source", "lines"),
    [
        ("<p>One\nline, <b>bo</b>ld.</p><p>Two</p>", ["One line, bold.", "Two"]),
        ("Has:<ul><li>Zip<li>Hood &amp; cord</ul>End", ["Has:", "Zip", "Hood & cord", "End"]),
        ("a<br>b<!-- note -->", ["a", "b"]),
        ("<style>p{}</style><p>Kept</p><script>lost()</script>", ["Kept"]),
        ("<script>lost()</script>", []),
        ("<table><tr><th>Weight</th><td>3 kg</td></tr></table>", ["Weight | 3 kg"]),
        ("Under < 5 kg\n\nAsk <help@example.com>", ["Under < 5 kg", "Ask <help@example.com>"]),
        ("Salt&notes &amp; pepper", ["Salt&notes & pepper"]),
    ],
)
def test_plain_lines(source, lines):
    assert plain_lines(source) == lines


@pytest.mark.parametrize("link", ["https://shop.example/a?b=1", "HTTP://a.example", "/media/a.svg"])
def test_web_and_media_links_are_kept(link):
    assert safe_link(link) == link


@pytest.mark.parametrize(
    "link", ["", "javascript:go()", "data:text/html,x", "//a.example", "/api/x", "/media/../api"]
)
def test_other_links_are_dropped(link):
    assert safe_link(link) is None
