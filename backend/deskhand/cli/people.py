"""`deskhand people find`, `export` and `erase`, and `deskhand compact`."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from deskhand.cli.options import AsJson, Data, DemoName, FolderOrDemo, site_for
from deskhand.cli.printing import harmless
from deskhand.kit.errors import ConflictError, SetupError

if TYPE_CHECKING:
    from deskhand.app.site import Site
    from deskhand.kit.database import Database
    from deskhand.privacy.finding import Findings, Found
    from deskhand.privacy.person import Whom

Email = Annotated[str | None, typer.Option(help="Their email address.")]
Customer = Annotated[str | None, typer.Option(help="Their customer id in the shop.")]
Conversation = Annotated[str | None, typer.Option(help="One conversation's id, in their place.")]

_TIES = {
    "signed_in": "signed in",
    "proved": "proved the email",
    "same_browser": "a guest in their browser, unproved",
    "typed": "a guest typed the email, unproved",
    "chosen": "chosen",
}
_REMAINS = {
    "postgres": "PostgreSQL's files hold the old rows until its vacuum has reused their space.",
    "large_file": "The file is too large to rewrite now. Run `deskhand compact` at a quiet time.",
    "in_use": "The file could not be rewritten just now. Run `deskhand compact` later.",
}


def find(
    folder: FolderOrDemo = None,
    email: Email = None,
    customer: Customer = None,
    conversation: Conversation = None,
    demo: DemoName = None,
    data: Data = None,
    as_json: AsJson = False,
) -> None:
    """Show what an export would hold, and an erasure remove."""
    whom = _whom(email, customer, conversation)
    with _database(site_for(folder, demo, data)) as database:
        findings = _found(database, whom).findings
    typer.echo(
        findings.model_dump_json(by_alias=False) if as_json else _preview(database, findings)
    )


def export(
    to: Annotated[Path, typer.Option(help="A new file, which only you will be able to read.")],
    folder: FolderOrDemo = None,
    email: Email = None,
    customer: Customer = None,
    conversation: Conversation = None,
    demo: DemoName = None,
    data: Data = None,
) -> None:
    """Write all that is kept of them, as JSON."""
    import asyncio

    from deskhand.kit.backup_files import draft_beside, move_into_place
    from deskhand.privacy.export import export as exported

    whom = _whom(email, customer, conversation)
    if to.exists():
        raise SetupError(f"{to} exists already. Give a new file.")
    with _database(site_for(folder, demo, data)) as database, draft_beside(to) as draft:
        found = _found(database, whom)
        typer.echo(_preview(database, found.findings))
        draft.write_bytes(asyncio.run(exported(database, found)))
        move_into_place(draft, to)
    typer.echo(f"Wrote {to}. Read it before you send it: it has the private notes of staff.")
    if not all(each.is_proved for each in found.findings.conversations):
        typer.echo("Unproved chats are only listed. Export each that is theirs by --conversation.")


def erase(
    folder: FolderOrDemo = None,
    email: Email = None,
    customer: Customer = None,
    conversation: Conversation = None,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask.")] = False,
    drop_open: Annotated[
        bool, typer.Option("--drop-open", help="Even what staff have yet to settle.")
    ] = False,
    demo: DemoName = None,
    data: Data = None,
) -> None:
    """Erase it for good, after showing it and asking. The server can keep running."""
    from deskhand.app.erasing import erase_beside_server, is_served
    from deskhand.app.storage import default_database_file
    from deskhand.business.environment import read_environment
    from deskhand.privacy.erasure import require_settled

    whom, site = _whom(email, customer, conversation), site_for(folder, demo, data)
    has_server = is_served(site, read_environment())
    with _database(site) as database:
        findings = _found(database, whom).findings
        typer.echo(_preview(database, findings))
        try:
            if not drop_open:
                require_settled(findings)
            if not yes:
                typer.confirm("Erase this for good?", abort=True)
            erased = erase_beside_server(database, whom, has_server=has_server, drop_open=drop_open)
        except ConflictError as error:
            raise SetupError(f"{error.message} --drop-open does that.") from error
    typer.echo("Erased. Yours to erase: the shop's own records and files, backups, and sent email.")
    if erased.remains:
        typer.echo(_REMAINS[erased.remains])
    if database.is_postgres and (left := default_database_file(site)).exists():
        typer.echo(f"{left} is no longer used, and may still hold them. Delete it.")


def compact(folder: FolderOrDemo = None, demo: DemoName = None, data: Data = None) -> None:
    """Rewrite the SQLite file with no trace of what was deleted. Shoppers wait meanwhile."""
    import asyncio

    from deskhand.privacy.scrubbing import scrub

    with _database(site_for(folder, demo, data)) as database:
        if remains := asyncio.run(scrub(database, whatever_its_size=True)):
            raise SetupError(_REMAINS[remains])
    typer.echo("Compacted.")


def _whom(email: str | None, customer: str | None, conversation: str | None) -> "Whom":
    from deskhand.privacy.person import Whom

    try:
        return Whom(email=email, customer_id=customer, thread_id=conversation)
    except ValueError as error:
        raise SetupError(
            "Give --email ADDRESS, --customer ID or both, or else --conversation ID."
        ) from error


@contextmanager
def _database(site: "Site") -> Iterator["Database"]:
    """One that is not there is not made, or a wrong --data would seem to hold nothing of them."""
    from deskhand.app.storage import database_url, may_exist, reader_storage
    from deskhand.business.environment import read_environment

    environment = read_environment()
    if not may_exist(url := database_url(site, environment)):
        raise SetupError(f"There is no database at {url.database}. Give --data DIR.")
    with reader_storage(site, environment) as storage:
        yield storage.database


def _found(database: "Database", whom: "Whom") -> "Found":
    from deskhand.privacy import finding

    return database.run_now(finding.find, whom)


def _preview(database: "Database", found: "Findings") -> str:
    from deskhand.kit.database_urls import place_of

    lines = [f"Database: {place_of(database.url)}"]
    lines.append(f"Known as: {', '.join(found.customer_ids + found.emails) or '-'}")
    lines.append(f"Conversations: {len(found.conversations)}")
    for each in found.conversations:
        is_open = ", OPEN with staff" if each in found.open_matters else ""
        lines.append(f"  {each.updated_at:%Y-%m-%d}  {each.id}  ({_TIES[each.tie]}{is_open})")
    lines.append(f"Other people's conversations with their email: {len(found.mentions)}")
    lines.append(f"Browsers and programs: {found.browsers}")
    lines.append(f"Saved tests: {len(found.saved_tests)}")
    lines += (
        f"Orders copied from {path}: {count}. Take them out of that file too."
        for path, count in found.order_files.items()
    )
    return harmless(lines)
