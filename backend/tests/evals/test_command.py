import json

import pytest
from defusedxml import ElementTree
from typer.testing import CliRunner

from deskhand.cli import commands
from tests.support.evals import case, turn, write_json
from tests.support.order_shop import order_site

POLICY = "What is your return policy?"
GUARD = """from deskhand.guardrails.custom import Pass, guard

@guard("input")
def noisy(text):
    print("checking")
    return Pass()
"""


def deskhand(*arguments):
    return CliRunner().invoke(commands, [*map(str, arguments)], catch_exceptions=False)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    top = '[guards]\ncustom = ["guards.py:noisy"]'
    folder = order_site(tmp_path_factory.mktemp("shop"), top=top).folder
    (folder / "guards.py").write_text(GUARD)
    good = {"query": POLICY, "reference": "You can return items within 30 days."}
    bad = {"query": POLICY, "reference": "[red]Never[/bold] <&> \x1b[2J", "expected_tool_use": []}
    write_json(folder / "evals/good.test.json", [good])
    cases = [case("bad", bad), case("hello", turn("Hello", handoff=False))]
    write_json(folder / "evals/more/mixed.test.json", cases)
    return folder


def test_a_failure_is_shown_beside_what_was_expected_and_exits_1(folder, tmp_path):
    result = deskhand("eval", folder, "--junit", tmp_path / "reports/junit.xml")
    assert result.exit_code == 1
    assert "[2/3] FAIL evals/more/mixed.test.json: bad" in result.stderr
    assert '"level": "info"' not in result.stderr
    [row] = (line for line in result.stdout.splitlines() if "no calls" in line)
    assert "search_knowledge_base(" in row
    assert "[red]Never[/bold] <&> \ufffd[2J" in result.stdout
    assert result.stdout.splitlines()[-1].startswith("2 passed, 1 failed")

    root = ElementTree.parse(tmp_path / "reports/junit.xml").getroot()
    assert [(s.get("tests"), s.get("failures")) for s in root] == [("1", "0"), ("2", "1")]
    [failure] = root.iterfind("*/testcase[@name='bad']/failure")
    assert "response_match_score 0 is under 0.8" in failure.get("message")
    assert "expected: [red]Never[/bold] <&>" in failure.text


def test_one_file_or_one_case_as_json_and_against_an_earlier_run(folder, tmp_path):
    first = deskhand("eval", folder / "evals/good.test.json", "--json", "--repeats", 2)
    [only] = json.loads(first.stdout)["cases"]
    assert (first.exit_code, only["name"], only["passes"]) == (0, "good", 2)
    earlier = write_json(tmp_path / "earlier.json", first.stdout)
    second = deskhand("eval", folder, "--case", "hello", "--against", earlier)
    assert second.exit_code == 0
    assert "new     evals/more/mixed.test.json: hello" in second.stdout
    assert "gone" not in second.stdout
    assert "gone" not in deskhand("eval", folder / "evals/more", "--against", earlier).stdout
    write_json(earlier, first.stdout.replace('"good"', '"removed"'))
    whole = deskhand("eval", folder, "--against", earlier)
    assert "gone    evals/good.test.json: removed" in whole.stdout


def test_bad_input_exits_2_before_anything_runs(folder, tmp_path):
    malformed = write_json(tmp_path / "a.test.json", [{"query": 5, "expect": {"handof": True}}])
    (tmp_path / "empty").mkdir()
    for arguments, cause in {
        (folder, "--from", malformed): 'a.test.json: case "a", turn 1, expect: "handof"',
        (folder, "--from", tmp_path / "empty"): "No cases were found",
        (folder, "--case", "helo"): 'Did you mean "hello"?',
        (folder, "--junit", tmp_path): "cannot be written",
        (folder, "--against", malformed): "is not a report",
        (folder, "--repeats", 0): "from 1 to 100",
        (folder, "--demo", "outdoorgear"): "not both",
        (folder / "nothing",): "does not exist",
        (malformed,): "is not in a business's folder",
        ("--demo", "nope"): "There is no demo called nope",
    }.items():
        result = deskhand("eval", *arguments)
        assert (result.exit_code, result.stdout) == (2, "")
        assert cause in result.stderr


def test_a_new_folder_passes_its_starter_case(tmp_path):
    deskhand("init", tmp_path)
    assert "1 passed, 0 failed" in deskhand("eval", tmp_path).stdout
