"""An outside service on loopback, which speaks JSON."""

import json
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler

from tests.support.loopback import in_threads


class Service:
    """Subclasses answer with `reply(method, path, body)`. None is a 404.
    Setting `status` makes all calls fail."""

    url = None
    status = None
    headers = None
    """Those of the last request."""


@contextmanager
def running(service):
    class Handler(BaseHTTPRequestHandler):
        def answer(self):
            service.headers = self.headers
            body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
            path = self.path.partition("?")[0]
            reply = {} if service.status else service.reply(self.command, path, body)
            self.send_response(service.status or (404 if reply is None else 200))
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(json.dumps(reply).encode())

        do_GET = do_PUT = do_POST = do_DELETE = answer  # noqa: N815

    with in_threads(Handler) as server:
        service.url = server.url
        yield service
