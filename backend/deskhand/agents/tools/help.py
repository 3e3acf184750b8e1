"""`search_knowledge_base`."""

from dataclasses import dataclass
from functools import partial
from typing import ClassVar

from pydantic import Field

from deskhand.agents.shop import Shop
from deskhand.agents.tools.searching import searching
from deskhand.agents.tools.tool import LONGEST_QUERY, Json, ToolCall, ToolContext, present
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
    found = shop.help.search(mended, shop.vocabulary.other_words_for(mended), limit)
    match = shop.taught.match(query)
    return _with_taught(shop, found, match, limit) if match else found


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
