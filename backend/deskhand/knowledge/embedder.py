"""Turns text into vectors, on this machine."""

from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import orjson
from numpy.typing import NDArray

from deskhand.kit.errors import SetupError

if TYPE_CHECKING:
    from fastembed import TextEmbedding

Vector = NDArray[np.float32]

MODEL = "Xenova/all-MiniLM-L6-v2"
DIMENSIONS = 384
_MODEL_FILE = "onnx/model_quantized.onnx"


@cache
def fastembed_models() -> "type[TextEmbedding]":
    """With the built-in one among them. The library is slow to load, and few commands need it."""
    from fastembed import TextEmbedding
    from fastembed.common.model_description import ModelSource, PoolingType

    source = ModelSource(hf=MODEL)
    TextEmbedding.add_custom_model(MODEL, PoolingType.MEAN, True, source, DIMENSIONS, _MODEL_FILE)
    return TextEmbedding


class Embedder:
    def __init__(self, model_folder: Path) -> None:
        # One thread: a message is short, and idle worker threads would spin.
        self._model = fastembed_models()(MODEL, threads=1, specific_model_path=str(model_folder))
        tokenizer = orjson.loads((model_folder / "tokenizer.json").read_bytes())
        self.words = frozenset(tokenizer["model"]["vocab"])
        self.vector = lru_cache(maxsize=2048)(self._vector)

    def vectors(self, texts: Sequence[str]) -> Vector:
        # The quantised model scales each batch as a whole, so only texts embedded alone get the
        # same vector whatever their neighbours. On one thread that is no slower.
        return np.array(list(self._model.embed(texts, batch_size=1)), dtype=np.float32)

    def knows(self, word: str) -> bool:
        """Whether this is a common word, going by the model's own vocabulary."""
        forms = {word.removesuffix(ending) for ending in ("", "s", "es", "er", "ers")}
        return not self.words.isdisjoint(forms)

    def _vector(self, text: str) -> Vector:
        vector: Vector = self.vectors([text])[0]
        return vector


@cache
def load_embedder(cache_folder: Path) -> Embedder:
    return Embedder(_download(cache_folder))


def _download(cache_folder: Path) -> Path:
    from huggingface_hub import snapshot_download

    folder = cache_folder / "models" / MODEL
    needed = [_MODEL_FILE, "config.json", "tokenizer.json", "tokenizer_config.json"]
    if all((folder / name).is_file() for name in needed):
        return folder
    try:
        snapshot_download(MODEL, local_dir=folder, allow_patterns=[_MODEL_FILE, "*.json"])
        for name in needed:
            (folder / name).stat()
    except Exception as error:
        raise SetupError(
            f"The search model {MODEL} (23 MB) could not be downloaded from huggingface.co "
            f"({type(error).__name__}). It is needed once. Check the connection or set HTTPS_PROXY "
            f"and start again, or copy that model's {', '.join(needed)} into {folder}."
        ) from error
    return folder
