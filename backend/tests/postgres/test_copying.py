import json
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import inspect, select

from deskhand.app.moving import copy_to_postgres
from deskhand.conversations.changes import note_change, take_changes
from deskhand.kit.database import Database, metadata
from deskhand.kit.database_urls import parse_database_url
from deskhand.kit.errors import SetupError
from deskhand.kit.snapshots import snapshot_of
from tests.support.credentials import new_key
from tests.support.deskhand import serving
from tests.support.handoffs import do, say, seen_by, waiting, whole
from tests.support.knowledge import upload, write
from tests.support.mcp_clients import ping
from tests.support.order_shop import order_shop, order_site, sign_in
from tests.support.oversight import rate
from tests.support.process import deskhand
from tests.support.shops import SECRET, write_shop
from tests.support.staff import Browser, first_admin

PAGES = """/inbox?list=bot /inbox?list=mine /inbox?q=lam /inbox?q=1001 /inbox/overview /requests
/gaps /reviews /insights /insights/turns.csv /insights/conversations.csv /keys /team /saved-replies
/knowledge/articles /knowledge/article?id=gifts /knowledge/products?q=vase""".split()  # noqa: SIM905


async def live_a_little(host):
    admin, ana, guest = await first_admin(host), await sign_in(host), await waiting(host)
    rated = await ana.ask("Any lamps?")
    await rate(ana, rated, False, "Too\tdim \\N 😀")
    await ana.ask("Do you repair old gramophones?")
    await ana.approve((await ana.ask("Cancel order 1001")).action)
    await say(admin, guest, "Olá! I can help.")
    await do(admin, guest, "note", text="A note")
    await write(admin, "Gifts", "We gift wrap any order for $4.")
    await upload(admin, "catalog", "new.csv", "product_id,name,price\n9,Vase,15\n")
    (await admin.post("/saved-replies", {"title": "Hi", "text": "Hello"})).raise_for_status()
    return admin, [ana, guest]


async def all_that_shows(admin, shoppers):
    shown = {page: (await admin.get(page)).raise_for_status().text for page in PAGES}
    for shopper in shoppers:
        shown[shopper.thread] = [
            (await shopper.get("/api/threads")).json(),
            (await admin.get(f"/threads/{shopper.thread}")).json(),
            await whole(shopper.follow()),
            await seen_by(admin, shopper),
        ]
    return shown


def every_row(url):
    with snapshot_of(parse_database_url(url)) as db:
        in_order = (select(t).order_by(*t.primary_key) for t in metadata.sorted_tables)
        return [db.execute(query).all() for query in in_order]


def copy_by_command(site, url):
    copied = deskhand("copy-to-postgres", site.folder, "--json", DESKHAND_DATABASE_URL=url)
    assert copied.returncode == 0, copied.stderr
    return json.loads(copied.stdout)["rows"]


def copy(site, url):
    return copy_to_postgres(site, site.data / "deskhand.db", parse_database_url(url))


async def test_shoppers_and_staff_find_everything_as_it_was(tmp_path, postgres):
    site, url = order_site(tmp_path), postgres.new_database(migrated=False)
    async with order_shop(site) as host:
        (admin, shoppers), key = await live_a_little(host), await new_key(host, "mcp:catalog")
        before = await all_that_shows(admin, shoppers)
        with pytest.raises(SetupError, match="Another Deskhand process"):
            copy(site, url)

    assert copy_by_command(site, url)["inbox_words"] == 2
    assert every_row(url) == every_row(f"sqlite:///{site.data}/deskhand.db")

    async with serving(site, identity_secret=SECRET, database_url=url) as host:
        same_admin = Browser(host)
        same_admin.cookies = admin.cookies
        for shopper in shoppers:
            shopper.http = host.http
        assert await all_that_shows(same_admin, shoppers) == before
        assert (await ping(host, key)).status_code == 200
        assert "Vase" in (await shoppers[0].ask("Any vases?")).text
    with pytest.raises(SetupError, match=r"not empty: it has rows in .*events"):
        copy(site, url)


@pytest.fixture
def site(tmp_path):
    site = write_shop(tmp_path)
    site.data.mkdir()
    with closing(Database(f"sqlite:///{site.data}/deskhand.db")) as database:
        database.run_now(note_change, "older")
    return site


def test_numbering_goes_on_where_it_was(site, postgres_url):
    copy(site, postgres_url)
    with closing(Database(postgres_url)) as database:
        database.run_now(note_change, "newer")
        assert database.run_now(take_changes, 1) == ["older"]


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ("CREATE TABLE notes (text)", "not Deskhand's: notes"),
        ("INSERT INTO events VALUES ('gone', 1, '', '', '')", "events could not be .* foreign key"),
    ],
)
def test_a_copy_that_fails_leaves_nothing(site, postgres, damage, cause):
    with closing(sqlite3.connect(site.data / "deskhand.db")) as db, db:
        db.execute(damage)
    url = postgres.new_database(migrated=False)
    with pytest.raises(SetupError, match=cause):
        copy(site, url)
    with snapshot_of(parse_database_url(url)) as db:
        assert inspect(db).get_table_names() == []
