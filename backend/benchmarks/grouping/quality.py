"""How well gaps are grouped, and how far a taught answer reaches, on the labelled questions."""

import random
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path
from statistics import mean

from deskhand.app.site import cache_folder
from deskhand.business.vocabulary import vocabulary_of
from deskhand.gaps.grouping import Groups
from deskhand.knowledge.articles import Article
from deskhand.knowledge.embedder import load_embedder
from deskhand.knowledge.likeness import Likeness
from deskhand.knowledge.taught import Taught

_ORDERS = 20


def labelled(language: str, part: str) -> dict[str, str]:
    """Each question's label. One that is like no other is its own."""
    lists = tomllib.loads(Path(__file__).with_name(f"{language}.toml").read_text("utf-8"))[part]
    return {q: q if name == "alone" else name for name, asked in lists.items() for q in asked}


def purity_and_completeness(language: str, labels: dict[str, str]) -> tuple[float, float]:
    """The share of questions that have their group's commonest label, and the share that are in
    their label's largest group. Each is the mean over several orders of arrival."""
    likeness = Likeness(vocabulary_of(language), load_embedder(cache_folder()))
    purities, completenesses = [], []
    for seed in range(_ORDERS):
        groups, asked = Groups(likeness), random.Random(seed).sample(list(labels), len(labels))
        placed = [(groups.place(likeness.gist(question)), labels[question]) for question in asked]
        purities.append(_agreement(placed))
        completenesses.append(_agreement((label, group) for group, label in placed))
    return mean(purities), mean(completenesses)


def reach(language: str, labels: dict[str, str]) -> Counter[str]:
    """What each question is matched to, when all the others of every group have been taught."""
    embedder, outcomes = load_embedder(cache_folder()), Counter[str]()
    for question, label in labels.items():
        taught = defaultdict(list)
        for other in (q for q in labels if q not in (question, labels[q])):
            taught[labels[other]].append(other)
        articles = [
            Article(id=key, title="", content="", phrasings=tuple(asked))
            for key, asked in taught.items()
        ]
        match = Taught(articles, vocabulary_of(language), embedder, str).match(question)
        if match and match.article.id != label:
            outcomes["wrong"] += 1
        elif label in taught:
            outcomes["right" if match else "missed"] += 1
    return outcomes


def _agreement(pairs: Iterable[tuple[str, str]]) -> float:
    within: dict[str, Counter[str]] = defaultdict(Counter)
    for key, value in pairs:
        within[key][value] += 1
    return sum(max(c.values()) for c in within.values()) / sum(c.total() for c in within.values())
