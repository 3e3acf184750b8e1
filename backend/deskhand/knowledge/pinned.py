"""The few short articles that a language model is given with every question."""

from collections.abc import Sequence

from deskhand.kit.imports import Imported
from deskhand.knowledge.articles import Article

# About 1,500 tokens, paid for on every model call.
MOST_CHARACTERS = 6000


def pinned_articles(ids: Sequence[str], articles: Sequence[Article]) -> Imported[Article]:
    by_id = {article.id: article for article in articles}
    pinned, problems, room = [], [], MOST_CHARACTERS
    for key in dict.fromkeys(ids):
        article = by_id.get(key)
        if article is None:
            problems.append(f'pinned: no article has the id "{key}"')
        elif len(article.content) > room:
            problems.append(
                f'pinned: "{key}" is left to search, since its {len(article.content):,} characters '
                f"would take the pinned articles past {MOST_CHARACTERS:,}"
            )
        else:
            pinned.append(article)
            room -= len(article.content)
    return Imported(pinned, problems)
