import asyncio
import gzip
from contextlib import closing
from dataclasses import replace

import pytest
from sqlalchemy import text

from deskhand.app.backups import back_up
from deskhand.app.restoring import restore
from deskhand.kit.constants import first_value
from deskhand.kit.database import Database, connected_to, migrate
from deskhand.kit.database_urls import parse_database_url, sqlite_url
from deskhand.kit.errors import SetupError
from tests.support.deskhand import serving
from tests.support.handoffs import whole
from tests.support.knowledge import read
from tests.support.order_shop import sign_in
from tests.support.personal import all_rows, tables_with, trail
from tests.support.process import command
from tests.support.shops import SECRET, write_shop
from tests.support.staff import Browser

pytestmark = pytest.mark.sqlite

ARTICLE = {"title": "Gift wrapping", "content": "Gift wrapping costs $4. Tick the box at checkout."}


def plain_backup(folder, site, revision="head"):
    url = sqlite_url(folder / "source.db")
    with connected_to(url) as db:
        migrate(db, revision)
        first_value(db, "business", site.key)
        db.execute(text("INSERT INTO saved_replies VALUES ('id', 'Title', 'kept')"))
        db.commit()
    back_up(url, folder / "backup.gz")
    return folder / "backup.gz"


async def test_a_backup_made_while_serving_restores_into_the_other_database(
    shop, site, tmp_path, postgres
):
    ana, url, file = await sign_in(shop), shop.deskhand.database.url, tmp_path / "backup.gz"
    await shop.admin.post("/knowledge/articles", ARTICLE)
    await ana.ask("Do you sell lamps? zqword é 😀")
    await read(shop.admin, "/inbox")
    before, busy = (await whole(ana.follow())).events, await shop.visitor()
    backing_up = asyncio.create_task(asyncio.to_thread(back_up, url, file))
    while not backing_up.done():
        await busy.ask("hello")
    await backing_up
    assert file.stat().st_mode & 0o077 == 0
    assert not list(tmp_path.glob(".deskhand-draft*"))
    for data in (site.data, tmp_path / "elsewhere"):
        with pytest.raises(SetupError, match="Stop"):
            restore(replace(site, data=data), file, url, replace=True)

    is_postgres, fresh = shop.deskhand.database.is_postgres, replace(site, data=tmp_path / "fresh")
    other = (
        f"sqlite:///{tmp_path}/other.db" if is_postgres else postgres.new_database(migrated=False)
    )
    restore(fresh, file, parse_database_url(other), replace=False)
    async with serving(fresh, identity_secret=SECRET, database_url=other) as host:
        ana.http, shop.admin._http, ada = host.http, host.http, Browser(host)
        assert (await whole(ana.follow())).events == before
        assert "$4" in (await ana.ask("How much does gift wrapping cost?")).text
        assert (await shop.admin.get("/me")).status_code == 401
        await ada.sign_in("ada@shop.example")
        assert len((await read(ada, "/inbox", q="zqword"))["conversations"]) == 1
        assert [entry["deed"] for entry in await trail(ada)][-2:] == ["restore", "sign_in"]


async def test_an_older_backup_is_migrated_and_replaces_data_only_when_told(
    site, tmp_path, database_url
):
    file, url = plain_backup(tmp_path, site, revision="8"), parse_database_url(database_url)
    with closing(Database(url)) as database:
        database.run_now(lambda db: db.execute(text("INSERT INTO customers (id) VALUES ('newer')")))
    with pytest.raises(SetupError, match="--replace"):
        restore(site, file, url, replace=False)
    for _ in range(2):
        restore(site, file, url, replace=True)
    with closing(Database(url)) as database:
        assert await tables_with(database, "kept", "newer") == {"saved_replies"}


def test_no_restore_replaces_another_business_or_a_database_that_is_open(
    site, tmp_path, database_url
):
    file, url = plain_backup(tmp_path, site), parse_database_url(database_url)
    with closing(Database(url)) as database:
        database.run_now(all_rows)
        with pytest.raises(SetupError, match="Stop every one"):
            restore(site, file, url, replace=True)
        database.run_now(first_value, "business", "business:Other")
        before = database.run_now(all_rows)
    with pytest.raises(SetupError, match='of another business, "Other"'):
        restore(site, file, url, replace=True)
    with closing(Database(url)) as database:
        assert database.run_now(all_rows) == before


def test_only_its_owner_can_read_a_new_database(tmp_path):
    with closing(Database(sqlite_url(tmp_path / "new.db"))):
        assert {file.stat().st_mode & 0o077 for file in tmp_path.glob("new.db*")} == {0}


def test_a_bad_file_changes_nothing(site, tmp_path):
    good, bad = plain_backup(tmp_path, site).read_bytes(), tmp_path / "bad.gz"
    url = sqlite_url(tmp_path / "source.db")
    with closing(Database(url)) as database:
        before = database.run_now(all_rows)
    flipped = good[:-9] + bytes([good[-9] ^ 255]) + good[-8:-4][::-1] + good[-4:]
    cut_database = gzip.compress(gzip.decompress(good)[:-9000])
    for content in (b"", b"text", gzip.compress(b"text"), good[:-20], flipped, cut_database):
        bad.write_bytes(content)
        with pytest.raises(SetupError, match="damaged, or is not"):
            restore(site, bad, url, replace=True)
    with pytest.raises(SetupError, match='of another business, "Acme"'):
        restore(write_shop(tmp_path / "b", 'id = "b"'), tmp_path / "backup.gz", url, replace=True)
    with closing(Database(url)) as database:
        assert database.run_now(all_rows) == before


async def test_the_commands_restore_a_corrupt_file_and_overwrite_no_backup(site, tmp_path):
    file, again = plain_backup(tmp_path, site), tmp_path / "again.gz"
    assert "no database" in await command("backup", site.folder, "--to", again, fails=True)
    site.data.mkdir()
    (site.data / "deskhand.db").write_text("corrupt" * 1000)
    await command("restore", site.folder, "--from", file, "--replace")
    assert "exists already" in await command("backup", site.folder, "--to", file, fails=True)
    assert "unencrypted" in await command("backup", site.folder, "--to", again)
