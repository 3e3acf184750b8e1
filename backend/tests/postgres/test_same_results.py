"""SQLite and PostgreSQL give the same results."""

import re
import secrets
from itertools import product
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sqlalchemy import func, select

from deskhand.conversations.tables import threads
from deskhand.identity.codes import email_codes
from deskhand.inbox.word_index import positions_with, put_words, take_words
from deskhand.inbox.words import is_prefix, words_of
from deskhand.kit.constants import constants
from deskhand.kit.errors import InvalidInputError
from tests.support.credentials import identity_token
from tests.support.deskhand import refusal, serving
from tests.support.order_shop import order_site
from tests.support.shops import SECRET
from tests.support.staff import first_admin

AWKWARD = [b"a\x00b\xed\xa0\x80", secrets.token_hex(2000), "9" * 30]


def test_any_text_comes_back_whole_and_in_the_order_of_its_code_points(database):
    def round_trip(db, texts):
        db.execute(threads.delete())
        same = {"owner": "", "title": "", "updated_at": 0}
        rows = [same | {"id": text, "placeholders": {text: f"{text}\ud800"}} for text in texts]
        db.execute(threads.insert(), rows)
        found = select(threads.c.id, threads.c.placeholders).where(threads.c.id.in_(texts))
        return db.execute(found.order_by(threads.c.id)).all()

    @settings(max_examples=30)
    @given(st.sets(st.text("\x00\x01\x02 aAbB_é\\'😀"), min_size=1))
    def check(texts):
        wanted = [(text, {text: f"{text}\ud800"}) for text in sorted(texts)]
        assert database.run_now(round_trip, texts) == wanted

    check()


def test_half_a_character_is_refused_and_nothing_is_stored(database):
    rows = [{"name": "whole", "value": ""}, {"name": "half \ud83d", "value": ""}]
    with pytest.raises(InvalidInputError, match="not valid Unicode"):
        database.run_now(lambda db: db.execute(constants.insert(), rows))
    assert database.run_now(lambda db: db.execute(select(constants)).all()) == []


def test_integers_have_64_bits_and_their_sums_are_plain_numbers(database):
    def totals(db):
        code = {"visitor_id": "", "email": "", "code_hash": "", "sent_at": 0, "purpose": ""}
        db.execute(email_codes.insert(), [code | {"id": n, "tries_left": n} for n in (2**40, 1)])
        tries = email_codes.c.tries_left
        return db.execute(select(func.sum(tries), func.avg(tries))).one()

    assert repr(database.run_now(totals)) == repr((2**40 + 1, 2**39 + 0.5))


def test_the_word_search_finds_what_a_reading_of_every_conversation_would(database):
    texts = ["Refund ORD-1001", "refunded 10010", "re: ref", "Reembolso, ação", "返金をお願い"]
    texts += ["international refunds", "internationally", str(7**4000)]
    stored = dict(enumerate(map(words_of, texts), 1))
    database.run_now(put_words, stored)

    def holds(words, sought):
        return any(
            word == sought or (is_prefix(sought) and word.startswith(sought)) for word in words
        )

    for query in [*texts, "re", "ref", "refund 1001", "100", "inter ref", "acao", "返金を", "none"]:
        sought = words_of(query)
        wanted = [n for n in range(8, 0, -1) if all(holds(stored[n], one) for one in sought)]
        assert database.run_now(positions_with, sought, 2**62, 30) == wanted
        assert database.run_now(positions_with, sought, 6, 2) == [n for n in wanted if n < 6][:2]
    assert database.run_now(take_words, [1]) == {1: stored[1]}
    assert database.run_now(positions_with, ["1001"], 2**62, 30) == []


def test_the_word_search_pages_through_common_and_rare_words_alike(database):
    positions, steps = range(1, 70_000, 97), (1, 2, 11, 300)
    database.run_now(put_words, {p: [str(n) for n in steps if p % n == 0] for p in positions})
    for step, before, most in product(steps, (2**62, 2**16 + 1, 2**11, 1), (1, 30)):
        wanted = [p for p in reversed(positions) if p % step == 0 and p < before][:most]
        assert database.run_now(positions_with, [str(step)], before, most) == wanted


async def test_odd_ids_get_the_same_answers_from_both(tmp_path, postgres_url):
    async def statuses(name, **settings):
        async with serving(order_site(tmp_path / name), identity_secret=SECRET, **settings) as host:
            return {call: status async for call, status in odd_calls(host)}

    on_sqlite = await statuses("one")
    assert await statuses("other", database_url=postgres_url) == on_sqlite
    assert [call for call, status in on_sqlite.items() if status >= 500] == []


async def odd_calls(host):
    shopper, admin = await host.visitor(), await first_admin(host)
    await shopper.ask("hello")
    for path, methods in (await host.http.get("/openapi.json")).json()["paths"].items():
        for method, operation in methods.items():
            names = [each["name"] for each in operation.get("parameters", [])]
            for name, (number, odd) in product(names, enumerate(AWKWARD)):
                own = {"thread_id": shopper.thread, name: odd}
                values = dict.fromkeys(names, "x") | own
                url = re.sub(r"{(\w+)}", lambda found, v=values: quote(v[found[1]]), path)
                url += "" if f"{{{name}}}" in path else f"?{name}={quote(odd)}"
                headers = shopper.headers | admin.headers
                async with host.http.stream(method, url, headers=headers) as answer:
                    yield (method, path, name, number), answer.status_code


async def test_a_customer_may_have_any_id_that_openid_allows(tmp_path, database_url):
    site = order_site(tmp_path)
    async with serving(site, identity_secret=SECRET, database_url=database_url) as host:
        token = identity_token(id="\x00" + "😀" * 254, name="A\x00na", email="a\x00@example.com")
        shopper = await host.visitor(token)
        await shopper.ask("Any lamps?")
        [listed] = (await (await first_admin(host)).get("/inbox", q="lamps")).json()[
            "conversations"
        ]
        assert listed["name"] == "A\x00na"
        too_long = {"identity": identity_token(id="a" * 256)}
        assert refusal(await host.http.post("/api/visitors", json=too_long)) == (
            401,
            "bad_identity",
        )
