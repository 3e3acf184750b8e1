"""The two addresses of Shopify's that an app calls, on loopback."""

import json
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler
from urllib.parse import parse_qsl

from deskhand.commerce.live.shopify.api import name_of
from deskhand.commerce.live.shopify.documents import VERSION
from tests.support.fake_shopify import admin
from tests.support.fake_shopify.schema import schema
from tests.support.fake_shopify.shop import CLIENT_ID, CLIENT_SECRET, FakeShopify
from tests.support.loopback import in_threads

TOKEN_PATH = "/admin/oauth/access_token"
GRAPHQL_PATH = f"/admin/api/{VERSION}/graphql.json"


def _reply(shop, path, headers, body):
    """A status and a body, and perhaps headers."""
    asked = json.loads(body) if path == GRAPHQL_PATH else {}
    operation = name_of(asked["query"]) if asked else "token"
    shop.requests.append((operation, asked.get("variables")))
    if shop.down_after == 0:
        return 503, "<h1>Service unavailable</h1>"
    if shop.down_after:
        shop.down_after -= 1
    if shop.scripted.get(operation):
        return shop.scripted[operation].pop(0)
    if path == TOKEN_PATH:
        return _grant(shop, dict(parse_qsl(body.decode())))
    if path != GRAPHQL_PATH:
        return 404, {"errors": "Not Found"}
    if headers["X-Shopify-Access-Token"] not in shop.tokens:
        return 401, {"errors": "[API] Invalid API key or access token"}
    answer = admin.answer(shop, asked["query"], asked["variables"])
    if operation == "Cancel" and shop.loses_cancel_reply:
        return 503, "<h1>Service unavailable</h1>"
    return 200, answer, {"X-Shopify-API-Version": shop.version}


def _grant(shop, form):
    client = {"client_id": CLIENT_ID, "client_secret": CLIENT_SECRET}
    if form != client | {"grant_type": "client_credentials"}:
        return 400, {"error": "invalid_client"}
    return 200, {
        "access_token": shop.new_token(),
        "scope": ",".join(shop.scopes),
        "expires_in": 86399,
    }


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        # A client that has run out of time hangs up.
        with suppress(ConnectionError):
            super().handle()

    def do_GET(self):
        """Says that it is up."""
        self.send_response(204)
        self.end_headers()

    def do_POST(self):
        shop, sent = self.server.shop, self.rfile.read(int(self.headers["Content-Length"]))
        with shop.lock:
            status, body, *headers = _reply(shop, self.path, self.headers, sent)
        content = (body if isinstance(body, str) else json.dumps(body)).encode()
        self.send_response(status)
        for name, value in dict(*headers, **{"Content-Length": len(content)}).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(content)


@contextmanager
def running(port=0):
    schema()
    with in_threads(_Handler, port) as server:
        server.shop = FakeShopify(server.url)
        yield server.shop
