import subprocess
import sys

import pytest

from deskhand.business.environment import read_environment
from deskhand.kit.errors import SetupError
from deskhand.kit.telemetry import otlp
from deskhand.kit.telemetry.settings import traces_endpoint
from deskhand.kit.telemetry.spans import open_tracer
from tests.support.collector import collecting
from tests.support.process import environment

BASE, OWN = "OTEL_EXPORTER_OTLP_ENDPOINT", "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT"
PROTOCOL = "OTEL_EXPORTER_OTLP_PROTOCOL"
ON = {BASE: "http://localhost/otel/"}


@pytest.mark.parametrize(
    ("variables", "endpoint"),
    [
        ({}, None),
        ({BASE: " ", PROTOCOL: "grpc"}, None),
        (ON, "http://localhost/otel/v1/traces"),
        (ON | {OWN: "http://localhost/spans"}, "http://localhost/spans"),
        (ON | {"OTEL_SDK_DISABLED": "TRUE"}, None),
        (ON | {"OTEL_TRACES_EXPORTER": "none"}, None),
        (
            ON | {PROTOCOL: "grpc", "OTEL_EXPORTER_OTLP_TRACES_PROTOCOL": "http/protobuf"},
            "http://localhost/otel/v1/traces",
        ),
    ],
)
def test_the_standard_variables_name_the_endpoint(variables, endpoint):
    assert traces_endpoint(variables) == endpoint


@pytest.mark.parametrize(
    ("variable", "value", "advice"),
    [
        (PROTOCOL, "grpc", "http/protobuf"),
        (PROTOCOL, "http/json", "http/protobuf"),
        (BASE, "localhost:4318", "full URL"),
        ("OTEL_TRACES_EXPORTER", "zipkin", "otlp or none"),
        ("DESKHAND_METRICS_TOKEN", "short", ": give at least 16 characters"),
    ],
)
def test_a_wrong_setting_is_named(monkeypatch, variable, value, advice):
    for name, given in (ON | {variable: value}).items():
        monkeypatch.setenv(name, given)
    with pytest.raises(SetupError, match=f"{variable}.*{advice}"):
        read_environment()


def test_a_setting_that_the_sdk_refuses_is_a_setup_error(monkeypatch):
    monkeypatch.setenv("OTEL_BSP_MAX_QUEUE_SIZE", "-1")
    with pytest.raises(SetupError, match="max_queue_size"):
        open_tracer("http://127.0.0.1:0/never-called")


def test_stopping_does_not_wait_for_a_collector_that_hangs(monkeypatch):
    monkeypatch.setenv("OTEL_EXPORTER_OTLP_TIMEOUT", "3600")
    monkeypatch.setattr(otlp, "_FLUSH_SECONDS", 0.1)
    with collecting() as collector:
        collector.answering.clear()
        tracer = open_tracer(collector.endpoint)
        tracer.entry("last", {}, {}, is_trusted=False).end()
        tracer.close()
        assert collector.called.wait(30)
        assert not collector.exports


def test_neither_sdk_is_imported_until_it_is_configured():
    program = "import sys, deskhand.app.server, deskhand.mcp_server.server; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], env=environment(), text=True)
    sdks = "opentelemetry.sdk", "opentelemetry.exporter", "prometheus_client"
    assert "deskhand.app.telemetry" in loaded
    assert [name for name in loaded.split() if name.startswith(sdks)] == []
