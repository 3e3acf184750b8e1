import os
from contextlib import contextmanager
from datetime import date

import pytest

from deskhand.app import readings
from deskhand.app.readings import read_afresh
from deskhand.app.storage import command_storage
from deskhand.business.environment import Environment
from deskhand.kit import imports
from deskhand.library.records import CATALOG
from tests.support.shops import write_shop

HEADER = "product_id,name,price,status\n"
GOOD = HEADER + "1,Lamp,40,\n2,Rug,90,\n3,Vase,15,\n"
PRICES = {"1": 40, "2": 90, "3": 15}


@pytest.fixture
def site(tmp_path):
    site = write_shop(tmp_path, catalog=GOOD)
    assert read(site) == (PRICES, [])
    return site


@contextmanager
def storage_of(site):
    with command_storage(site, Environment.model_construct()) as storage:
        yield storage


def read(site, text=None):
    """As a new start does."""
    if text is not None:
        (site.folder / "catalog/catalog.csv").write_text(text)
    with storage_of(site) as storage:
        imported = readings.Readings(CATALOG, site.folder, storage, "USD").current().imported
    return {product.id: product.prices[0] for product in imported.records}, imported.problems


@pytest.mark.parametrize(
    "broken",
    [
        "",
        HEADER,
        "<html>Session expired</html>",
        HEADER + "1,Lamp,45,\n2,Ru",
        HEADER + '1,Lamp,45,\n2,"Rug,90,\n3,Vase,15,\n',
        GOOD.replace("40", "€45"),
        HEADER + "1,Lamp,45,\nInternal server error\n",
    ],
)
def test_a_broken_file_changes_nothing(site, broken):
    prices, [problem] = read(site, broken)
    assert prices == PRICES
    assert problem.startswith("catalog/catalog.csv: ")
    assert problem.endswith("its last good version is used instead")
    assert read(site, HEADER + "1,Lamp,45,\n") == ({"1": 45}, [])


def test_a_row_gone_bad_keeps_its_record_while_the_rest_change(site):
    prices, problems = read(site, HEADER + "1,Lamp,45,\n2,Rug,tbd,\n3,Vase,15,draft\n")
    assert prices == {"1": 45, "2": 90}
    assert "row 3" in problems[0]
    assert read(site) == (prices, problems)


def test_unpublishing_everything_or_deleting_the_file_empties_the_shop(site):
    assert read(site, HEADER + "1,Lamp,40,draft\n") == ({}, [])
    assert read(site, GOOD) == (PRICES, [])
    (site.folder / "catalog/catalog.csv").unlink()
    assert read(site) == ({}, [])
    assert read(site, "broken")[0] == {}


def test_a_broken_export_under_a_new_name_changes_nothing(site):
    renamed = (site.folder / "catalog/catalog.csv").rename(site.folder / "catalog/new.csv")
    renamed.write_text("broken")
    assert read(site)[0] == PRICES
    renamed.write_text(HEADER + "1,Lamp,45,\n")
    assert read(site) == ({"1": 45}, [])


def test_a_word_that_may_mean_draft_takes_the_product_off_sale(site):
    prices, [problem] = read(site, GOOD.replace("40,", "40,recalled"))
    assert (prices, '"recalled"' in problem) == ({"2": 90, "3": 15}, True)


def test_the_newer_of_two_exports_counts_and_so_do_its_drafts(site):
    os.utime(site.folder / "catalog/catalog.csv", (0, 0))
    (site.folder / "catalog/later.csv").write_text(HEADER + "1,Lamp,40,draft\n2,Rug,70,\n")
    assert read(site)[0] == {"2": 70, "3": 15}


def test_a_stray_file_does_not_undo_a_deletion(site):
    (site.folder / "catalog/README.txt").write_text("Exports go here.")
    (site.folder / "catalog/catalog.csv").unlink()
    assert read(site)[0] == {}


def test_a_file_name_in_another_encoding_is_no_obstacle(site):
    (site.folder / "catalog" / os.fsdecode(b"pre\xe7os.csv")).write_text(HEADER + "4,Jug,5,\n")
    assert read(site) == (PRICES | {"4": 5}, [])


def test_a_command_beside_the_server_stores_nothing(site):
    with storage_of(site):
        assert read(site, HEADER + "1,Lamp,45,\n")[0] == {"1": 45}
    assert read(site, "broken")[0] == PRICES


def test_an_unchanged_file_is_read_again_when_its_sale_begins(site, monkeypatch):
    feed = "id,title,price,sale_price,sale_price_effective_date,availability,link\n"
    feed += "1,Lamp,40 USD,30 USD,2090-01-01T00:00Z/2090-02-01T00:00Z,in_stock,https://a.example/\n"
    assert read(site, feed) == ({"1": 40}, [])
    reads = []
    monkeypatch.setitem(
        vars(CATALOG), "read", lambda p, real=CATALOG.read: reads.append(p) or real(p)
    )
    read(site)
    assert reads == []
    monkeypatch.setattr(imports, "today", lambda: date(2090, 1, 15))
    read(site)
    assert len(reads) == 1


def test_what_a_browser_saved_beside_a_page_is_passed_over(site):
    for name in ("page.html", "page_files/advert.html", "other_files/hours.html"):
        (site.folder / "articles" / name).parent.mkdir(parents=True, exist_ok=True)
        (site.folder / "articles" / name).write_text("<p>Hello.</p>")
    assert [a.id for a in read_afresh(site.folder).articles.records] == ["hours", "page"]


def test_litter_is_ignored_and_repeats_take_one_line(site):
    for name in ("~$a.xlsx", "b.csv.crdownload", "logo.png", ".git/c.csv", "__MACOSX/d.csv"):
        (site.folder / "catalog" / name).parent.mkdir(exist_ok=True)
        (site.folder / "catalog" / name).write_text("litter")
    (site.folder / "catalog/copy.csv").write_text(GOOD)
    os.utime(site.folder / "catalog/copy.csv", (0, 0))
    [problem] = read_afresh(site.folder).problems
    assert '"1" and 2 more are already used in catalog/catalog.csv' in problem
