"""Picks the specialist for a question, and the intent within it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from importlib.resources import files
from pathlib import Path

import numpy as np

from deskhand.agents.routing.calibration import Calibration, calibrate
from deskhand.agents.routing.examples import Example
from deskhand.agents.routing.neighbours import Neighbours
from deskhand.knowledge.embedder import MODEL, Embedder, Vector
from deskhand.knowledge.remembered import remembered

_LONGEST_TEXT = 1000
# Under this many votes, one intent of a specialist is no likelier than another.
_FAINT = 0.05
# An intent with many examples picks up stray votes.
_HANDICAP = 0.2
# So that a few of a business's own phrases can win against many built-in ones.
_WORTH_OF_OWN = 2


@dataclass(frozen=True)
class Route:
    specialist: str
    intent: str
    confidence: float
    """The probability that the specialist is the right one."""


class Router:
    def __init__(
        self,
        examples: Sequence[Example],
        specialist_of: Mapping[str, str],
        embedder: Embedder,
        cache_folder: Path,
        mend: Callable[[str], str] = str,
    ) -> None:
        """An intent missing from `specialist_of` stands for itself. `mend` corrects typos."""
        own = list(dict.fromkeys(e for e in examples if e.pattern is None))
        built_in = list(dict.fromkeys(e for e in examples if e.pattern is not None))
        self.examples = examples = built_in + own
        self._embedder = embedder
        self._mend = mend
        self._specialist_of = {**specialist_of} | {
            e.intent: e.intent for e in examples if e.intent not in specialist_of
        }
        numbers = {intent: number for number, intent in enumerate(self._specialist_of)}
        self._intents = np.array([numbers[example.intent] for example in examples])
        self._sizes = Counter(example.intent for example in examples)
        vectors = np.concatenate([self._vectors(p, cache_folder) for p in (built_in, own) if p])
        worth = [1] * len(built_in) + [_WORTH_OF_OWN if built_in else 1] * len(own)
        self._neighbours = Neighbours([example.text for example in examples], vectors, worth)
        self._calibration = self._calibrated(examples, vectors, cache_folder)

    def route(self, text: str) -> Route:
        return self.rank(self.votes(text), {})[0]

    def votes(self, text: str) -> dict[str, float]:
        """For each intent, from the words alone: about 1 for one of its own examples."""
        text = self._mend(text[:_LONGEST_TEXT])
        likeness = self._neighbours.likeness(text, self._embedder.vector(text))
        votes = self._neighbours.votes(likeness)
        totals = np.bincount(self._intents, votes, minlength=len(self._specialist_of))
        return dict(zip(self._specialist_of, totals.tolist(), strict=True))

    def rank(self, votes: Mapping[str, float], evidence: Mapping[str, float]) -> list[Route]:
        """A route for each specialist, likeliest first. `evidence` multiplies their odds."""
        teams: dict[str, dict[str, float]] = defaultdict(dict)
        for intent, vote in votes.items():
            teams[self._specialist_of[intent]][intent] = vote
        totals = np.array([sum(team.values()) for team in teams.values()])
        odds = np.exp(self._calibration.log_odds(totals)) * [evidence.get(s, 1) for s in teams]
        shares = dict(zip(teams, (odds / (1 + odds.sum())).tolist(), strict=True))
        return [
            Route(specialist, self._best(teams[specialist]), round(shares[specialist], 3))
            for specialist in sorted(shares, key=shares.__getitem__, reverse=True)
        ]

    def _best(self, votes: Mapping[str, float]) -> str:
        """Where the words favour none of a specialist's intents, its first is taken."""
        best = max(votes, key=lambda i: votes[i] / max(1, self._sizes[i]) ** _HANDICAP)
        return best if votes[best] > _FAINT else next(iter(votes))

    def _vectors(self, examples: Sequence[Example], cache_folder: Path) -> Vector:
        texts = [example.text for example in examples]
        return remembered(cache_folder, [MODEL, texts], partial(self._embedder.vectors, texts))

    def _calibrated(
        self, examples: Sequence[Example], vectors: Vector, cache_folder: Path
    ) -> Calibration:
        specialists = [self._specialist_of[example.intent] for example in examples]
        _, labels = np.unique(specialists, return_inverse=True)
        numbers = remembered(
            cache_folder,
            [MODEL, _method(), examples, specialists],
            lambda: np.array(calibrate(self._neighbours, examples, vectors, labels), np.float32),
        )
        return Calibration(*numbers.tolist())


def _method() -> list[str]:
    """This package's source: a cached calibration is void once votes are counted another way."""
    return sorted(f.read_text("utf-8") for f in files(__package__).iterdir() if f.is_file())
