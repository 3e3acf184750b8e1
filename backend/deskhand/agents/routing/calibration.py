"""Turns votes into probabilities, by how often such votes were right on held-out examples."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from deskhand.agents.routing.examples import Example
from deskhand.agents.routing.letters import plain
from deskhand.agents.routing.neighbours import Neighbours
from deskhand.knowledge.embedder import Vector

Numbers = NDArray[np.float64]

_MOST_HELD_OUT = 1000
# The share of messages that are taken to be about something that no example covers.
_STRANGERS = 0.05
_TRIED_AS_STRANGER_EVERY = 4


class Calibration(NamedTuple):
    sharpness: float
    bar: float
    """The vote at which a label is as likely as none of them."""

    def log_odds(self, votes: Numbers) -> Numbers:
        """Each label's, against the message being about something else."""
        return self.sharpness * (votes - self.bar)


# What a handful of examples gets, and how far the evidence has to pull to move it.
_USUAL, _LEEWAY = Calibration(10.0, 0.2), Calibration(2.0, 0.08)


class _Trial(NamedTuple):
    votes: ArrayLike
    answer: int
    """The right label, or -1 for none of them."""
    weight: float


def calibrate(
    neighbours: Neighbours, examples: Sequence[Example], vectors: Vector, labels: NDArray[np.intp]
) -> Calibration:
    # Imported here because a warm start does not need it.
    from scipy.optimize import minimize

    trials = list(_trials(neighbours, examples, vectors, labels))
    if not trials:
        return _USUAL
    votes, answers, weights = map(np.array, zip(*trials, strict=True))

    def surprise(steps: Numbers) -> float:
        log_odds = np.pad(_moved(steps).log_odds(votes), ((0, 0), (0, 1)))
        right = log_odds[np.arange(len(answers)), answers]
        return float(weights @ (np.logaddexp.reduce(log_odds, axis=1) - right) + steps @ steps / 2)

    return _moved(minimize(surprise, np.zeros(2), bounds=[(-3, 6), (-4, 4)]).x)


def _moved(steps: Numbers) -> Calibration:
    return Calibration(*(_USUAL + steps * _LEEWAY).tolist())


def _trials(
    neighbours: Neighbours, examples: Sequence[Example], vectors: Vector, labels: NDArray[np.intp]
) -> Iterator[_Trial]:
    """An example is routed while it is hidden; as a stranger, while its whole label is."""
    _, phrases = np.unique([e.pattern or plain(e.text) for e in examples], return_inverse=True)
    held_out = np.random.default_rng(0).permutation(len(examples))[:_MOST_HELD_OUT]
    for number, row in enumerate(held_out, 1):
        # Fillings of one phrase would give each other away, so they are hidden together.
        others, unrelated = phrases != phrases[row], labels != labels[row]
        if not (others & ~unrelated).any():
            continue
        likeness = neighbours.likeness(examples[row].text, vectors[row])
        yield _Trial(np.bincount(labels, neighbours.votes(likeness, others)), labels[row], 1)
        if number % _TRIED_AS_STRANGER_EVERY == 0:
            votes = np.bincount(labels, neighbours.votes(likeness, unrelated))
            yield _Trial(votes, -1, _STRANGERS * _TRIED_AS_STRANGER_EVERY)
