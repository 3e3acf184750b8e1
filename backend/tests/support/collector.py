"""An OTLP/HTTP collector on loopback, which keeps the spans that it is sent."""

from contextlib import contextmanager
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler
from threading import Event

from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest
from opentelemetry.proto.trace.v1 import trace_pb2

from tests.support.loopback import in_threads
from tests.support.polling import eventually

SOON = {"OTEL_BSP_SCHEDULE_DELAY": "20"}


def plain(attributes):
    return {pair.key: _value(pair.value) for pair in attributes}


def _value(value):
    held = getattr(value, value.WhichOneof("value"))
    return [_value(each) for each in held.values] if value.HasField("array_value") else held


@dataclass
class Span:
    sent: trace_pb2.Span

    def __post_init__(self):
        sent = self.sent
        self.name, self.attributes = sent.name, plain(sent.attributes)
        self.trace, self.id = sent.trace_id.hex(), sent.span_id.hex()
        self.parent = sent.parent_span_id.hex()
        self.kind = trace_pb2.Span.SpanKind.Name(sent.kind).removeprefix("SPAN_KIND_")
        self.failed = sent.status.code == trace_pb2.Status.STATUS_CODE_ERROR


class Trace(list):
    def named(self, name):
        return [span for span in self if span.name == name]

    def one(self, name):
        [span] = self.named(name)
        return span

    @property
    def roots(self):
        return [span for span in self if span.parent not in {other.id for other in self}]

    def outline(self, spans=None, depth=0):
        """One line a span, indented under its parent, in the order in which they began."""
        lines = []
        for span in sorted(self.roots if spans is None else spans, key=_start):
            lines.append(f"{'  ' * depth}{span.kind} {span.name}")
            lines += self.outline([child for child in self if child.parent == span.id], depth + 1)
        return lines


def _start(span):
    return span.sent.start_time_unix_nano


class Collector:
    def __init__(self):
        self.exports = []
        self.headers = None
        self.called = Event()
        self.answering = Event()
        """While it is clear, requests hang."""
        self.answering.set()

    @property
    def spans(self):
        batches = [batch for export in list(self.exports) for batch in export.resource_spans]
        return Trace(Span(s) for b in batches for scope in b.scope_spans for s in scope.spans)

    @property
    def text(self):
        """Every field of all that was sent."""
        return "".join(map(str, self.exports))

    async def trace(self, trace_id=None, *, thread=None, servers=1):
        """That of a thread's latest run, or the one with this id, once its requests have ended."""
        return await eventually(lambda: self._ended(trace_id, thread, servers))

    def _ended(self, trace_id, thread, servers):
        spans = self.spans
        for span in spans if thread else ():
            if span.attributes.get("gen_ai.conversation.id") == thread:
                trace_id = span.trace
        trace = Trace(span for span in spans if span.trace == trace_id)
        return trace if sum(span.kind == "SERVER" for span in trace) >= servers else None


@contextmanager
def collecting():
    collector = Collector()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["Content-Length"]))
            collector.called.set()
            collector.answering.wait()
            if is_found := self.path == "/v1/traces":
                collector.headers = self.headers
                collector.exports.append(ExportTraceServiceRequest.FromString(body))
            self.send_response(200 if is_found else 404)
            self.end_headers()

    with in_threads(Handler) as server:
        collector.url, collector.endpoint = server.url, f"{server.url}/v1/traces"
        try:
            yield collector
        finally:
            collector.answering.set()
