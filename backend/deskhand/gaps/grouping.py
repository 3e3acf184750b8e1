"""Puts each new phrasing with the group whose phrasings it is, on average, most like."""

import secrets
from collections import defaultdict

import numpy as np

from deskhand.knowledge.embedder import DIMENSIONS
from deskhand.knowledge.likeness import Gist, Likeness


class Groups:
    """Only sums are kept, so placing a phrasing takes one product of a matrix."""

    def __init__(self, likeness: Likeness) -> None:
        self._likeness = likeness
        self._ids: list[str] = []
        self._rows: dict[str, int] = {}
        self._sizes = np.zeros(64, np.float32)
        self._vectors = np.zeros((64, DIMENSIONS), np.float32)
        self._terms: dict[str, dict[int, float]] = defaultdict(dict)

    def place(self, gist: Gist) -> str:
        """Gives the id of its group, which may be a new one."""
        group = self._nearest(gist) or new_group_id()
        self.add(group, gist)
        return group

    def add(self, group: str, gist: Gist) -> None:
        row = self._rows[group] if group in self._rows else self._open(group)
        self._sizes[row] += 1
        self._vectors[row] += gist.vector
        for term, weight in gist.terms.items():
            self._terms[term][row] = self._terms[term].get(row, 0) + weight

    def _nearest(self, gist: Gist) -> str | None:
        if not (count := len(self._ids)):
            return None
        of_words = self._likeness.weight_of_words
        # Not `@`, which would set every core to work beside the shoppers.
        scores = (1 - of_words) * np.einsum("ij,j->i", self._vectors[:count], gist.vector)
        for term, weight in gist.terms.items():
            held = self._terms[term]
            scores[list(held)] += of_words * weight * np.array(list(held.values()))
        scores /= self._sizes[:count]
        best = int(scores.argmax())
        return self._ids[best] if scores[best] >= self._likeness.enough else None

    def _open(self, group: str) -> int:
        row = self._rows[group] = len(self._ids)
        self._ids.append(group)
        if row == len(self._sizes):
            self._sizes = np.pad(self._sizes, (0, row))
            self._vectors = np.pad(self._vectors, ((0, row), (0, 0)))
        return row


def new_group_id() -> str:
    return secrets.token_hex(8)
