"""Start-up. Nothing here makes a request."""

import sys

import pytest

from deskhand.agents.models import connect_model
from deskhand.business.environment import Environment
from deskhand.kit.errors import SetupError


@pytest.mark.parametrize(
    ("settings", "advice"),
    [
        ({}, "Set OPENAI_API_KEY"),
        ({"openai_base_url": "localhost:11434"}, "must be a full URL"),
        ({"openai_base_url": "http://localhost:port"}, "must be a full URL"),
        ({"provider": "antropic"}, "antropic is not a pydantic-ai provider"),
        ({"provider": "groq"}, "needs a package.*pip install"),
        ({"provider": "deepseek"}, "DEEPSEEK_API_KEY"),
    ],
)
def test_a_missing_piece_is_named(settings, advice, monkeypatch):
    monkeypatch.delenv("DEEPSEEK_API_KEY", raising=False)
    monkeypatch.setitem(sys.modules, "groq", None)
    with pytest.raises(SetupError, match=advice):
        connect_model(Environment(model="some-model", **settings))


@pytest.mark.parametrize("name", ["missing.pem", "text.pem"])
def test_unusable_certificates_stop_the_start(name, tmp_path, monkeypatch):
    (tmp_path / "text.pem").write_text("No certificate.")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / name))
    with pytest.raises(SetupError, match="SSL_CERT_FILE must name"):
        connect_model(Environment(model="some-model", openai_base_url="https://127.0.0.1/v1"))


async def test_the_description_holds_no_secret():
    url = "http://user:password@localhost:8000/token/v1"
    connection = connect_model(Environment(model="qwen", openai_base_url=url, openai_api_key="key"))
    await connection.aclose()
    assert connection.description == "qwen at http://localhost:8000"


@pytest.mark.parametrize(
    ("model", "settings"),
    [("gpt-5.6", {"extra_body": {"reasoning_effort": "none"}}), ("gpt-4.1-mini", None)],
)
async def test_reasoning_is_off_only_where_openai_refuses_it_with_tools(model, settings):
    connection = connect_model(Environment(model=model, openai_api_key="key"))
    await connection.aclose()
    assert connection.model.settings == settings
