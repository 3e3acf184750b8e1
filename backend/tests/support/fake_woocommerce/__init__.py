"""A WooCommerce shop on loopback. Its answers follow those of WooCommerce 10.9 on WordPress 7.0."""

import json
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler
from threading import Lock
from urllib.parse import parse_qsl, urlsplit

from tests.support.fake_woocommerce.rest import Request, answer
from tests.support.fake_woocommerce.shop import FakeWooCommerce
from tests.support.loopback import in_threads


@contextmanager
def running():
    shop, lock = FakeWooCommerce(), Lock()

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def respond(self):
            url = urlsplit(self.path)
            sent = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
            request = Request(
                self.command, url.path, dict(parse_qsl(url.query)), self.headers, sent
            )
            with lock:
                status, content, headers = answer(shop, request)
                is_page = isinstance(content, str)
                body = (content if is_page else json.dumps(content)).encode()
            self.send_response(status)
            self.send_header("Content-Type", "text/html" if is_page else "application/json")
            for name, value in {**headers, "Content-Length": len(body)}.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(body)

        do_GET = do_PUT = respond  # noqa: N815

    with in_threads(Handler) as server:
        shop.url = server.url
        yield shop
