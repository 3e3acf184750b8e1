"""The embedding models that search can run on this machine."""

from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

import numpy as np

from deskhand.kit.errors import SetupError
from deskhand.knowledge.embedder import MODEL, Embedder, Vector, fastembed_models


class Encoder(Protocol):
    @property
    def name(self) -> str:
        """Vectors from encoders with different names cannot be compared."""

    def documents(self, texts: Sequence[str]) -> Vector: ...

    def queries(self, texts: Sequence[str]) -> Vector:
        """A shopper is waiting for these."""


class BuiltInEncoder:
    name = MODEL

    def __init__(self, embedder: Embedder) -> None:
        self._embedder = embedder

    def documents(self, texts: Sequence[str]) -> Vector:
        return self._embedder.vectors(texts)

    def queries(self, texts: Sequence[str]) -> Vector:
        # The router has usually just embedded the same text.
        return np.array([self._embedder.vector(text) for text in texts])


class FastembedEncoder:
    def __init__(self, name: str, cache_folder: Path) -> None:
        models = fastembed_models()
        known = [model["model"] for model in models.list_supported_models()]
        if name.casefold() not in map(str.casefold, known):
            raise SetupError(
                f'search.embedder: fastembed has no model "{name}". For a model on a server, also '
                f"set search.embedder_url. Otherwise choose from {', '.join(known)}."
            )
        self.name = f"fastembed {name.casefold()}"
        try:
            self._model = models(name, cache_dir=str(cache_folder / "models"))
        except Exception as error:  # Downloads and ONNX fail in many ways.
            raise SetupError(f"The search model {name} could not be loaded: {error}") from error

    def documents(self, texts: Sequence[str]) -> Vector:
        return np.array(list(self._model.passage_embed(texts)), dtype=np.float32)

    def queries(self, texts: Sequence[str]) -> Vector:
        return np.array(list(self._model.query_embed(texts)), dtype=np.float32)
