"""A help site on loopback, whose pages a test sets."""

import hashlib
import threading
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler

from tests.support.loopback import in_threads


@dataclass
class Answer:
    body: str | bytes = ""
    status: int = 200
    headers: dict = field(default_factory=dict)
    drips: bool = False
    """The body never ends."""


def page(title, text, head="", language="en"):
    return (
        f'<!doctype html><html lang="{language}"><title>{title} | Acme</title>{head}'
        f"<nav>Menu</nav><main><h1>{title}</h1><p>{text}</p></main><footer>© Acme</footer>"
    )


def redirect(location):
    return Answer(status=302, headers={"Location": location})


class WebSite:
    def __init__(self):
        self.pages = {}
        """By path: text, an Answer, or a list of answers to give in turn."""
        self.asked = []
        """Each request's path, and the status that it got."""
        self.status = None
        """Set, it is the answer to everything."""
        self.open = threading.Event()
        """Cleared, it holds every answer back."""
        self.open.set()

    @property
    def paths(self):
        return [path for path, _ in self.asked]

    def sitemap(self, *links, index=False):
        root, item = ("sitemapindex", "sitemap") if index else ("urlset", "url")
        urls = (self.url + link if link.startswith("/") else link for link in links)
        items = "".join(f"<{item}><loc>{url}</loc></{item}>" for url in urls)
        return f'<{root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{items}</{root}>'

    def publish(self, pages):
        """These and a sitemap of them, in place of all others."""
        self.pages = pages | {"/sitemap.xml": self.sitemap(*pages)}

    def answer(self, path):
        self.open.wait()
        found = Answer(status=self.status) if self.status else self.pages.get(path, Answer("", 404))
        found = found.pop(0) if isinstance(found, list) else found
        return found if isinstance(found, Answer) else Answer(found)


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        site = self.server.site
        answer = site.answer(self.path)
        body = answer.body.encode() if isinstance(answer.body, str) else answer.body
        etag = f'"{hashlib.sha256(body).hexdigest()}"'
        is_known = answer.status == 200 and self.headers["If-None-Match"] == etag
        site.asked.append((self.path, 304 if is_known else answer.status))
        with suppress(ConnectionError):
            self.send_response(304 if is_known else answer.status)
            for header in ({"Content-Type": "text/html", "ETag": etag} | answer.headers).items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(b"" if is_known else body)
            while answer.drips and not self.server.closing.wait(0.02):
                self.wfile.write(b" ")


@contextmanager
def web_site():
    with in_threads(_Handler) as server:
        server.site, server.closing = WebSite(), threading.Event()
        server.site.url, server.site.host = server.url, server.url.removeprefix("http://")
        try:
            yield server.site
        finally:
            server.closing.set()
            server.site.open.set()
