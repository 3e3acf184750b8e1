import shutil
import sqlite3
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from importlib.resources import files

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from deskhand.app.site import business_site, demo_site
from deskhand.app.storage import command_storage, hold_every_lock, reader_storage, server_storage
from deskhand.business.environment import Environment
from deskhand.kit.database import Database, connected_to, engine_for, metadata, migrate
from deskhand.kit.database_urls import parse_database_url
from deskhand.kit.errors import SetupError
from deskhand.kit.replicas import replicas
from deskhand.kit.schema import newest_revision, revision_of
from tests.support.deskhand import serving
from tests.support.shops import SECRET, write_shop

CATALOG = "product_id,name,price\n1,Desk Lamp,40\n2,Wool Rug,90\n"


async def answer(site, question, **settings):
    async with serving(site, **settings) as host:
        return (await (await host.visitor()).ask(question)).text


def test_the_migrations_build_the_tables_that_the_code_uses(database):
    differences = database.run_now(
        lambda db: compare_metadata(MigrationContext.configure(db), metadata)
    )
    # SQLAlchemy cannot describe a full-text index, or the tables that SQLite keeps it in.
    assert [d for d in differences if "inbox_words" not in str(d)] == []


def test_the_newest_revision_is_known_without_alembic(database):
    migrations = ScriptDirectory(str(files("deskhand.kit") / "migrations"))
    assert database.run_now(revision_of) == newest_revision() == migrations.get_current_head()


@pytest.mark.sqlite
def test_a_database_from_a_newer_version_is_refused(tmp_path):
    Database(f"sqlite:///{tmp_path}/new.db").close()
    with closing(sqlite3.connect(tmp_path / "new.db")) as db, db:
        db.execute("UPDATE alembic_version SET version_num = 'future'")
    with pytest.raises(SetupError, match="newer Deskhand"):
        Database(f"sqlite:///{tmp_path}/new.db")


@contextmanager
def older_server(site, url):
    """What one leaves for others to see: its locks, its row on the roll and its connection."""
    engine = engine_for(url, "0123456789ab")
    with ExitStack() as stack:
        stack.callback(engine.dispose)
        with connected_to(url) as db:
            migrate(db, "17")
            db.execute(replicas.insert().values(id="0123456789ab", joined_at=0, beats=1))
            db.commit()
        stack.enter_context(engine.connect())
        hold_every_lock(stack, site, url)
        yield


@pytest.fixture(params=["sqlite", "postgres"])
def empty_url(request, tmp_path):
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/old.db"
    return request.getfixturevalue("postgres").new_database(migrated=False)


@pytest.mark.parametrize("storage", [server_storage, command_storage, reader_storage])
def test_a_database_is_not_migrated_under_an_older_server(tmp_path, empty_url, storage):
    site, url = write_shop(tmp_path), parse_database_url(empty_url)
    environment = Environment(database_url=empty_url)
    with older_server(replace(site, data=tmp_path / "older"), url):
        with pytest.raises(SetupError, match="Stop "), storage(site, environment):
            pass
        with connected_to(url) as db:
            assert revision_of(db) == "17"
    with storage(site, environment) as opened:
        assert opened.database.run_now(revision_of) == newest_revision()


async def test_a_database_belongs_to_one_business_which_may_be_renamed(tmp_path, database_url):
    site = write_shop(tmp_path, catalog=CATALOG)
    await answer(site, "hi", database_url=database_url)
    (tmp_path / "deskhand.toml").write_text('name = "Bolt"')
    with pytest.raises(SetupError, match='belongs to another business, "Acme"'):
        await answer(business_site(tmp_path, None), "hi", database_url=database_url)
    (tmp_path / "deskhand.toml").write_text('name = "Bolt"\nid = "Acme"')
    assert "Bolt" in await answer(business_site(tmp_path, None), "hi", database_url=database_url)


async def test_a_demo_never_opens_the_data_of_a_business(tmp_path):
    site = write_shop(tmp_path)
    await answer(site, "hi")
    with pytest.raises(SetupError, match='belongs to another business, "Acme"'):
        await answer(demo_site("outdoorgear", site.data), "hi")


async def test_one_process_at_a_time(tmp_path):
    site = write_shop(tmp_path)
    url = f"sqlite:///{tmp_path}/shared.db"
    async with serving(site, database_url=url):
        with pytest.raises(SetupError, match="Another Deskhand process"):
            await answer(site, "hi")
        with pytest.raises(SetupError, match="Another Deskhand process"):
            await answer(replace(site, data=tmp_path / "other"), "hi", database_url=url)


async def test_a_demo_ignores_the_configured_database_and_secret(tmp_path, kitchen):
    settings = {"database_url": f"sqlite:///{tmp_path}/real.db", "identity_secret": SECRET}
    async with serving(demo_site("outdoorgear", tmp_path / "demo"), **settings) as host:
        identity = await host.demo_identity()
    assert not (tmp_path / "real.db").exists()
    response = await kitchen.http.post("/api/visitors", json={"identity": identity})
    assert response.status_code == 401


async def test_changed_files_are_picked_up_and_a_broken_one_loses_nothing(tmp_path):
    site = write_shop(tmp_path, catalog=CATALOG)
    assert "$90.00" in await answer(site, "any rugs?")
    write_shop(tmp_path, catalog="product_id,name,price\n1,Desk Lamp,45\n")
    assert "couldn't find" in await answer(site, "any rugs?")
    write_shop(tmp_path, catalog="product_id,name,price\n1,Desk Lamp,tbd\n")
    assert "$45.00" in await answer(site, "any lamps?")
    write_shop(tmp_path, catalog="no header here")
    assert "$45.00" in await answer(site, "any lamps?")
    with pytest.raises(SetupError, match=r"catalog\.csv: no header"):
        await answer(replace(site, data=tmp_path / "fresh"), "hi")


@pytest.mark.parametrize("damaged", ["*.json", "status.dat", "chunk_0.mmap", "page_0.dat"])
async def test_the_index_is_rebuilt_when_deleted_or_damaged(tmp_path, damaged):
    site = write_shop(tmp_path, catalog=CATALOG)
    first = await answer(site, "anything wool?")
    assert "Wool Rug" in first
    assert [path.write_text("") for path in (site.data / "index").rglob(damaged)]
    assert await answer(site, "anything wool?") == first
    shutil.rmtree(site.data / "index")
    assert await answer(site, "anything wool?") == first


@pytest.mark.sqlite
async def test_no_card_number_or_token_is_stored(tmp_path):
    site = write_shop(tmp_path)
    async with serving(site) as host:
        shopper = await host.visitor()
        await shopper.ask("my card 4111111111111111 was declined")
    stored = b"".join(path.read_bytes() for path in site.data.glob("deskhand.db*"))
    assert b"was declined" in stored
    assert b"4111111111111111" not in stored
    assert shopper.headers["Authorization"].split()[1].encode() not in stored
