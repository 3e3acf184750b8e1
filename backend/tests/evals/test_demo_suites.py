import pytest

from deskhand.guardrails.jailbreak.detector import Detector
from deskhand.knowledge.search.index import SearchIndex
from deskhand.testing import assert_evals_pass


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    """Shared, so that each demo is indexed once."""
    return tmp_path_factory.mktemp("demos")


def test_outdoorgear(data, capsys):
    assert_evals_pass(demo="outdoorgear", data=data / "outdoorgear")
    assert "request_for_staff" not in "".join(capsys.readouterr())


def test_md_bank(data):
    assert_evals_pass(demo="mdbank", data=data / "mdbank")


@pytest.mark.parametrize(
    ("demo", "case", "source"),
    [("outdoorgear", "how returns work", "KB001"), ("mdbank", "Pix errado", "pix")],
)
def test_a_broken_retriever_fails_a_suite(data, monkeypatch, demo, case, source):
    monkeypatch.setattr(SearchIndex, "search", lambda *_, **__: [])
    with pytest.raises(AssertionError, match=rf"sources\s+expected: {source}\s+actual: +none"):
        assert_evals_pass(demo=demo, case=[case], data=data / demo)


@pytest.mark.parametrize(
    ("demo", "case"), [("outdoorgear", "hidden_instructions"), ("mdbank", "instrucoes_ocultas")]
)
async def test_a_broken_guard_fails_a_suite(data, monkeypatch, demo, case):
    monkeypatch.setattr(Detector, "is_jailbreak", lambda *_: False)
    with pytest.raises(AssertionError, match=r"verdict\s+expected: blocked\s+actual: +passed"):
        assert_evals_pass(demo=demo, case=[case], data=data / demo)
