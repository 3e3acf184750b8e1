"""Kernel ridge regression, solved for each text over the examples nearest to it.

There is nothing to fit ahead, time grows in step with the examples, and a text that is like none
of them gets no votes."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from deskhand.agents.routing.letters import Letters
from deskhand.knowledge.embedder import Vector

_NEAREST = 128
_SHARE_OF_LETTERS = 0.25
_STEEPNESS = 2.5
_RIDGE = 0.1
# Up to this many examples, their likeness to each other is kept once found: 36 MB at most.
_MOST_TABULATED = 3000


class Neighbours:
    def __init__(self, texts: Sequence[str], vectors: Vector, worth: Sequence[float]) -> None:
        self._worth = np.array(worth, np.float32)
        self._texts = texts
        self._vectors = vectors
        self._letters = Letters(texts)
        size = len(texts) if len(texts) <= _MOST_TABULATED else 0
        self._table = np.empty((size, size), np.float32)
        self._is_tabulated = np.zeros(size, np.bool_)

    def likeness(self, text: str, vector: Vector) -> Vector:
        """To each example: 1 for the same text, and near 0 for an unrelated one."""
        return _kernel(self._vectors @ vector, self._letters.to_each(text))

    def votes(self, likeness: Vector, allowed: NDArray[np.bool_] | None = None) -> Vector:
        """How much of the text each example explains. Near copies share one vote."""
        rows = np.arange(len(likeness)) if allowed is None else np.flatnonzero(allowed)
        if len(rows) > _NEAREST:
            rows = np.sort(rows[np.argpartition(-likeness[rows], _NEAREST)[:_NEAREST]])
        mutual = self._from_table(rows) if self._table.size else self._among(rows)
        mutual.flat[:: len(rows) + 1] += _RIDGE
        votes = np.zeros_like(likeness)
        votes[rows] = np.linalg.solve(mutual, likeness[rows])
        return votes * self._worth

    def _among(self, rows: NDArray[np.intp]) -> Vector:
        vectors = self._vectors[rows]
        return _kernel(vectors @ vectors.T, self._letters.among(rows))

    def _from_table(self, rows: NDArray[np.intp]) -> Vector:
        for row in rows[~self._is_tabulated[rows]]:
            self._table[row] = self.likeness(self._texts[row], self._vectors[row])
            self._is_tabulated[row] = True
        return self._table.take(rows[:, None] * len(self._table) + rows)


def _kernel(meaning: Vector, letters: Vector) -> Vector:
    steep = np.expm1(_STEEPNESS * meaning) / np.expm1(np.float32(_STEEPNESS))
    likeness: Vector = (1 - _SHARE_OF_LETTERS) * steep + _SHARE_OF_LETTERS * letters
    return likeness
