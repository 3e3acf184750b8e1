import json
import logging
import subprocess
import sys

import structlog

from deskhand.kit.logging import configure_logging


def test_errors_are_logged_without_their_addresses_and_queries(capsys, monkeypatch):
    configure_logging()
    monkeypatch.setattr(logging.getLogger("library"), "propagate", False)
    try:
        raise OSError("550 <" + "ana@example.com> at http://localhost/orders?name=" + "Ana")
    except OSError as error:
        structlog.get_logger().exception("failed", cause=str(error))
        logging.getLogger("library").exception("Failed: %s", error)
    ours, theirs = map(json.loads, capsys.readouterr().err.splitlines())
    masked = "550 <[email]> at http://localhost/orders?[query]"
    assert (ours["cause"], theirs["event"]) == (masked, f"Failed: {masked}")
    assert ours["exception"].endswith(masked) and theirs["exception"].endswith(masked)


def test_a_python_warning_is_a_line_like_any_other():
    program = (
        "import warnings; from deskhand.kit.logging import configure_logging;"
        "configure_logging(); warnings.warn('No reply from ana@example.com')"
    )
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True)
    assert "UserWarning: No reply from [email]" in json.loads(ran.stderr)["event"]
