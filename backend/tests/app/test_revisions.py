import csv
import io
import random
from contextlib import contextmanager
from pathlib import Path

import pytest

from deskhand.app.engines import open_engines
from deskhand.app.storage import command_storage
from deskhand.app.syncing import Sync
from deskhand.business.environment import Environment
from tests.support.shops import write_shop

SHOPS = Path(__file__).parent.parent / "shops"
PASTED = "Every order is packed by hand in our own warehouse."


@contextmanager
def readers(site):
    """Gives a maker of readers, each of which remembers its own last shop."""
    environment = Environment.model_construct()
    with (
        command_storage(site, environment) as storage,
        open_engines(site, environment, storage) as engines,
    ):
        yield lambda: Sync(site, environment, storage, engines)


def as_csv(rows):
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]))
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def word_lists(shop):
    lexicon, traits = shop.lexicon, shop.products.traits
    postings = *lexicon.kinds._nouns, lexicon._bearers, traits._saying, traits._offering
    return (
        [{term: sorted(keys) for term, keys in each.items()} for each in postings],
        (lexicon._names._terms, lexicon.kinds._products, traits._on_sale),
        (shop.products.index.documents, shop.speller._counts, shop.catalog.products),
    )


def changed(rows, number, chance):
    rows = [dict(row) for row in rows]
    row, other = chance.sample(rows, 2)
    key, *fields = row
    if number == 10:
        return [each | {"description": f"{each['description']} {PASTED}"} for each in rows]
    if number == 13:
        return [each | {"description": each["description"].replace(PASTED, "")} for each in rows]
    if number == 11:
        return [each for each in rows if each[key] != row[key]]
    if number == 12:
        return [*rows, row | {key: "new"}]
    field = fields[number % len(fields)]
    row[field] = next(each[field] for each in [other, *rows] if each[field] != row[field])
    return rows


@pytest.mark.parametrize(
    ("name", "language", "separator"), [("roastery", "en", ","), ("trilha", "pt-BR", ";")]
)
def test_a_revised_shop_is_the_same_as_one_built_afresh(tmp_path, name, language, separator):
    [file] = (SHOPS / name / "catalog").iterdir()
    rows = list(csv.DictReader(file.read_text("utf-8").splitlines(), delimiter=separator))
    chance, settings = random.Random(1), f'language = "{language}"'
    with readers(write_shop(tmp_path, settings, catalog=as_csv(rows))) as reader:
        revising = reader()
        revising.read()
        for number in range(14):
            rows = changed(rows, number, chance)
            write_shop(tmp_path, settings, catalog=as_csv(rows))
            assert word_lists(revising.read()) == word_lists(reader().read()), number


def test_a_change_of_price_keeps_the_index(tmp_path):
    catalog = "id,name,price,compare_at_price\nlamp,Desk Lamp,{},30\n"
    with readers(write_shop(tmp_path, catalog=catalog.format(30))) as reader:
        revising = reader()
        before = revising.read()
        write_shop(tmp_path, catalog=catalog.format(20))
        after = revising.read()
    assert after.products.index is before.products.index
    assert after.products.coded("lamp").prices == [20]
