import json
from dataclasses import replace

import pytest

from deskhand.app.following import following
from deskhand.app.sources import sources_of
from deskhand.app.storage import Storage
from deskhand.business.environment import Environment
from deskhand.library.sources import stored_in
from tests.support.deskhand import serving
from tests.support.knowledge import opened, read, save, told
from tests.support.polling import eventually
from tests.support.process import deskhand
from tests.support.shops import write_shop
from tests.support.staff import member
from tests.support.web_site import Answer, page

QUESTION = "Do you do gift wrapping?"


@pytest.fixture
def shop(web, tmp_path):
    wrapping = page("Gift wrapping", "Gift wrapping costs $4.")
    hidden = page("Old", "Text.", "<meta name=robots content=noindex>")
    web.publish({"/help/gifts": wrapping, "/help/gone": Answer(status=404), "/help/old": hidden})
    settings = f'[[help_sites]]\nsitemap = "{web.url}/sitemap.xml"\n'
    return lambda more="": write_shop(tmp_path, settings + more)


def texts(host):
    return [article.content for article in host.deskhand.turns.shop.help.articles.values()]


async def test_from_a_first_start_to_the_sites_removal(web, shop, tmp_path):
    web.open.clear()
    async with serving(shop()) as host:
        ada = await member(host, "Ada", "admin")
        [waiting] = (await read(ada, "/knowledge/files"))["page"]["items"]
        assert (waiting["name"], waiting["count"], waiting["modified"]) == (web.host, 0, None)
        web.open.set()
        await eventually(lambda: texts(host))
        [file] = (await read(ada, "/knowledge/files"))["page"]["items"]
        assert (file["format"], file["isFetched"], file["count"]) == ("Help site", True, 1)
        assert file["problems"]["first"] == ["/help/gone: it is gone (status 404)"]
    web.asked.clear()
    async with serving(shop()) as host:
        answer = await told(host, QUESTION)
        [source] = answer.activities("sources")[0]["items"]
        assert ("$4" in answer.text, source["url"]) == (True, f"{web.url}/help/gifts")
        whole = await (await host.visitor()).get(f"/api/articles/{source['id']}")
        assert whole.json()["title"] == "Gift wrapping"
    assert web.asked == []
    async with serving(write_shop(tmp_path)) as host:
        assert "$4" not in (await told(host, QUESTION)).text
    web.open.clear()
    async with serving(shop()) as host:
        assert texts(host) == []


async def test_the_schedule_brings_changes_but_an_edit_stays(web, shop):
    async with serving(shop("refresh_hours = 0.00005")) as host:
        await eventually(lambda: texts(host))
        web.pages["/help/gifts"] = page("Gift wrapping", "Gift wrapping costs $5.")
        await eventually(lambda: texts(host) == ["Gift wrapping costs $5."])
        ada, key = await member(host, "Ada", "admin"), f"{web.host}/help/gifts"
        (await save(ada, await opened(ada, key), "Gift wrapping costs $6.")).raise_for_status()
        web.publish({"/help/gifts": page("Gift wrapping", "Free."), "/new": page("New", "Text.")})
        await eventually(lambda: "Text." in texts(host))
        assert "$6" in (await told(host, QUESTION)).text


def test_check_tries_the_site_and_search_needs_no_server(web, shop):
    folder = str(shop().folder)
    checked = deskhand("check", folder)
    assert checked.returncode == 1
    assert checked.stdout.splitlines()[:3] == [
        "0 products, 1 article, 0 orders",
        f"{web.host}: /help/gone: it is gone (status 404)",
        f"Note: {web.host}: /help/old: it is marked noindex.",
    ]
    for _ in range(2):
        found = deskhand("search", folder, "--in", "articles", "--json", QUESTION)
        assert json.loads(found.stdout)["results"][0]["id"] == f"{web.host}/help/gifts"
    assert web.paths.count("/help/gifts") == 2


async def test_a_long_running_command_fetches_in_the_background(web, shop):
    web.open.clear()
    with following(shop(), Environment.model_construct()) as follower:
        assert not (await follower.current()).help.articles
        web.open.set()
        await eventually(follower.current, lambda current: current.help.articles)


async def test_a_trial_has_the_articles_before_its_first_case(shop, database):
    storage = Storage(database, is_keeper=False)
    [file] = stored_in(sources_of(replace(shop(), is_trial=True), storage)).articles
    assert [article.title for article in file.imported.records] == ["Gift wrapping"]
