import asyncio

from deskhand.app import indexer
from deskhand.app.checking import records_in
from deskhand.app.searches import SEARCHES
from deskhand.app.syncing import open_shop
from deskhand.business.environment import Environment
from tests.support.deskhand import serving
from tests.support.embeddings import Embeddings
from tests.support.json_server import running
from tests.support.knowledge import address, opened, read, save, told, write
from tests.support.polling import eventually
from tests.support.shops import write_shop
from tests.support.staff import member

RETURNS = "what is your return policy?"
WRAP = "Gift wrapping", "We gift wrap any order for $4."


async def test_the_next_question_gets_the_new_text_and_the_catalogue_is_left_alone(host, ada):
    before = host.deskhand.turns.shop
    await write(ada, *WRAP)
    assert "$4" in (await told(host, "How much is gift wrapping?")).text
    await save(ada, await opened(ada, "returns"), "Return anything within 90 days.")
    assert "90 days" in (await told(host, RETURNS)).text
    after = host.deskhand.turns.shop
    assert after.lexicon is before.lexicon
    assert after.products.index is before.products.index


async def test_hiding_undoing_and_deleting(host, ada):
    await save(ada, await opened(ada, "returns"), "Return anything within 90 days.")
    await ada.patch(address(await opened(ada, "returns")), {"isHidden": True})
    assert "days" not in (await told(host, RETURNS)).text
    assert (await (await host.visitor()).get("/api/articles/returns")).status_code == 404
    await ada.patch(address(await opened(ada, "returns")), {"isHidden": False})
    await ada.post(address(await opened(ada, "returns"), "/revert"))
    assert "30 days" in (await told(host, RETURNS)).text
    returns = await opened(ada, "returns")
    assert [each["content"] for each in returns["earlier"]] == ["Return anything within 90 days."]
    assert (await ada.delete(address(returns))).json()["error"]["code"] == "in_a_file"

    own = await write(ada, *WRAP)
    assert (await (await member(host)).delete(address(own))).status_code == 403
    assert (await ada.delete(address(own))).status_code == 204
    assert "$4" not in (await told(host, "How much is gift wrapping?")).text


async def test_of_two_saves_at_once_one_is_refused_and_neither_is_lost(host, ada):
    dana, seen = await member(host), await opened(ada, "returns")
    texts = {ada: "Return within 40 days.", dana: "Return within 50 days."}
    saves = await asyncio.gather(*(save(who, seen, text) for who, text in texts.items()))
    assert sorted(response.status_code for response in saves) == [200, 409]
    loser = next(who for who, r in zip(texts, saves, strict=True) if r.status_code == 409)
    saved = (await save(loser, await opened(loser, "returns"), texts[loser])).json()
    assert {saved["text"]["content"], saved["earlier"][0]["content"]} == set(texts.values())


async def test_an_edit_outlasts_its_file_changing_and_going(host, ada, change_file):
    stale = (await save(ada, await opened(ada, "returns"), "Return within 90 days.")).json()
    await change_file("articles/returns.md", "# Returns\nReturn anything within 14 days.\n")
    assert "90 days" in (await told(host, RETURNS)).text
    assert (await read(ada, "/knowledge/articles"))["conflicts"] == 1
    assert (await save(ada, stale, "Return within 91 days.")).status_code == 409
    await ada.patch(address(await opened(ada, "returns")), {"isHidden": False})
    both = await opened(ada, "returns")
    assert (both["conflict"], both["inFile"]["content"]) == (
        "file_changed",
        "Return anything within 14 days.",
    )

    assert (await save(ada, both, both["text"]["content"])).json()["conflict"] is None
    await change_file("articles/returns.md", None)
    assert "90 days" in (await told(host, RETURNS)).text
    gone = await opened(ada, "returns")
    assert gone["conflict"] == "file_gone"
    await ada.post(address(gone, "/revert"))
    assert (await read(ada, "/knowledge/articles"))["page"]["items"] == []


async def test_a_new_file_with_a_written_articles_id_is_a_conflict(host, ada, change_file):
    assert (await write(ada, "Returns", "Ask us."))["id"] == "returns-2"
    await change_file("articles/returns-2.md", "# Other\nSomething else.\n")
    assert (await opened(ada, "returns-2"))["conflict"] == "file_changed"


async def test_the_commands_and_a_restart_see_what_was_written(site):
    def found():
        with open_shop(site, Environment.model_construct()) as shop:
            return SEARCHES["articles"](shop, "gift wrap", 1)[0]["id"]

    async with serving(site) as host:
        await write(await member(host), *WRAP)
        assert await asyncio.to_thread(found) == "gift-wrapping"
        assert len(records_in(site.folder, None).articles.records) == 2
    async with serving(site) as host:
        assert "$4" in (await told(host, "How much is gift wrapping?")).text


async def test_an_article_saved_while_the_embedder_is_down_is_found_later(tmp_path, monkeypatch):
    monkeypatch.setattr(indexer, "_SECONDS_BETWEEN_TRIES", 0.1)
    with running(Embeddings()) as endpoint:
        async with serving(write_shop(tmp_path, endpoint.settings)) as host:
            dana, endpoint.status = await member(host), 400
            await write(dana, *WRAP)
            assert (await read(dana, "/knowledge/files"))["isIndexing"]
            endpoint.status = None
            await eventually(lambda: read(dana, "/knowledge/files"), lambda f: not f["isIndexing"])
            assert "$4" in (await told(host, "How much is gift wrapping?")).text


async def test_a_phrasing_without_words_stands_for_nothing(host, ada):
    await write(ada, *WRAP, phrasings=["???"])
    assert "$4" not in (await told(host, "!!")).text


async def test_shoppers_get_no_comment_unsafe_link_or_phrasing(host, ada):
    typed = "We wrap gifts. <!-- costs us 1 dollar --> <a href=javascript:go>Here</a>"
    written = await write(ada, "Gifts", typed, phrasings=["wrap it for Marguerite?"])
    assert written["text"]["content"] == typed
    public = await (await host.visitor()).get("/api/articles/gifts")
    assert not any(word in public.text for word in ("dollar", "javascript", "Marguerite"))
    previewed = (await ada.post("/knowledge/preview", {"content": typed})).json()
    assert previewed["content"] == public.json()["content"]


async def test_bad_drafts_are_refused_with_their_cause(ada):
    good = {"title": "Gifts", "content": "We wrap them."}
    faults = [{"title": " "}, {"content": "## Soon"}, {"url": "shop"}, {"content": "a" * 200_001}]
    refusals = [await ada.post("/knowledge/articles", good | fault) for fault in faults]
    codes = [refusal.json()["error"]["code"] for refusal in refusals]
    assert codes == ["no_title", "no_text", "bad_link", "invalid_request"]


async def test_searching_ignores_case_and_accents_and_puts_titles_first(ada):
    await write(ada, "Devolução", "Ask us.")
    await write(ada, "Trocas", "Veja a devolução.")
    found = (await read(ada, "/knowledge/articles", q="DEVOLUCAO"))["page"]["items"]
    assert [each["title"] for each in found] == ["Devolução", "Trocas"]
