import gzip
import time

import pytest
from pydantic import ValidationError

from deskhand.business.settings import Business
from deskhand.knowledge.articles import Article
from deskhand.knowledge.sites import client
from tests.support.web_site import Answer, page, redirect

RETURNS = page("Returns", "You have 30 days.")
LOGIN = "<title>Acme</title><h1>Welcome back</h1><form><input type=password></form>"
LINKS = "".join(f"<li><a href=/{n}>How to do thing {n}</a>" for n in range(5))


async def test_a_shops_sitemap_gives_only_its_help(web, fetch):
    web.pages = {
        "/sitemap.xml": web.sitemap("/products.xml", "/pages.xml.gz", "/sitemap.xml", index=True),
        "/products.xml": f"{web.url}/products/lamp\n{web.url}/products/rug\n{web.url}/contact\n",
        "/pages.xml.gz": gzip.compress(web.sitemap("/help/returns/", "/help/tags/a").encode()),
        "/help/returns/": page("Returns", "See <a href=../fees>fees</a>."),
        "/contact": page("Contact", "Write to us."),
    }
    articles, problems, [note] = await fetch(
        only=["/help/"], skip=["*/tags/"], pages=[f"{web.url}/contact"]
    )
    assert (list(articles), problems) == (["/contact", "/help/returns"], [])
    assert articles["/help/returns"] == Article(
        id=f"{web.host}/help/returns",
        title="Returns",
        content=f"See [fees]({web.url}/help/fees).",
        url=f"{web.url}/help/returns/",
    )
    assert note.endswith("were left out: 3, such as /products/lamp")
    assert sorted(web.paths) == sorted(["/robots.txt", *web.pages])


async def test_nothing_is_asked_of_another_host(web, other_host, fetch):
    away = f"{other_host.url}/page"
    web.pages = {
        "/sitemap.xml": web.sitemap("/a.xml", f"{other_host.url}/b.xml", "/c.xml", index=True),
        "/a.xml": web.sitemap("/old", "/out", "/bare", "/named", away),
        "/c.xml": redirect(away),
        "/old": redirect("/returns"),
        "/returns": page("Returns", "30 days.", f"<link rel=canonical href={away}>"),
        "/out": redirect(away),
        "/bare": redirect(f"//{other_host.host}/page"),
        "/named": redirect(f"http://{web.host}@{other_host.host}/page"),
    }
    articles, problems, [note] = await fetch()
    assert [article.url for article in articles.values()] == [f"{web.url}/returns"]
    assert ["another host" in line for line in [*problems, note]] == [True] * 6
    web.pages["/robots.txt"] = redirect(f"{other_host.url}/robots.txt")
    assert "so no page was fetched" in (await fetch())[1][0]
    assert other_host.asked == []


async def test_robots_rules_are_matched_as_the_standard_says(web, fetch):
    paths = ["/help/open", "/help/staff", "/a.print", "/a.print.not"]
    web.publish({path: page(path, "Text.") for path in paths} | {"/via": redirect("/help/staff")})
    web.pages["/robots.txt"] = (
        "\ufeffUser-agent: deskhand\nDisallow: /help/\nAllow: /help/open\nDisallow: /*.print$\n"
        "Crawl-delay: 0.05\n\nUser-agent: *\nDisallow: /\n"
    )
    began = time.monotonic()
    articles, problems, notes = await fetch()
    assert time.monotonic() - began >= 4 * 0.05
    assert (list(articles), problems) == (["/help/open", "/a.print.not"], [])
    assert notes == [
        f"{p}: robots.txt does not allow it" for p in ("/help/staff", "/a.print", "/via")
    ]
    assert not {"/help/staff", "/a.print"} & set(web.paths)


@pytest.mark.parametrize(("status", "pages"), [(404, 1), (403, 1), (429, 0), (500, 0)])
async def test_what_the_status_of_robots_means(web, fetch, status, pages):
    web.publish({"/returns": RETURNS})
    web.pages["/robots.txt"] = Answer(status=status)
    assert len((await fetch())[0]) == web.paths.count("/returns") == pages


async def test_each_page_that_is_left_out_is_named_with_its_cause(web, fetch):
    packed = Answer(gzip.compress(b" " * 50_000_000), headers={"Content-Encoding": "gzip"})
    faults = {
        "it is gone (status 410)": Answer(status=410),
        "it needs a login (status 401)": Answer(status=401),
        "it needs a login": LOGIN,
        "it says that the page was not found": page("Oops! That page can’t be found.", "Search?"),
        "it redirects to the home page": redirect("/"),
        "the site answered with status 500": Answer(status=500),
        "it is over the limit of 5 MB": packed,
        "its text is over the limit of 200,000 characters": page("Long", "word " * 50_000),
        "it has no text besides a title, and scripts are not run": "<div id=root></div>",
    }
    choices = {
        "it is marked noindex": page("Old", "Text.", "<meta name=ROBOTS content='follow,noindex'>"),
        "it is application/pdf, not a web page": Answer(
            headers={"Content-Type": "application/pdf"}
        ),
        "it is only a list of links": page("Orders", f"<ul>{LINKS}</ul>"),
        "it is in another language (fr)": page("Retours", "30 jours.", language="fr"),
        "it is a copy of /returns": RETURNS,
        "it leads to /returns, which is already read": redirect("/returns"),
    }
    causes = faults | choices
    web.publish({"/returns": RETURNS} | {f"/{n}": each for n, each in enumerate(causes.values())})
    web.pages["/"] = page("Acme", "Welcome.")
    articles, problems, notes = await fetch()
    lines = [f"/{n}: {cause}" for n, cause in enumerate(causes)]
    assert (list(articles), problems, notes) == (["/returns"], lines[:9], lines[9:])


async def test_redirects_that_lead_to_no_article(web, fetch):
    detours = {"/a": "/a", "/b": "/account/login?next=b", "/c": "/shop", "/d": "http://[bad"}
    web.publish({path: redirect(to) for path, to in detours.items()})
    web.pages |= {"/account/login?next=b": page("Hello", "Enter your email."), "/shop": RETURNS}
    articles, problems, notes = await fetch(skip=["/shop"])
    assert problems[:2] == ["/a: it redirects more than 5 times", "/b: it needs a login"]
    assert problems[2].startswith("/d: ")
    assert (articles, notes) == ({}, ["/c: it redirects to /shop, which is ruled out"])


async def test_a_reply_that_drips_is_given_up(web, fetch, monkeypatch):
    monkeypatch.setattr(client, "_SECONDS_FOR_A_REPLY", 2)
    web.publish({"/slow": Answer(RETURNS, drips=True), "/returns": RETURNS})
    articles, problems, _ = await fetch()
    assert (list(articles), problems) == (["/returns"], ["/slow: it took over 2 seconds"])


async def test_a_busy_site_is_asked_again_and_a_refusing_one_left_alone(web, fetch):
    web.publish({"/returns": [Answer(status=429, headers={"Retry-After": "0"}), RETURNS]})
    assert list((await fetch())[0]) == ["/returns"]
    web.publish({f"/{n}": Answer(status=403) for n in range(12)} | {"/last": RETURNS})
    assert "10 pages in a row failed, so 3 were not tried" in (await fetch())[1]
    assert "/last" not in web.paths
    assert list((await fetch())[0]) == ["/last"]


async def test_translations_do_not_use_up_the_page_limit(web, fetch):
    links = "".join(
        f'<x:link rel="alternate" hreflang="{tag}" href="{web.url}/{tag}/returns"/>'
        for tag in ("fr", "en-us", "en-gb")
    )
    paths = ["/fr/returns", "/en-us/returns", "/en-gb/returns"]
    web.publish({path: page("Returns", path) for path in [*paths, "/one", "/two", "/three"]})
    sitemap = web.pages["/sitemap.xml"].replace("returns</loc>", f"returns</loc>{links}")
    web.pages["/sitemap.xml"] = sitemap.replace(" xmlns=", ' xmlns:x="urn:x" xmlns=')
    articles, [problem], _ = await fetch(language="en-US", max_pages=2)
    assert list(articles) == web.paths[2:] == ["/en-us/returns", "/one"]
    assert problem.startswith("max_pages is 2, which leaves out 2 more, from /two on")


async def test_copies_yield_only_to_a_page_that_was_read(web, fetch):
    def canonical(title, text, path):
        return page(title, text, f"<link rel=canonical href={path}>", language="de")

    web.publish(
        {
            "/a?print": canonical("A", "Printed.", "/a"),
            "/a": canonical("A", "Text.", "/a"),
            "/wrong": canonical("Other", "Text.", "/a"),
            "/b": canonical("B", "One.", "/c"),
            "/c": canonical("B", "Two.", "/b"),
            "/d": canonical("D", "Text.", "/unlisted"),
            "/e": page("E", "Text.", "<link rel=alternate hreflang=en href=/d>", language="de"),
        }
    )
    assert list((await fetch())[0]) == ["/a", "/wrong", "/c", "/d"]


async def test_a_named_page_that_is_left_out_is_a_problem(web, fetch):
    web.pages = {"/a": Answer(RETURNS, headers={"X-Robots-Tag": "noindex"})}
    found = await fetch(sitemap=None, pages=[f"{web.url}/a#top", f"{web.url}/a"])
    assert found == ({}, ["/a: it is marked noindex"], [])


async def test_a_wrong_address_points_to_the_right_one(web, fetch):
    web.pages = {"/sitemap.xml": RETURNS, "/robots.txt": f"Sitemap: {web.url}/hc.xml"}
    [problem] = (await fetch())[1]
    assert problem == f"/sitemap.xml: it is not a sitemap; robots.txt names {web.url}/hc.xml"


@pytest.mark.parametrize(
    ("sites", "cause"),
    [
        ([{}], "give a sitemap, or a list of pages"),
        ([{"sitemap": "file:///sitemap.xml"}], "scheme should be"),
        ([{"pages": ["https://a.example/", "https://b.example/"]}], "a .* table each"),
        ([{"pages": ["https://me:secret@a.example/"]}], "cannot hold a password"),
        ([{"sitemap": "https://a.example/s", "only": ["help"]}], "the start of a path"),
        ([{"sitemap": "https://a.example/s"}] * 2, "has two tables"),
    ],
)
def test_bad_settings_are_explained(sites, cause):
    with pytest.raises(ValidationError, match=cause):
        Business(name="Acme", help_sites=sites)
