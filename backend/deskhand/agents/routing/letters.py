"""The wording of a text, as the runs of letters in it. These see what an embedding blurs."""

import re
import unicodedata
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from deskhand.knowledge.embedder import Vector

_WORD = re.compile(r"[^\W_]+|[$€£]")
_DROPPED = re.compile(r"[\u0300-\u036f'’]")
_LONGEST_RUN = 5
_BUCKET_BITS = 18
_BUCKETS = 1 << _BUCKET_BITS
# Knuth's multiplicative hash, which leaves its best bits at the top.
_MIXER = np.uint64(0x9E3779B97F4A7C15)


def plain(text: str) -> str:
    """Without case, accents or punctuation, and with every number alike."""
    folded = _DROPPED.sub("", unicodedata.normalize("NFKD", text.casefold()))
    return " ".join(_WORD.findall(re.sub(r"\d+", "0", folded)))


class Letters:
    """Cosines between TF-IDF vectors of runs of two to five characters."""

    def __init__(self, texts: Sequence[str]) -> None:
        runs = [_runs(text) for text in texts]
        columns = np.concatenate(runs)
        holders = np.bincount(columns, minlength=_BUCKETS)
        self._rarity = (1 + np.log((1 + len(texts)) / (1 + holders))).astype(np.float32)
        weights = np.concatenate([self._weights(own) for own in runs])
        starts = np.cumsum([0, *map(len, runs)], dtype=np.int32)
        self._by_text = csr_array((weights, columns, starts), shape=(len(texts), _BUCKETS))
        self._by_run = self._by_text.T.tocsr()

    def to_each(self, text: str) -> Vector:
        runs = _runs(text)
        cosines: Vector = self._weights(runs) @ self._by_run[runs]
        return cosines

    def among(self, rows: NDArray[np.intp]) -> Vector:
        chosen = self._by_text[rows]
        # Without the buckets that none of them uses, which are nearly all.
        _, columns = np.unique(chosen.indices, return_inverse=True)
        narrow = csr_array((chosen.data, columns, chosen.indptr))
        cosines: Vector = narrow @ narrow.T.toarray()
        return cosines

    def _weights(self, runs: NDArray[np.int32]) -> Vector:
        # Runs that no example has count towards the length, so strange words make a text distant.
        weights: Vector = self._rarity[runs] / np.linalg.norm(self._rarity[runs])
        return weights


def _runs(text: str) -> NDArray[np.int32]:
    characters = np.frombuffer(f" {plain(text)} ".encode("utf-32-le"), np.uint32)
    hashes = [characters * _MIXER]
    for offset in range(1, _LONGEST_RUN):
        hashes.append((hashes[-1][:-1] ^ characters[offset:]) * _MIXER)
    return np.unique((np.concatenate(hashes[1:]) >> (64 - _BUCKET_BITS)).astype(np.int32))
