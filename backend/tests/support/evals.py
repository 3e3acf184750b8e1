"""Evaluation cases for tests."""

import json

from deskhand.app.trials import evaluate
from deskhand.business.environment import Environment
from deskhand.evals.cases import Case
from tests.support.polling import eventually

ANA = {"id": "ana", "email": "ana@example.com"}


def turn(query, approvals=None, **expect):
    return {"query": query, "approvals": approvals, "expect": expect}


def case(name, *turns, **settings):
    return {"name": name, "data": list(turns), **settings}


def write_json(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")
    return path


async def run(site, *cases, **settings):
    """Settings are those of Environment; the real environment is ignored."""
    parsed = [Case.model_validate(each) for each in cases]
    return await evaluate(site, Environment.model_construct(**settings), parsed)


async def ended(staff, run_id):
    """The report of a run that was started in the console."""

    async def report():
        return (await staff.get(f"/test-runs/{run_id}")).json()

    return await eventually(report, lambda found: found["run"]["state"] != "running")


def failures(report):
    """The checks that failed each case, by its name."""
    return {c.name: [check.name for check in c.failures()] for c in report.cases if not c.passed}
