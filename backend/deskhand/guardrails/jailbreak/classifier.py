"""A logistic regression over a passage's cues, its wording and its meaning."""

from collections.abc import Callable, Sequence
from importlib.resources import files
from itertools import combinations, pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from deskhand.guardrails.jailbreak.signs import cues_in, read_data
from deskhand.guardrails.jailbreak.spelling import words_in
from deskhand.guardrails.letters import plain_letters

Vector = NDArray[np.float32]
Embed = Callable[[str], Vector]
Remember = Callable[[object, Callable[[], NDArray[Any]]], NDArray[Any]]
"""Gives what was worked out before from the same inputs, or else works it out."""

_PENALTY = 0.1
_NEAR = 8
_CUE_VALUE = 0.4
_PAIR_VALUE = 0.3


class Example(NamedTuple):
    words: str
    is_attack: bool


def built_in_examples() -> list[Example]:
    harmless = _lines("harmless")
    # Attacks run longer, and without these length itself would count as a sign.
    longer = [f"{one} {other}" for one, other in zip(harmless[::2], harmless[::-2], strict=True)]
    attacks = [Example(words, is_attack=True) for words in _lines("attacks")]
    return attacks + [Example(words, is_attack=False) for words in harmless + longer]


def _lines(kind: str) -> list[str]:
    text = "".join(read_data(language)[kind] for language in ("en", "pt-BR"))
    return [" ".join(words_in(line)) for line in plain_letters(text).splitlines()]


def features_of(words: str) -> dict[str, float]:
    each, cues = words.split(), cues_in(words)
    wording = dict.fromkeys([*each, *map(" ".join, pairwise(each))])
    features = dict.fromkeys(wording, max(1, len(wording)) ** -0.5)
    features |= {f"@{name}": _CUE_VALUE for _, name in cues}
    for (start, one), (end, other) in combinations(cues, 2):
        if end - start <= _NEAR:
            features[f"@{min(one, other)}+{max(one, other)}"] = _PAIR_VALUE
        if end - start <= 2:
            features[f"@{one}>{other}"] = _PAIR_VALUE
    return features


class Classifier:
    """The log odds that a passage is an attack are the sum of its two scores."""

    def __init__(self, examples: Sequence[Example], embed: Embed, remember: Remember) -> None:
        fitted = remember((examples, _recipe()), lambda: _named_weights(examples, embed))
        names, weights = fitted["names"].tolist(), fitted["weights"]
        self._embed = embed
        self._by_feature = dict(zip(names, weights[: len(names)].tolist(), strict=True))
        self._by_meaning: Vector = weights[len(names) : -1]
        self._bias = float(weights[-1])

    def wording_score(self, words: str) -> float:
        features = features_of(words).items()
        terms: list[float] = [self._by_feature.get(name, 0) * value for name, value in features]
        return self._bias + sum(terms)

    def meaning_score(self, words: str) -> float:
        return float(self._embed(words) @ self._by_meaning)


def _recipe() -> list[str]:
    """The code and patterns that make the features, which are slow to find in every example."""
    own = (file for file in files(__package__).iterdir() if file.name.endswith((".py", ".toml")))
    return sorted(file.read_text("utf-8") for file in own)


def _named_weights(examples: Sequence[Example], embed: Embed) -> NDArray[Any]:
    """As one record, so that they are remembered together."""
    features = [features_of(example.words) for example in examples]
    names = sorted({name for each in features for name in each})
    parts = {
        "names": np.array(names),
        "weights": _fit(_by_column(features, names), examples, embed),
    }
    layout = [(field, part.dtype, part.shape) for field, part in parts.items()]
    return np.array(tuple(parts.values()), dtype=layout)


def _by_column(features: list[dict[str, float]], names: list[str]) -> list[dict[int, float]]:
    columns = {name: column for column, name in enumerate(names)}
    return [{columns[name]: value for name, value in each.items()} for each in features]


def _fit(rows: list[dict[int, float]], examples: Sequence[Example], embed: Embed) -> Vector:
    """The weights of the features, then of the meaning, and last the bias."""
    # Imported here because a warm start does without them.
    from scipy.optimize import minimize
    from scipy.sparse import coo_array, hstack
    from scipy.special import expit

    cells = [(at, column, value) for at, row in enumerate(rows) for column, value in row.items()]
    down, across, values = zip(*cells, strict=True)
    meaning = np.array([[*embed(example.words), 1] for example in examples])
    inputs = hstack([coo_array((values, (down, across))), meaning], format="csr")
    is_attack = np.array([example.is_attack for example in examples])

    def loss_and_slope(weights: Vector) -> tuple[float, Vector]:
        scores, penalised = inputs @ weights, np.append(weights[:-1], 0)
        loss = np.sum(np.logaddexp(0, scores) - is_attack * scores)
        slope = inputs.T @ (expit(scores) - is_attack)
        return loss + _PENALTY / 2 * penalised @ penalised, slope + _PENALTY * penalised

    best = minimize(loss_and_slope, np.zeros(inputs.shape[1]), jac=True, method="L-BFGS-B")
    return np.asarray(best.x, dtype=np.float32)
