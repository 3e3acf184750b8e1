"""Fits the router's weights, and keeps them so that a later start need not."""

import hashlib
import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import orjson
from numpy.typing import NDArray

from deskhand.agents.routing.examples import Example
from deskhand.agents.routing.features import wording_features
from deskhand.knowledge.embedder import DIMENSIONS, MODEL, Embedder, Vector

_INVERSE_REGULARISATION = 20


class Weights(NamedTuple):
    intents: NDArray[np.str_]
    features: NDArray[np.str_]
    by_meaning: Vector
    by_wording: Vector
    bias: Vector


def weights_for(examples: Sequence[Example], embedder: Embedder, cache_folder: Path) -> Weights:
    wording = [wording_features(example.text) for example in examples]
    inputs = orjson.dumps([MODEL, _INVERSE_REGULARISATION, list(map(list, examples)), wording])
    path = cache_folder / "routers" / f"{hashlib.sha256(inputs).hexdigest()[:24]}.npz"
    if not path.is_file():
        path.parent.mkdir(parents=True, exist_ok=True)
        unfinished = path.with_suffix(f".{os.getpid()}.npz")
        np.savez(unfinished, **_fit(examples, wording, embedder)._asdict())
        unfinished.replace(path)
    with np.load(path) as stored:
        return Weights(**stored)


def _fit(
    examples: Sequence[Example], wording: list[dict[str, float]], embedder: Embedder
) -> Weights:
    # Imported here because they take longer to load than all the rest of a warm start.
    from scipy.sparse import hstack
    from sklearn.feature_extraction import DictVectorizer
    from sklearn.linear_model import LogisticRegression

    vectorizer = DictVectorizer()
    meaning = embedder.vectors([example.text for example in examples])
    model = LogisticRegression(C=_INVERSE_REGULARISATION, class_weight="balanced", max_iter=500)
    model.fit(hstack([meaning, vectorizer.fit_transform(wording)]), [e.intent for e in examples])
    coefficients, bias = model.coef_.T, model.intercept_
    if len(model.classes_) == 2:
        # Two classes get one column: the second's score against the first's zero.
        coefficients, bias = np.pad(coefficients, ((0, 0), (1, 0))), np.pad(bias, (1, 0))
    return Weights(
        intents=model.classes_.astype(str),
        features=np.array(vectorizer.feature_names_),
        by_meaning=coefficients[:DIMENSIONS].astype(np.float32),
        by_wording=coefficients[DIMENSIONS:].astype(np.float32),
        bias=bias.astype(np.float32),
    )
