"""A start is quick because of what it leaves unloaded."""

import subprocess
from itertools import takewhile

import pytest

from tests.support.process import DESKHAND, deskhand, environment
from tests.support.shops import KITCHEN

FOR_A_MODEL = {"pydantic_ai", "openai", "genai_prices"}
FOR_SEARCH = {"fastembed", "onnxruntime"}
FOR_A_FIRST_START = {"alembic", "bs4", "nltk", "scipy.optimize"}
ON_DEMAND = {"a2a", "mcp", "jwt", "psycopg", "qdrant_client", "prometheus_client"}
LISTING_IMPORTS = {"PYTHONPROFILEIMPORTTIME": "1"}


def modules_in(log):
    lines = (line for line in log.splitlines() if line.startswith("import time:"))
    modules = {line.rpartition("|")[2].strip() for line in lines}
    assert "deskhand.cli" in modules
    return modules


def loaded_by(*arguments, status=0):
    result = deskhand(*arguments, **LISTING_IMPORTS)
    assert result.returncode == status
    return modules_in(result.stderr)


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    data = tmp_path_factory.mktemp("data")
    loaded_by("search", KITCHEN, "kettle", "--data", data)
    loaded_by("route", KITCHEN, "kettle", "--data", data)
    loaded_by("guard", KITCHEN, "kettle")
    return data


def test_help_and_usage_errors_load_only_the_commands(tmp_path):
    modules = loaded_by("people", "find", "--help") | loaded_by("search", status=2)
    assert not modules & {"deskhand.business.settings", "structlog", "asyncio"}
    assert "deskhand.business.settings" not in loaded_by("init", tmp_path)


@pytest.mark.parametrize("command", [("keys", "list"), ("check",)])
def test_a_command_that_searches_nothing_loads_no_model(data, command):
    modules = loaded_by(*command, KITCHEN, "--data", data)
    assert not modules & {*FOR_A_MODEL, *FOR_SEARCH, *ON_DEMAND, "alembic", "fastapi"}


def test_a_warm_start_loads_nothing_that_is_switched_off_or_done(data):
    command = [DESKHAND, "serve", KITCHEN, "--data", data, "--port", "0"]
    variables = environment(**LISTING_IMPORTS)
    with subprocess.Popen(command, env=variables, stderr=subprocess.PIPE, text=True) as server:
        log = "".join(takewhile(lambda line: "is serving" not in line, server.stderr))
        server.kill()
    modules = modules_in(log)
    assert modules >= FOR_SEARCH
    assert not modules & {*FOR_A_MODEL, *FOR_A_FIRST_START, *ON_DEMAND}
