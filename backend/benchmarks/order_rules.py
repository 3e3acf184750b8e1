"""Puts tau2-retail's gold cancellations, address changes, returns and exchanges to the rules.

    python -m benchmarks.order_rules TAU2_RETAIL_FOLDER

A scripted model makes each gold call, so this tests the rules and is no tau2 score. It exits 1 if
an outcome differs from the policy's, or if what staff are given differs from the gold call.
"""

import argparse
import asyncio
import secrets
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from pydantic import SecretStr

from benchmarks.retail.tasks import Gold, Json, Retail
from benchmarks.retail.trial import OWNER, Trial
from deskhand.actions.changes import Change
from deskhand.actions.records import OrderAction
from deskhand.actions.store import staff_requests
from deskhand.app.site import Site, business_site
from deskhand.app.storage import command_storage
from deskhand.business.environment import Environment
from deskhand.identity.customers import IdentityTokens
from tests.support import deskhand
from tests.support.model_server import serve_model

# The tests' support has no type annotations.
_serving: Any = deskhand.serving


async def _outcomes(site: Site, retail: Retail) -> list[tuple[Gold, dict[str, bool]]]:
    secret = secrets.token_hex(32)
    settings = {"model": "scripted", "identity_secret": SecretStr(secret)}
    async with (
        serve_model() as model,
        _serving(site, openai_base_url=model.base_url, **settings) as host,
    ):
        trial = Trial(host.http, model, IdentityTokens(secret), retail)
        return [(g, {way: went async for way, went in trial.attempts(g)}) for g in retail.gold]


def _as_arguments(change: Change) -> Json:
    items = [
        {"item": line.item.sku, "quantity": line.item.quantity}
        | ({"new_variant": line.replacement.sku} if line.replacement else {})
        for line in change.lines
    ]
    address = change.address and change.address.shown
    stated = {"order_id": change.order_id, "items": items, "address": address}
    return {name: value for name, value in (stated | {"reason": change.reason}).items() if value}


def _report(outcomes: list[tuple[Gold, dict[str, bool]]], stored: list[Json]) -> bool:
    """Tells whether all is well."""
    for tool, count in Counter(gold.tool for gold, _ in outcomes).items():
        own = [(gold.is_allowed, ways[OWNER]) for gold, ways in outcomes if gold.tool == tool]
        allowed, went = map(sum, zip(*own, strict=True))
        print(f"{tool}: {count} gold, {allowed} allowed by the policy, {went} went through")
    for way in outcomes[0][1]:
        print(f"Went through {way}: {sum(ways[way] for _, ways in outcomes)}")
    faults = [
        f"Task {gold.task}, {gold.tool} {way}: {'went through' if went else 'was refused'}"
        for gold, ways in outcomes
        for way, went in ways.items()
        if went != (way == OWNER and gold.is_allowed)
    ]
    if stored != [gold.arguments for gold, ways in outcomes if ways[OWNER]]:
        faults.append("The requests for staff are not the gold calls that went through.")
    print("Not allowed by the policy: tasks", *(g.task for g, _ in outcomes if not g.is_allowed))
    print(*faults or ["No faults."], sep="\n")
    return not faults


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds db.json and tasks.json")
    retail = Retail(parser.parse_args().folder)
    with TemporaryDirectory() as scratch:
        retail.write_business(Path(scratch))
        site = business_site(Path(scratch), None)
        outcomes = asyncio.run(_outcomes(site, retail))
        with command_storage(site, Environment.model_construct()) as storage:
            requests = storage.database.run_now(staff_requests)
    changes = [s.action.change for s in requests if isinstance(s.action, OrderAction)]
    is_well = _report(outcomes, list(map(_as_arguments, changes)))
    sys.exit(not is_well)


if __name__ == "__main__":
    main()
