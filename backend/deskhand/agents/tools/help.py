"""`search_knowledge_base`."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import ClassVar

from pydantic import Field

from deskhand.agents.shop import Shop
from deskhand.agents.tools.searching import searching
from deskhand.agents.tools.tool import LONGEST_QUERY, Json, ToolCall, ToolContext, present
from deskhand.business.vocabulary import Word
from deskhand.knowledge.help_center import FoundPassage
from deskhand.knowledge.passages import Passage
from deskhand.knowledge.taught import Match

_PASSAGES = 4


@dataclass(frozen=True)
class PassagesFound:
    passages: list[Passage]

    def summary(self, shop: Shop) -> str:
        count = len({passage.article.id for passage in self.passages})
        return shop.wording.say("tool.articles" if count else "tool.no_articles", count=count)

    def for_model(self, shop: Shop) -> Json:
        return {
            "articles": [
                present(title=passage.heading, text=passage.text, url=passage.article.url)
                for passage in self.passages
            ]
        }


class SearchKnowledgeBase(ToolCall[PassagesFound], frozen=True):
    """Search the help articles: policies, shipping, care, contact details and the like."""

    name: ClassVar[str] = "search_knowledge_base"
    query: str = Field(max_length=LONGEST_QUERY)

    async def run(self, context: ToolContext) -> PassagesFound:
        shop = context.shop
        found = await searching(shop, partial(search_help, shop, self.query, _PASSAGES))
        return PassagesFound([hit.passage for hit in found])


def search_help(shop: Shop, query: str, limit: int) -> list[FoundPassage]:
    mended = shop.speller.mend(query)
    found = _with_policies(shop, mended, _search(shop, mended, limit), limit)
    found = _with_general_rule(shop, found) if len(found) == limit else found
    match = shop.taught.match(query)
    return _with_taught(shop, found, match, limit) if match else found


def _search(shop: Shop, query: str, limit: int) -> list[FoundPassage]:
    return shop.help.search(query, shop.vocabulary.other_words_for(query), limit)


def _with_policies(
    shop: Shop, query: str, found: list[FoundPassage], limit: int
) -> list[FoundPassage]:
    """A policy holds for lamps without naming them. Passages that name one in passing outrank
    it, since "lamp" is a rarer word than "return", so they give up half of the places."""
    goods, others = _goods_and_others(shop, query) if len(found) == limit else ([], [])
    passing = [hit for hit in found if _names_in_passing(shop, hit.passage, goods)]
    if not (passing and any(word.matters for word in others)):
        return found
    shown = {hit.passage.key for hit in found}
    general = _search(shop, " ".join(word.text for word in others), limit)
    missed = [hit for hit in general[: limit // 2] if hit.passage.key not in shown][: len(passing)]
    crowding = passing[len(passing) - len(missed) :]
    return [hit for hit in found if hit not in crowding] + missed


def _with_general_rule(shop: Shop, found: list[FoundPassage]) -> list[FoundPassage]:
    """A policy's sections for single departments must not crowd out what holds for the rest."""
    own = [hit.passage for hit in found if hit.passage.article is found[0].passage.article]
    if len(own) < 2 or any(passage.number == 0 for passage in own):
        return found
    headings = (shop.vocabulary.words(passage.section) for passage in own)
    if sum(any(map(shop.lexicon.kinds.is_category, words)) for words in headings) < 2:
        return found
    return [*found[:-1], FoundPassage(shop.help.passages_of[own[0].article.id][0], 0)]


def _goods_and_others(shop: Shop, query: str) -> tuple[list[Word], list[Word]]:
    mentions, words = shop.lexicon.find(query), shop.vocabulary.words(query)
    goods = [w for w in words if w.matters and any(mention.covers(w) for mention in mentions)]
    return goods, [word for word in words if word not in goods]


def _names_in_passing(shop: Shop, passage: Passage, goods: Sequence[Word]) -> bool:
    terms = shop.vocabulary.terms
    return any(w.term in terms(passage.text) - terms(passage.heading) for w in goods)


def _with_taught(
    shop: Shop, found: list[FoundPassage], match: Match, limit: int
) -> list[FoundPassage]:
    """Staff have said that the article answers this, whatever words it uses."""
    own = [hit for hit in found if hit.passage.article.id == match.article.id]
    others = [hit for hit in found if hit not in own]
    if own and not match.is_same:
        return found
    own = own or [FoundPassage(p, 0) for p in shop.help.passages_of[match.article.id][:1]]
    return (own + others)[:limit] if match.is_same else others[: limit - 1] + own
