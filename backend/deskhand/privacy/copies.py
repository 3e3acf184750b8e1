"""What is kept of a person outside their conversations: copies of their orders, tests, and
questions of theirs that staff have taught to an article."""

from collections.abc import Collection, Iterator

import orjson
from sqlalchemy import Connection, select

from deskhand.conversations.transcript import Json
from deskhand.evals.cases import Case
from deskhand.evals.saved.tables import saved_tests, suite_results
from deskhand.knowledge.taught import wording
from deskhand.library.edits import article_edits
from deskhand.library.imported_files import imported_files, note_erasure, stored_readings
from deskhand.library.records import ORDERS
from deskhand.privacy.person import Person, may_hold


def orders_by_file(db: Connection, person: Person) -> dict[str, list[Json]]:
    found = {
        path: [order for order in reading["records"] if _is_of(person, order)]
        for path, reading in _readings(db, person)
    }
    return {path: orders for path, orders in found.items() if orders}


def erase_orders(db: Connection, person: Person) -> None:
    """The fingerprint stays, so the file is not read again until it changes."""
    written = person.written
    for path, reading in _readings(db, person):
        reading["records"] = [order for order in reading["records"] if not _is_of(person, order)]
        for quoting in reading.keys() & {"problems", "notes"}:
            reading[quoting] = [line for line in reading[quoting] if not written.search(line)]
        revised = imported_files.update().filter_by(path=path)
        db.execute(revised.values(reading=orjson.dumps(reading).decode()))
        note_erasure(db)


def tests_of(db: Connection, person: Person, thread_ids: Collection[str]) -> dict[str, Case]:
    """Those that were saved from their conversations, or that sign in as them."""
    found = {}
    for row in db.execute(select(saved_tests)):
        case = Case.model_validate_json(row.body)
        if row.thread_id in thread_ids or (case.signed_in and case.signed_in.id in person.ids):
            found[row.id] = case
    return found


def erase_tests(db: Connection, person: Person, test_ids: Collection[str]) -> None:
    """Their results go with them. So does any other that names the person."""
    db.execute(saved_tests.delete().where(saved_tests.c.id.in_(test_ids)))
    result = suite_results.c
    for row in db.execute(select(suite_results).where(may_hold(result.body, person.emails))).all():
        if person.written.search(row.body):
            db.execute(suite_results.delete().filter_by(run_id=row.run_id, test_id=row.test_id))


def unteach(db: Connection, questions: Collection[str]) -> None:
    """From earlier versions of an article too."""
    gone, edit = set(map(wording, questions)), article_edits.c
    taught = select(edit.article_id, edit.revision, edit.phrasings, edit.until_sold)
    for article_id, revision, *lists in db.execute(taught).all() if gone else ():
        kept = [[text for text in texts if wording(text) not in gone] for texts in lists]
        if kept != lists:
            revised = article_edits.update().filter_by(article_id=article_id, revision=revision)
            db.execute(revised.values(phrasings=kept[0], until_sold=kept[1]))
            note_erasure(db)


def _readings(db: Connection, person: Person) -> Iterator[tuple[str, Json]]:
    """Only those that may hold something of theirs are parsed."""
    ids = [orjson.dumps(each).decode() for each in person.ids]
    for path, _, text in stored_readings(db, ORDERS.folder) if ids or person.emails else ():
        if any(each in text for each in ids) or _may_name(person, text):
            yield path, orjson.loads(text)


def _may_name(person: Person, text: str) -> bool:
    return any(email.lower() in text.lower() for email in person.emails)


def _is_of(person: Person, order: Json) -> bool:
    return person.has(order.get("customer_id"), order.get("email"))
