"""Commands. Each imports its heavy parts only when it runs, so that `--help` is quick."""

import sys
from collections.abc import Callable
from functools import wraps

import typer

from deskhand.cli import (
    backups,
    check,
    evaluate,
    init,
    keys,
    mcp,
    moving,
    passwords,
    people,
    queries,
    requests,
    serve,
)
from deskhand.kit.errors import DatabaseUnavailableError, SetupError
from deskhand.kit.garbage import collect_rarely


def _group(
    summary: str, *members: Callable[..., None], **renamed: Callable[..., None]
) -> typer.Typer:
    group = typer.Typer(
        help=summary, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False
    )
    for name, command in [*((None, member) for member in members), *renamed.items()]:
        group.command(name)(_with_logging(command))
    return group


def _with_logging(command: Callable[..., None]) -> Callable[..., None]:
    @wraps(command)
    def run(**arguments: object) -> None:
        from deskhand.kit.logging import configure_logging

        configure_logging()
        command(**arguments)

    return run


commands = _group(
    "A self-hosted customer-support agent.",
    serve.serve,
    init.init,
    check.check,
    queries.search,
    queries.route,
    queries.guard,
    requests.requests,
    mcp.mcp,
    passwords.reset_password,
    backups.backup,
    backups.restore,
    people.compact,
    moving.copy_to_postgres,
    eval=evaluate.evaluate,
)
_keys = _group(
    "Make, list and revoke API keys for MCP and A2A.", keys.create, keys.revoke, list=keys.list_
)
_people = _group(
    "Find, export and erase one person's data.", people.find, people.export, people.erase
)
commands.add_typer(_keys, name="keys")
commands.add_typer(_people, name="people")


def main() -> None:
    collect_rarely()
    try:
        commands()
    except (SetupError, DatabaseUnavailableError) as error:
        sys.exit(f"deskhand: {error.message}")
