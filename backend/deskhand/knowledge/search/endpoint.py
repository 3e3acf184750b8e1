"""An embedding model behind an OpenAI-compatible endpoint."""

from collections.abc import Sequence

import numpy as np
import openai

from deskhand.knowledge.embedder import Vector
from deskhand.knowledge.search.errors import SearchUnavailableError

# Small enough for the default limits of self-hosted servers.
_BATCH = 32
_INDEXING_SECONDS, _INDEXING_RETRIES = 60, 4
_QUERY_SECONDS = 3


class EndpointEncoder:
    def __init__(self, url: str, model: str, api_key: str | None) -> None:
        self.name = f"{model} at {url}"
        self._model = model
        # Given no key, the client would send OPENAI_API_KEY to whichever host this is.
        self._patient = openai.OpenAI(
            base_url=url,
            api_key=api_key or "none",
            timeout=_INDEXING_SECONDS,
            max_retries=_INDEXING_RETRIES,
        )
        self._prompt = self._patient.with_options(timeout=_QUERY_SECONDS, max_retries=0)

    def documents(self, texts: Sequence[str]) -> Vector:
        batches = (texts[start : start + _BATCH] for start in range(0, len(texts), _BATCH))
        return np.concatenate([self._embed(self._patient, batch) for batch in batches])

    def query(self, text: str) -> Vector:
        vector: Vector = self._embed(self._prompt, [text])[0]
        return vector

    def _embed(self, client: openai.OpenAI, texts: Sequence[str]) -> Vector:
        try:
            reply = client.embeddings.create(
                model=self._model, input=list(texts), encoding_format="float"
            )
            by_index = {item.index: item.embedding for item in reply.data}
            return np.array([by_index[n] for n in range(len(texts))], dtype=np.float32)
        except openai.APIStatusError as error:
            refused = error.status_code in (401, 403)
            advice = "check DESKHAND_EMBEDDER_API_KEY" if refused else "check the model's name"
            raise self._failure(f"answered with status {error.status_code}; {advice}") from error
        except openai.APIConnectionError as error:
            raise self._failure("cannot be reached, or is too slow") from error
        except (AttributeError, KeyError, TypeError, ValueError) as error:
            raise self._failure("did not answer with one vector for each text") from error

    def _failure(self, cause: str) -> SearchUnavailableError:
        return SearchUnavailableError(f"The embedder {self.name} {cause}.")
