"""Keeps a database of today's format, with what it shows: `python -m tests.formats.keeping`."""

import asyncio
import json
from pathlib import Path
from tempfile import TemporaryDirectory

from alembic.migration import MigrationContext

from deskhand.app.backups import back_up
from tests.support.credentials import new_key
from tests.support.deskhand import serving
from tests.support.handoffs import do, say, seen_by, waiting
from tests.support.knowledge import read, upload, write
from tests.support.order_shop import order_site, sign_in
from tests.support.oversight import rate
from tests.support.shops import SECRET
from tests.support.staff import first_admin

KEPT = Path(__file__).parent / "kept"
LISTS = ("/saved-replies", "/keys", "/requests", "/tests", "/team", "/audit")


async def converse(host, admin):
    ana, undecided, guest = await sign_in(host), await sign_in(host, "bo"), await host.visitor()
    rated = await ana.ask("What is your return policy? Call me on +1 415 555 0187 😀")
    await rate(ana, rated, False, "Too short")
    await ana.ask("Do you offer engraving?")
    await ana.approve((await ana.ask("Cancel order 1001")).action)
    await ana.ask("How much is the Linen Shirt?")
    await guest.ask("Where is order 1002? My email is ana@example.com")
    await waiting(host, guest)
    await do(admin, guest, "note", text="A note for colleagues")
    await say(admin, guest, "It is on its way.")
    await do(admin, guest, "resolve")
    open_action = (await undecided.ask("Cancel order 2001")).action
    return {"ana": ana, "bo": undecided, "guest": guest}, open_action


async def administer(host, admin, shopper):
    await write(admin, "Gift wrapping", "Gift wrapping costs $4.")
    await upload(admin, "catalog", "more.csv", b"product_id,name,price\n9,Brass Bookend,17\n")
    reply = {"title": "Thanks", "text": "Thank you for waiting."}
    (await admin.post("/saved-replies", reply)).raise_for_status()
    case = (await read(admin, f"/threads/{shopper.thread}/test"))["case"]
    (await admin.post("/tests", {"case": case, "threadId": shopper.thread})).raise_for_status()
    await new_key(host)


def ids_in(shown):
    if isinstance(shown, dict):
        return [shown["id"]] if "id" in shown else ids_in(list(shown.values()))
    return [key for item in shown for key in ids_in(item)] if isinstance(shown, list) else []


def revision_of(db):
    return MigrationContext.configure(db).get_current_revision()


async def keep(folder):
    async with serving(order_site(folder), identity_secret=SECRET) as host:
        admin, database = await first_admin(host), host.deskhand.database
        shoppers, open_action = await converse(host, admin)
        await administer(host, admin, shoppers["guest"])
        for path in ("/inbox", "/gaps"):
            await read(admin, path)
        shown = {
            "threads": {name: shopper.thread for name, shopper in shoppers.items()},
            "events": {name: (await seen_by(admin, s)).events for name, s in shoppers.items()},
            "lists": {path: ids_in(await read(admin, path)) for path in LISTS},
            "open_action": open_action["id"],
        }
        name = KEPT / f"format-{await database.run(revision_of)}"
        back_up(database.url, name.with_suffix(".db.gz"))
        name.with_suffix(".json").write_text(json.dumps(shown) + "\n")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        asyncio.run(keep(Path(scratch)))
