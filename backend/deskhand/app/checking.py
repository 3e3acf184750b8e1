"""Finds what would go wrong at the start, and changes nothing."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from urllib.parse import unquote

from deskhand.agents.routing.examples import INTENTS_FILE, read_examples
from deskhand.app.companions import accompanied
from deskhand.app.custom_guards import custom_guards
from deskhand.app.engines import encoder_for, reach_qdrant
from deskhand.app.live_shop import shop_problems, shop_records
from deskhand.app.mailing import mailer_for, webhook_for
from deskhand.app.mcp_toolsets import mcp_problems
from deskhand.app.readings import read_afresh
from deskhand.app.remote_agents import agent_problems
from deskhand.app.site import Site, business_site
from deskhand.app.storage import command_storage, database_url, may_exist
from deskhand.app.team import team_of
from deskhand.app.web_search import search_problems
from deskhand.business import SETTINGS_FILE
from deskhand.business.environment import Environment, read_environment, revealed
from deskhand.business.settings import Business
from deskhand.evals.files import EVALS_FOLDER, read_suite
from deskhand.identity.customers import IdentityTokens
from deskhand.kit.database import Database
from deskhand.kit.errors import SetupError
from deskhand.kit.imports import UnreadableFileError
from deskhand.knowledge.pinned import pinned_articles
from deskhand.library.help_sites import tried_afresh
from deskhand.library.records import Records
from deskhand.library.sources import Fetched


def records_in(folder: Path, data: Path | None) -> Records:
    currency = database = fetched = None
    with ExitStack() as stack:
        with suppress(SetupError):  # It is reported with the other settings.
            site = business_site(folder, data)
            currency = site.business.set_currency
            fetched = Fetched(articles=tried_afresh(site.business))
            environment = read_environment()
            database = stack.enter_context(_database_if_any(site, environment))
            shop = shop_records(site, environment, database)
            fetched = Fetched(shop.products, shop.articles + fetched.articles)
        return read_afresh(folder, currency, database, fetched)


def business_in(folder: Path, data: Path | None) -> Business | None:
    with suppress(SetupError):
        return business_site(folder, data).business
    return None


@contextmanager
def _database_if_any(site: Site, environment: Environment) -> Iterator[Database | None]:
    if may_exist(database_url(site, environment)):
        with command_storage(site, environment) as storage:
            yield storage.database
    else:
        yield None


def _open_database(site: Site, environment: Environment) -> None:
    with _database_if_any(site, environment):
        pass


def problems_in(folder: Path, data: Path | None, records: Records) -> list[str]:
    return [*_in_settings(folder, data, records), *_in_files(folder, records)]


def demo_checked(site: Site) -> tuple[Records, list[str]]:
    """With its companions running."""
    records = read_afresh(site.folder, site.business.set_currency, None, None)
    with accompanied(site) as site:
        in_site = _in_site(site, read_environment(), records)
    return records, [*in_site, *_in_files(site.folder, records)]


def _in_files(folder: Path, records: Records) -> list[str]:
    return [*records.problems, *_in_intents(folder), *_in_evals(folder)]


def _in_settings(folder: Path, data: Path | None, records: Records) -> Iterator[str]:
    try:
        site, environment = business_site(folder, data), read_environment()
    except SetupError as error:
        yield error.message
    else:
        yield from _in_site(site, environment, records)


def _in_site(site: Site, environment: Environment, records: Records) -> list[str]:
    """Each once: a missing secret stops both the team and the trial of its server."""
    return list(dict.fromkeys(_failures(site, environment, records)))


def _failures(site: Site, environment: Environment, records: Records) -> Iterator[str]:
    for attempt in _attempts(site, environment):
        try:
            attempt()
        except SetupError as error:
            yield error.message
    yield from mcp_problems(site)
    yield from search_problems(site)
    yield from shop_problems(site, environment, records.problems)
    yield from agent_problems(site)
    if site.business.handoff.notify and not environment.smtp_url:
        yield f"{SETTINGS_FILE}: handoff.notify needs DESKHAND_SMTP_URL, which is not set."
    logo = site.business.widget.logo or ""
    if logo.startswith("/") and not (site.folder / unquote(logo[1:])).is_file():
        yield f"{SETTINGS_FILE}: widget.logo: there is no file {logo[1:]}."
    for problem in pinned_articles(site.business.pinned, records.articles.records).problems:
        yield f"{SETTINGS_FILE}: {problem}"


def _attempts(site: Site, environment: Environment) -> Iterator[Callable[[], object]]:
    yield lambda: _open_database(site, environment)
    yield lambda: custom_guards(site)
    yield lambda: team_of(site)
    yield lambda: IdentityTokens(revealed(environment.identity_secret))
    if environment.model or environment.reviewer_model:
        yield lambda: _connect_models(site, environment)
    if site.business.search.embedder:
        yield lambda: encoder_for(site.business.search, environment).queries([site.business.name])
    yield lambda: (mailer := mailer_for(site, environment)) and asyncio.run(mailer.check())
    yield lambda: webhook_for(site, environment)
    if environment.qdrant_url and not site.demo:
        yield lambda: reach_qdrant(environment)


def _connect_models(site: Site, environment: Environment) -> None:
    from deskhand.agents.models import connect_model

    if environment.model:
        connect_model(environment, others=site.business.models)
    if environment.reviewer_model:
        connect_model(environment, "reviewer_model")


def _in_intents(folder: Path) -> list[str]:
    path = folder / INTENTS_FILE
    try:
        problems = read_examples(path).problems if path.exists() else []
    except UnreadableFileError as error:
        problems = [str(error)]
    return [f"{INTENTS_FILE}: {problem}" for problem in problems]


def _in_evals(folder: Path) -> list[str]:
    path = folder / EVALS_FOLDER
    return read_suite(path, folder).problems if path.is_dir() else []
